//! Requests that were made between host calls, and those that follow from them.

use std::thread;

use behaviors::prelude::*;

use crate::support::{Bell, ms};

#[test]
fn a_stale_request_does_not_put_off_a_behavior_s_spawn() {
    let (mut stage, mut log) = (Stage::<char, Vec<&str>>::new(), Vec::new());
    let handle = stage.handle();
    let stale = stage.spawn(|_| async {});
    let victim = stage.spawn(|cx| cx.during(|_| {}, |log| log.push("exit"), never()));
    stage.spawn(move |cx| async move {
        cx.event('a').await;
        handle.spawn(|cx| async move { cx.with(|log| log.push("child")) });
        handle.cancel(victim);
    });
    stage.start(&mut log);

    stage.handle().cancel(stale);
    stage.handle().post('a');
    stage.start(&mut log);
    assert_eq!(log, ["child", "exit"]);
}

fn on_another_thread(request: impl FnOnce() + Send) {
    thread::scope(|threads| drop(threads.spawn(request)));
}

#[test]
fn a_producer_that_keeps_pace_with_the_stage_gets_one_post_into_each_call() {
    type Call = fn(&mut SendStage<u8, Vec<u8>>, BehaviorId, &mut Vec<u8>);
    let calls: [Call; 6] = [
        |stage, _, heard| stage.start(heard),
        |stage, _, heard| stage.tick(ms(5), heard),
        |stage, _, heard| stage.catch_up(ms(5), heard),
        |stage, _, heard| stage.feed(&0, heard),
        |stage, stale, heard| stage.send(stale, &0, heard),
        |stage, stale, heard| stage.cancel(stale, heard),
    ];
    for call in calls {
        let (mut stage, mut heard) = (SendStage::<u8, Vec<u8>>::new(), Vec::new());
        let (handle, (bell, waker)) = (stage.handle(), Bell::with_waker());
        let stale = stage.spawn(|_| async {});
        stage.spawn(|cx| {
            cx.each(move |&number, heard| {
                if (1..10).contains(&number) {
                    heard.push(number);
                    on_another_thread(|| handle.post(number + 1));
                }
            })
        });
        stage.start(&mut heard);
        stage.handle().post(1);
        stage.set_waker(waker);
        assert!(bell.rang());
        for count in 1..4 {
            call(&mut stage, stale, &mut heard);
            assert_eq!(heard, Vec::from_iter(1..=count));
            assert!(bell.rang() && stage.needs().woken());
        }
    }
}

#[test]
fn another_thread_s_requests_wait_in_order_and_hold_up_no_behavior_s() {
    let (mut stage, mut log) = (SendStage::<char, String>::new(), String::new());
    let handle = stage.handle();
    let echo = stage.spawn(|cx| cx.each(|&event, log| log.push(event)));
    stage.spawn(move |cx| async move {
        cx.sleep(ms(1)).await;
        on_another_thread(|| {
            handle.post('a');
            let child = handle.spawn(|cx| cx.each(|event, log| log.extend(event.to_uppercase())));
            handle.cancel(echo);
            handle.send(child, 'b');
        });
        handle.spawn(|cx| async move { cx.with(|log| log.push('+')) });
        handle.post('x');
    });
    stage.tick(ms(5), &mut log);
    assert_eq!((&*log, stage.len()), ("+x", 2));
    stage.handle().post('c');
    stage.start(&mut log);
    assert_eq!((&*log, stage.len()), ("+xaBC", 1));
}

#[test]
fn what_another_thread_asks_during_a_clear_is_kept_for_the_next_call() {
    let (mut stage, mut log) = (SendStage::<char, String>::new(), String::new());
    let handle = stage.handle();
    stage.spawn(move |cx| {
        let ask = move |event| {
            handle.spawn(|cx| cx.each(|&event, log| log.push(event)));
            handle.post(event);
        };
        let exit = move |_: &mut String| {
            ask('a');
            on_another_thread(|| ask('b'));
            ask('c');
        };
        cx.during(|_| {}, exit, never())
    });
    stage.start(&mut log);
    stage.clear(&mut log);
    stage.start(&mut log);
    assert_eq!((&*log, stage.len()), ("b", 1));
}
