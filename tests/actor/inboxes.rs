//! Inboxes, and asking for a reply.

use std::sync::Arc;

use behaviors::actor::{Inbox, Reply};
use behaviors::prelude::*;
use behaviors::priority;
use fastrand::Rng;

use crate::support::{Bell, Cx, Host, assert_mentions, line_at, ms, panic_of, say_when, seeds};

fn letter(key: &char) -> Option<char> {
    key.is_alphabetic().then_some(*key)
}

async fn serve(cx: Cx, orders: Inbox<char>) -> Never {
    forever(|| async move {
        let order = orders.next().await;
        cx.sleep(ms(10)).await;
        say_when(cx, order);
    })
    .await
}

#[test]
fn nobody_is_lost_while_the_body_is_busy() {
    let mut host = Host::new(|cx| cx.inbox(letter, move |orders| serve(cx, orders)));
    "ab1cde".chars().for_each(|key| assert_eq!(host.feed(key), ""));
    assert_eq!(host.tick(25), "a@10 b@20");
    host.feed('f');
    assert_eq!(host.tick(99), "c@30 d@40 e@50 f@60");
}

#[test]
fn a_frozen_inbox_keeps_what_it_has_and_one_around_the_freeze_goes_on_collecting() {
    fn stunnable<F: Future>(cx: Cx, body: F) -> impl Future<Output = F::Output> {
        body.interrupted_by(move || cx.event('!'), move |()| cx.event('.'))
    }
    let inside = Host::new(|cx| stunnable(cx, cx.inbox(letter, move |it| serve(cx, it))));
    let around = Host::new(|cx| cx.inbox(letter, move |it| stunnable(cx, serve(cx, it))));
    for (mut host, served) in [(inside, "a@10 b@20"), (around, "a@10 b@20 c@30")] {
        "ab!c.".chars().for_each(|key| _ = host.feed(key));
        assert_eq!(host.tick(99), served);
    }
}

#[test]
fn a_next_that_loses_a_race_takes_nothing() {
    let mut host = Host::new(|cx| {
        cx.inbox(letter, move |orders| async move {
            (orders.next().unless(cx.event('a')).await, orders.next().await)
        })
    });
    assert_eq!(host.feed('a'), "done:(None, 'a')");
}

#[test]
fn an_item_reaches_a_next_in_a_wide_fork_that_is_shown_no_event() {
    let mut host = Host::new(|cx| {
        cx.inbox(letter, move |orders| {
            cx.filter(|_| false, first(Vec::from_iter((0..99).map(|_| orders.next()))))
        })
    });
    host.feed('1');
    assert_eq!(host.feed('a'), "done:'a'");
}

#[test]
fn a_full_inbox_can_be_emptied_in_one_step_and_one_more_item_is_a_panic() {
    let line = line_at(2);
    let make = |cx: Cx| {
        cx.inbox(letter, move |orders| async move {
            cx.event('0').await;
            forever(|| async move {
                orders.next().await;
                cx.with(|world| world.speed += 1.0)
            })
            .await
        })
    };
    let mut host = Host::new(make);
    let fill = |host: &mut Host<_>| {
        (0..500_000).for_each(|_| _ = host.behavior.feed(&'a', &mut host.world))
    };
    fill(&mut host);
    host.feed('0');
    assert_eq!(host.world.speed, 500_001.0);

    let mut host = Host::new(make);
    fill(&mut host);
    assert_mentions(&panic_of(|| host.feed('a')), &[&line, "500000 items"]);
}

#[test]
fn an_inbox_works_only_in_its_body() {
    let mut host =
        Host::new(|cx| async move { cx.inbox(letter, |it| async move { it }).await.next().await });
    let line = line_at(-1);
    assert_mentions(&panic_of(|| host.start()), &[&line, "outside the body"]);
}

enum Event {
    Buy(Reply<u32>),
    Close,
    Crash,
}

type Market = behaviors::Cx<Event, Vec<String>>;
type Handle = StageHandle<Event, Vec<String>>;

async fn shop(cx: Market, serving: u64) {
    let orders =
        |event: &Event| if let Event::Buy(reply) = event { Some(reply.clone()) } else { None };
    let serve = |orders: Inbox<Reply<u32>>| {
        forever(move || async move {
            let reply = orders.next().await;
            cx.sleep(ms(serving)).await;
            reply.send(7);
        })
    };
    let closing = cx.wait(|event| match event {
        Event::Buy(_) => None,
        Event::Close => Some(()),
        Event::Crash => panic!("the roof fell in"),
    });
    cx.inbox(orders, serve).unless(closing).await;
}

async fn buy(cx: Market, handle: Handle, shop: BehaviorId) {
    let answer = handle.ask(shop, Event::Buy).await;
    cx.with(|log| log.push(format!("{answer:?}@{}", cx.now().as_millis())));
}

fn market(serving: u64, customers: usize) -> (Stage<Event, Vec<String>>, BehaviorId) {
    let mut stage = Stage::new();
    let shop = stage.spawn(move |cx| shop(cx, serving));
    for handle in vec![stage.handle(); customers] {
        stage.spawn(move |cx| buy(cx, handle, shop));
    }
    (stage, shop)
}

#[test]
fn a_reply_arrives_at_the_instant_it_is_sent_within_the_same_host_call() {
    let (mut log, (mut stage, _)) = (Vec::new(), market(10, 3));
    stage.tick(ms(30), &mut log);
    assert_eq!(log, ["Some(7)@10", "Some(7)@20", "Some(7)@30"]);
    assert!(!stage.needs().woken());
}

