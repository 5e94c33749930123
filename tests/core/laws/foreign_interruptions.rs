//! Laws 5 and 6 where foreign combinators are around an interruption or an exit, or inside one.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use behaviors::prelude::*;
use futures::channel::oneshot;
use futures::future::join_all;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};

use crate::support::{Cx, Host, after, farewell, ms, panic_of, say, state};

const HOUR: u64 = 3_600_000;

/// Races that end at `y`, under a combinator that has wakers of its own.
async fn races(cx: Cx, count: usize) {
    let races = (0..count).map(|_| cx.event('y').unless(cx.event('q')));
    match count {
        1 => _ = FuturesUnordered::from_iter(races).count().await,
        _ => _ = join_all(races).await,
    }
}

#[test]
fn a_sleep_survives_a_handler_with_foreign_races() {
    for count in [1, 30, 31] {
        let mut host = Host::new(move |cx| {
            cx.sleep(ms(100)).interrupted_by(move || cx.event('!'), move |()| races(cx, count))
        });
        assert_eq!([host.feed('!'), host.feed('y')], ["", ""]);
        assert_eq!(host.behavior.needs().time_left(), Some(ms(100)), "{count}");
        assert_eq!(host.tick(HOUR), "done", "{count}");
    }
}

#[test]
fn a_sleep_is_skipped_after_foreign_races() {
    for count in [1, 30, 31] {
        let mut skip = Host::new(move |cx| cx.fast_forward_on(races(cx, count), cx.sleep(ms(100))));
        assert_eq!(skip.feed('y'), "done", "{count}");

        let mut body = Host::new(move |cx| {
            cx.fast_forward_on(async {}, async move {
                races(cx, count).await;
                cx.sleep(ms(100)).await;
            })
        });
        assert_eq!(body.feed('y'), "done", "{count}");
    }
}

#[test]
fn every_branch_of_a_wide_join_freezes_and_resumes() {
    for count in [5_000, 10_000, 30_000] {
        let mut host = Host::new(move |cx| {
            let branch = |_| {
                state(cx, "on", cx.event('x'))
                    .interrupted_by(move || cx.event('!'), move |()| cx.event('r'))
            };
            join_all((0..count).map(branch))
        });
        for (key, word) in [('?', "+on"), ('!', "-on"), ('r', "+on"), ('x', "-on")] {
            host.behavior.feed(&key, &mut host.world);
            assert_eq!(host.world.heard().matches(word).count(), count, "at {key}");
            assert!(!host.behavior.needs().woken());
        }
        assert!(host.behavior.is_finished());
    }
}

/// Three jobs with exits, of which the second and the third panic.
fn jobs(cx: Cx) -> FuturesUnordered<impl Future<Output = Never>> {
    let job = |index| async move {
        let _exit = farewell(cx, index);
        let _faulty = cx.defer(move |_| assert!(index == 0, "exit"));
        never().await
    };
    (0..3).map(job).collect()
}

fn sorted(said: String) -> String {
    let mut words: Vec<_> = said.split(' ').collect();
    words.sort_unstable();
    words.join(" ")
}

#[test]
fn all_exits_under_a_foreign_set_run_although_one_panics() {
    let ends: [fn(&mut Host) -> String; 3] = [Host::cancel, |it| it.feed('q'), |it| it.feed('d')];
    for end in ends {
        let mut host = Host::new(|cx| async move {
            let _outer = farewell(cx, "outer");
            let mut kept = jobs(cx);
            first! {
                _ = async { jobs(cx).next().unless(cx.event('d')).await } => {}
                _ = kept.next() => {}
                () = cx.event('q') => {}
            }
            say(cx, "went-on");
        });
        host.start();
        assert_eq!(panic_of(|| end(&mut host)), "exit");
        assert_eq!(sorted(host.start()), "already-done ~0 ~0 ~1 ~1 ~2 ~2 ~outer");
    }
}

#[test]
fn states_exit_in_a_foreign_set_that_was_left_aside_and_is_dropped_by_hand() {
    let mut host = Host::new(|cx| async move {
        let job = |index| async move {
            let _exit = farewell(cx, index);
            cx.during(|_| {}, move |_| assert!(index == 1, "exit"), cx.event('x')).await;
        };
        let mut jobs = FuturesUnordered::from_iter((0..3).map(job));
        jobs.next().unless(cx.event('a')).await;
        cx.event('b').await;
        cx.event('c').await;
        drop(jobs);
        say(cx, "went-on");
    });
    "ab".chars().for_each(|key| _ = host.feed(key));
    assert_eq!(panic_of(|| host.feed('c')), "exit");
    assert_eq!(sorted(host.start()), "already-done ~0 ~1 ~2");
}

