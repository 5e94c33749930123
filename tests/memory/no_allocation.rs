//! Law 11: no allocation per event or tick once warm.

use std::ops::ControlFlow::{Break, Continue};

use behaviors::prelude::*;
use futures::StreamExt;
use futures::future::join_all;

use crate::counting::allocations;
use crate::support::{Bell, ms};

/// The world counts what was done, to show that the measured calls were not idle.
type Cx = behaviors::Cx<char, u64>;

fn count(done: &mut u64) {
    *done += 1;
}

/// Goes through every wait and combinator that has no `Vec` to allocate.
async fn busy(cx: Cx) -> Never {
    let round = || async {
        let _exit = cx.defer(count);
        first! {
            _ = cx.wait(|&event| (event == 'a').then_some(event)) => {}
            () = cx.event_if('b', |_| true) => {}
        }
        all([1, 2].map(|length| cx.tween(ms(length), |_, _| {}))).await;
        cx.timeout(ms(2), cx.filter(|_| false, cx.each(|_, _| {}))).await;
        cx.fast_forward_on(cx.frame(), cx.time_scale(|_| 0.5, cx.sleep(ms(500)))).await;
        repeat(0, |n| async move { if n < 3 { Continue(n + 1) } else { Break(()) } }).await;
        let before = cx.get(|done| *done);
        first((cx.until(|done| *done > before), cx.each_frame(|_, done| count(done)))).await;
    };
    forever(|| cx.pause_while(|_| false, cx.during(count, count, round()).named("round")))
        .interrupted_by(|| cx.event('h'), |()| cx.sleep(ms(1)))
        .meanwhile(never())
        .unless(cx.event('q'))
        .await;
    never().await
}

/// Runs `cycle` until it is warm, and then expects it to do work without allocating.
#[track_caller]
fn assert_no_allocation(mut cycle: impl FnMut(&mut u64)) {
    let mut done = 0;
    (0..500).for_each(|_| cycle(&mut done));
    done = 0;
    assert_eq!(allocations(|| (0..1_000).for_each(|_| cycle(&mut done))), 0);
    assert!(done >= 1_000, "only {done} things were done");
}

macro_rules! cycle {
    ($host:ident) => {
        |done| {
            for event in ['a', 'x', 'h'] {
                $host.feed(&event, done);
                $host.tick(ms(3), done);
                std::hint::black_box($host.needs());
            }
        }
    };
}

#[test]
fn in_a_behavior() {
    let mut local = Behavior::new(busy);
    assert_no_allocation(cycle!(local));
    let mut sendable = SendBehavior::new(busy);
    sendable.set_waker(Bell::with_waker().1);
    assert_no_allocation(cycle!(sendable));
}

#[test]
fn after_inspection_is_switched_off() {
    let mut behavior = Behavior::new(busy);
    behavior.inspect(16);
    behavior.feed(&'a', &mut 0);
    behavior.stop_inspecting();
    assert_no_allocation(cycle!(behavior));
}

#[test]
fn on_a_stage() {
    let mut stage = Stage::new();
    (0..5).for_each(|_| _ = stage.spawn(busy));
    assert_no_allocation(cycle!(stage));
}

#[test]
fn with_timers_that_are_set_and_abandoned() {
    let mut stage = SendStage::new();
    for length in 1..30 {
        let round = move |cx: Cx| {
            cx.during(count, count, cx.timeout(ms(length * length * length), cx.event('a')))
        };
        stage.spawn(move |cx| forever(move || round(cx)));
    }
    assert_no_allocation(cycle!(stage));
}

#[test]
fn with_posts_and_sends() {
    let mut stage = Stage::new();
    let listener = stage.spawn(|cx: Cx| cx.each(|_, done| count(done)));
    let (inside, outside) = (stage.handle(), stage.handle());
    stage.spawn(move |cx| {
        cx.each_frame(move |_, _| {
            inside.post('p');
            inside.send(listener, 's');
        })
    });
    assert_no_allocation(|done| {
        outside.post('o');
        stage.tick(ms(1), done);
        stage.send(listener, &'d', done);
    });
}

#[test]
fn under_join_all() {
    let mut behavior = Behavior::new(|cx| join_all((0..33).map(move |_| busy(cx))));
    assert_no_allocation(|done| {
        behavior.feed(&'a', done);
        behavior.tick(ms(3), done);
    });
}

#[test]
fn with_wakes() {
    let wakes = std::sync::Arc::new(futures::task::AtomicWaker::new());
    let registry = std::sync::Arc::clone(&wakes);
    let mut stage = Stage::new();
    stage.set_waker(Bell::with_waker().1);
    stage.spawn(|cx: Cx| {
        let polls = futures::stream::poll_fn(move |context| {
            registry.register(context.waker());
            cx.with(count);
            std::task::Poll::<Option<()>>::Pending
        });
        polls.count()
    });
    assert_no_allocation(|done| {
        wakes.wake();
        stage.start(done);
    });
}