#[test]
fn a_crowd_may_ask_at_once() {
    let customers = seeds(100_000).count();
    let (mut log, (mut stage, _)) = (Vec::new(), market(0, customers));
    stage.start(&mut log);
    assert_eq!((log.len(), stage.len(), stage.take_faults()), (customers, 1, Vec::new()));
}

#[test]
fn askers_learn_at_once_when_the_other_side_ends_is_cancelled_or_faults() {
    type End = fn(&mut Stage<Event, Vec<String>>, BehaviorId, &mut Vec<String>);
    let ends: [End; 3] = [
        |stage, _, log| stage.feed(&Event::Close, log),
        |stage, shop, log| stage.cancel(shop, log),
        |stage, _, log| stage.feed(&Event::Crash, log),
    ];
    for end in ends {
        let (mut log, (mut stage, shop)) = (Vec::new(), market(10, 2));
        stage.tick(ms(4), &mut log);
        end(&mut stage, shop, &mut log);
        assert_eq!(log, ["None@4"; 2]);

        let handle = stage.handle();
        stage.spawn(move |cx| buy(cx, handle, shop));
        stage.start(&mut log);
        assert_eq!(log, ["None@4"; 3], "it is gone by now");
    }
}

#[test]
fn an_option_whose_question_is_refused_at_once_has_given_up() {
    let mut stage = Stage::<Event, Vec<String>>::new();
    let (closed, handle) = (stage.spawn(|_| never()), stage.handle());
    stage.spawn(move |cx| async move {
        priority! { cx, |_| true => buy(cx, handle.clone(), closed), _ => cx.sleep(ms(10)) }.await
    });
    let mut log = Vec::new();
    stage.tick(ms(25), &mut log);
    assert_eq!(log, ["None@0", "None@10", "None@20"]);
}

#[test]
fn the_first_answer_counts_and_one_from_another_thread_wakes_the_host() {
    let (reply, answer) = Reply::pair();
    let mut stage = Stage::<(), Option<u32>>::new();
    stage.spawn(|cx| async move {
        let answer = answer.await;
        cx.with(|heard| *heard = answer);
    });
    let ((bell, waker), mut heard) = (Bell::with_waker(), None);
    stage.start(&mut heard);
    stage.set_waker(waker);
    std::thread::spawn(move || [1, 2].map(|it| reply.send(it))).join().unwrap();
    assert!(bell.rang() && stage.needs().woken());
    stage.start(&mut heard);
    assert_eq!(heard, Some(1));
}

#[test]
fn an_answer_that_nobody_takes_is_dropped_and_does_not_reach_the_next_asker() {
    let gift = Arc::new(());
    let (reply, answer) = Reply::pair();
    drop(answer);
    reply.send(Arc::clone(&gift));
    drop(reply);
    assert_eq!(Arc::strong_count(&gift), 1);
    let (_, answer) = Reply::<Arc<()>>::pair();
    assert_eq!(futures::executor::block_on(answer), None);
}

#[test]
fn an_option_that_has_waited_for_an_event_has_not_given_up_although_no_time_has_passed() {
    let mut stage = Stage::<Event, Vec<String>>::new();
    let (closed, handle) = (stage.spawn(|_| never()), stage.handle());
    stage.spawn(move |cx| async move {
        let turn = || async {
            cx.wait(|_| Some(())).await;
            buy(cx, handle.clone(), closed).await;
        };
        priority! { cx, |_| true => turn(), _ => never() }.await
    });
    let mut log = Vec::new();
    (0..5).for_each(|_| stage.feed(&Event::Close, &mut log));
    assert_eq!(log, ["None@0"; 5]);
}

/// Customers who are paid on a touch, ask a busy shop, and give up on it now and then.
#[test]
fn random_markets_do_the_same_at_any_tick_length_and_miss_no_touch() {
    let mut answers = 0;
    for seed in seeds(200) {
        let run = |tick: u64| {
            let mut rng = Rng::with_seed(seed);
            let (mut log, (mut stage, shop)) = (Vec::new(), market(rng.u64(..6), 1));
            for _ in 0..rng.u8(1..6) {
                let ([patience, beat], parity, handle) =
                    ([(); 2].map(|()| rng.u64(1..20)), rng.usize(..2), stage.handle());
                stage.spawn(move |cx| async move {
                    let errand = || async {
                        cx.timeout(ms(patience), buy(cx, handle.clone(), shop)).await;
                        handle.touch("log");
                        cx.sleep(ms(1)).await;
                    };
                    let choose = priority! { cx, |log| log.len() % 2 == parity => errand(), _ => cx.sleep(ms(beat)) };
                    cx.look_on("log", cx.look_every(ms(3 * beat), choose)).await
                });
            }
            (0..240 / tick).for_each(|_| stage.tick(ms(tick), &mut log));
            stage.touch("log");
            assert_eq!(
                (stage.missed_touches(&mut log), stage.take_faults()),
                (Vec::new(), Vec::new()),
                "seed {seed}"
            );
            log
        };
        let log = run(1);
        assert_eq!([run(16), run(240)], [log.clone(), log.clone()], "seed {seed}");
        answers += log.len();
    }
    assert!(answers > 10 * seeds(200).count(), "the customers hardly did anything");
}