#[test]
fn exits_in_a_foreign_set_that_was_never_polled_run_too() {
    let mut host = Host::new(|cx| async move {
        let job = |index| {
            let exits = (cx.defer(|_| panic!("exit")), farewell(cx, index));
            async move { drop(exits) }
        };
        let _jobs = FuturesUnordered::from_iter((0..3).map(job));
        never().await
    });
    host.start();
    assert_eq!(panic_of(|| host.cancel()), "exit");
    assert_eq!(sorted(host.world.heard()), "~0 ~1 ~2");
}

#[test]
fn an_exit_panics_on_the_spot_after_a_foreign_future_has_waited() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| async move {
        receiver.await.unwrap();
        let _other = cx.defer(|_| {});
        let scope = async { drop(cx.defer(|_| panic!("exit"))) };
        AssertUnwindSafe(scope).catch_unwind().await.is_err()
    });
    host.start();
    sender.send(()).unwrap();
    assert_eq!(host.start(), "done:true");
}

/// To the library, this is the same as a set of two guards that is dropped by hand.
#[test]
fn an_exit_panics_on_the_spot_beside_another_while_a_foreign_future_waits() {
    let (_sender, receiver) = oneshot::channel::<()>();
    let mut host = Host::new(|cx| {
        let scope = async move {
            let _guards = (cx.defer(|_| panic!("exit")), cx.defer(|_| {}));
            cx.event('a').await;
        };
        AssertUnwindSafe(scope).catch_unwind().map(|it| it.is_err()).unless(receiver)
    });
    assert_eq!(host.feed('a'), "done:Some(true)");
}

#[test]
fn a_wide_race_polls_a_branch_that_an_earlier_one_has_just_woken() {
    for width in [31, 32, 500] {
        let mut host = Host::new(move |cx| {
            let (sender, receiver) = oneshot::channel();
            let send = async move {
                cx.sleep(ms(10)).await;
                sender.send(()).unwrap();
                match never().await {}
            };
            let receive = async move {
                receiver.await.unwrap();
                after(cx, 10, "received").await;
            };
            let rivals = (2..width).map(|_| after(cx, 50, "late").boxed());
            first(Vec::from_iter([send.boxed()].into_iter().chain(rivals).chain([receive.boxed()])))
        });
        assert_eq!(host.tick(100), "received@20 done", "{width}");
    }
}

#[test]
fn a_stage_names_the_state_around_such_an_exit() {
    let (mut stage, mut world) = (Stage::new(), Default::default());
    let id = stage.spawn(|cx| async move { _ = jobs(cx).next().await }.named("jobs"));
    stage.start(&mut world);
    stage.cancel(id, &mut world);
    let faults: Vec<_> = stage.take_faults().into_iter().map(|it| (it.name, it.message)).collect();
    assert_eq!(faults, [(Some("jobs".into()), "exit".into())]);
    assert_eq!(sorted(world.heard()), "~0 ~1 ~2");
}

#[test]
fn a_freeze_does_not_reach_a_state_that_is_not_polled() {
    let mut host = Host::new(|cx| {
        let body = async move {
            let mut aside = pin!(state(cx, "aside", cx.event('x')));
            aside.as_mut().unless(cx.event('a')).await;
            cx.sleep(ms(5)).await;
            aside.await;
        };
        body.interrupted_by(move || cx.event('!'), move |()| cx.event('r'))
    });
    assert_eq!([host.feed('a'), host.feed('!'), host.feed('r')], ["+aside", "", ""]);
    assert_eq!([host.tick(5), host.feed('!'), host.feed('r')], ["", "-aside", "+aside"]);
}

#[test]
fn a_cancelled_behavior_leaves_nothing_behind_for_a_plain_executor() {
    let mut stage = Stage::<()>::new();
    let handle = stage.handle();
    stage.spawn(|cx| async move {
        handle.cancel(cx.id());
        never().await
    });
    stage.start(&mut ());
    assert!(stage.is_empty());

    // A behavior that ends in the step in which it cancels itself.
    for is_quitter in [false, true] {
        let handle = stage.handle();
        stage.spawn(move |cx| async move { _ = is_quitter.then(|| handle.cancel(cx.id())) });
        stage.start(&mut ());

        let polls = std::cell::Cell::new(0);
        let from = |first: u32| {
            let polls = &polls;
            std::future::poll_fn(
                move |_| if polls.get() >= first { Poll::Ready(()) } else { Poll::Pending },
            )
        };
        let trigger = || from(if polls.get() == 0 { 1 } else { u32::MAX });
        let mut plain = pin!(from(3).interrupted_by(trigger, |()| from(2)));
        let answers = [0, 1, 2, 3].map(|poll| {
            polls.set(poll);
            plain.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready()
        });
        assert_eq!(answers, [false, false, false, true]);
    }
}
