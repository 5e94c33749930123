//! Law 4 for a wait that is polled by `&mut` on one clock, and then on another.

use behaviors::prelude::*;
use futures::FutureExt;
use futures::future::join_all;

use crate::support::{Cx, Host, World, after, assert_mentions, line_at, ms, panic_of, say_when};

#[test]
fn a_sleep_that_was_frozen_cannot_be_awaited_outside() {
    // Either the handler is over by the time the race ends, or the body is still frozen then.
    for script in ["hrq", "hq"] {
        let mut host = Host::new(|cx| async move {
            let mut nap = cx.sleep(ms(100));
            let body = (&mut nap).interrupted_by(|| cx.event('h'), |()| cx.event('r'));
            body.unless(cx.event('q')).await;
            nap.await;
        });
        let message =
            panic_of(|| script.chars().for_each(|key| _ = (host.tick(30), host.feed(key))));
        assert_mentions(&message, &[&line_at(-7), "change its length"]);
    }
}

#[test]
fn a_sleep_or_tween_that_began_ahead_cannot_be_awaited_outside() {
    let mut sleeper = Host::new(|cx| async move {
        let mut nap = cx.sleep(ms(100));
        cx.fast_forward_on(async {}, async {
            cx.sleep(ms(60_000)).await;
            first((&mut nap, async {})).await;
        })
        .await;
        nap.await;
    });
    assert_mentions(&panic_of(|| sleeper.start()), &[&line_at(-8), "change its length"]);

    let mut fader = Host::new(|cx| async move {
        let mut fade = cx.tween(ms(100), |_, _| {});
        cx.timeout(ms(20), cx.time_scale(|_| 2.0, &mut fade)).await;
        fade.await;
    });
    assert_mentions(&panic_of(|| fader.tick(30)), &[&line_at(-4), "change its length"]);
}

#[test]
fn a_clock_that_has_drifted_cannot_leave_the_one_around_it() {
    let mut host = Host::new(|cx| async move {
        let mut slow = cx.time_scale(|_| 0.5, cx.sleep(ms(100)));
        cx.timeout(ms(20), cx.time_scale(|_| 2.0, &mut slow)).await;
        slow.await;
    });
    assert_mentions(&panic_of(|| host.tick(30)), &[&line_at(-4), "change its length"]);
}

#[test]
fn a_clock_that_keeps_pace_does_not_hide_one_around_it() {
    let mut host = Host::new(|cx| async move {
        let mut nap = cx.sleep(ms(100));
        let blinking = (&mut nap).interrupted_by(|| cx.event('b'), |()| cx.event('b'));
        blinking.interrupted_by(|| cx.event('h'), |()| never()).unless(cx.event('q')).await;
        nap.await;
    });
    "bbh".chars().for_each(|key| _ = host.feed(key));
    host.tick(30);
    assert_mentions(&panic_of(|| host.feed('q')), &["clocks.rs", "change its length"]);
}

#[test]
fn a_sleep_moves_freely_between_clocks_that_agree() {
    let mut host = Host::new(|cx| async move {
        let mut nap = cx.sleep(ms(100));
        let watched = (&mut nap).interrupted_by(|| cx.event('h'), |()| cx.event('r'));
        cx.timeout(ms(10), watched).await;
        cx.timeout(ms(10), cx.time_scale(|_| 1.0, &mut nap)).await;
        cx.timeout(ms(10), cx.fast_forward_on(cx.event('s'), &mut nap)).await;
        cx.pause_while(World::is_flagged, &mut nap).unless(cx.event('q')).await;
        nap.await;
        say_when(cx, "up");
    });
    // Two freezes in which no time passes.
    assert_eq!([host.tick(5), host.feed('h'), host.feed('r'), host.tick(35)], ["", "", "", ""]);
    host.world.flag = true;
    assert_eq!([host.feed('q'), host.tick(59), host.tick(1)], ["", "", "up@100 done"]);
}

#[test]
fn a_sleep_may_enter_a_clock_and_leave_it_once_it_has_ended() {
    let mut host = Host::new(|cx| async move {
        let mut nap = cx.sleep(ms(100));
        cx.timeout(ms(20), &mut nap).await;
        cx.time_scale(|_| 2.0, &mut nap).await;
        nap.await;
        say_when(cx, "up");
    });
    assert_eq!(host.tick(200), "up@60 done");
}

#[test]
fn a_sleep_may_visit_a_clock_that_drifted_before_it_came() {
    for is_scaled in [false, true] {
        let mut host = Host::new(move |cx| async move {
            let mut nap = cx.sleep(ms(100));
            cx.timeout(ms(10), &mut nap).await;
            let visit = cx.event('v').then(|()| cx.timeout(ms(10), &mut nap));
            match is_scaled {
                true => cx.time_scale(|world| if world.flag { 0.5 } else { 1.0 }, visit).await,
                false => cx.pause_while(World::is_flagged, visit).await,
            };
            nap.await;
            say_when(cx, "up");
        });
        for is_flagged in [false, true, false] {
            host.world.flag = is_flagged;
            host.tick(15);
        }
        assert_eq!([host.feed('v'), host.tick(200)], ["", "up@100 done"]);
    }
}

#[test]
fn a_sleep_that_is_over_on_both_clocks_may_leave() {
    let mut host = Host::new(|cx| async move {
        let mut nap = cx.sleep(ms(100));
        let body = (&mut nap).interrupted_by(|| cx.event('h'), |()| cx.sleep(ms(10)));
        cx.timeout(ms(20), body).await;
        cx.sleep(ms(5_000)).await;
        nap.await;
        say_when(cx, "up");
    });
    assert_eq!([host.feed('h'), host.tick(9_000)], ["", "up@5020 done"]);
}

#[test]
fn a_shared_sleep_may_be_awaited_on_two_clocks() {
    let mut host = Host::new(|cx| async move {
        let nap = cx.sleep(ms(100)).shared();
        all((nap.clone().interrupted_by(|| cx.event('h'), |()| cx.sleep(ms(10))), nap)).await;
        say_when(cx, "up");
    });
    assert_eq!([host.feed('h'), host.tick(200)], ["", "up@100 done"]);
}

/// Enough branches for `join_all` to give each a waker of its own.
fn widely<F: Future>(branch: impl Fn() -> F) -> impl Future<Output = ()> {
    join_all((0..40).map(|_| branch())).map(drop)
}

#[test]
fn a_sleep_cannot_leave_its_clock_beside_or_under_a_foreign_combinator() {
    async fn leave(cx: Cx) {
        let mut nap = cx.sleep(ms(100));
        let body = (&mut nap).interrupted_by(|| cx.event('h'), |()| cx.event('r'));
        body.unless(cx.event('q')).await;
        nap.await;
    }
    let line = line_at(-5);
    for script in ["hrq", "hq"] {
        let beside = Host::new(|cx| first((widely(move || cx.event('x')), leave(cx))));
        for mut host in [beside, Host::new(|cx| widely(move || leave(cx)))] {
            let message =
                panic_of(|| script.chars().for_each(|key| _ = (host.tick(30), host.feed(key))));
            assert_mentions(&message, &[&line, "change its length"]);
        }
    }
}

/// A sleep that moves along with a `FuturesUnordered` is polled in just the same way.
#[test]
fn a_shared_sleep_keeps_its_deadline_for_a_sharer_that_comes_late() {
    let mut host = Host::new(|cx| async move {
        let nap = cx.sleep(ms(100)).shared();
        let watched = nap.clone().interrupted_by(|| cx.event('h'), |()| cx.event('r'));
        watched.unless(cx.event('q')).await;
        nap.await;
        say_when(cx, "up");
    });
    "hrq".chars().for_each(|key| _ = (host.tick(10), host.feed(key)));
    assert_eq!(host.tick(200), "up@100 done");
}

#[test]
fn a_sleep_may_be_shared_between_clocks_under_a_foreign_combinator() {
    let mut host = Host::new(|cx| async move {
        let nap = cx.sleep(ms(100)).shared();
        let watched = || nap.clone().interrupted_by(|| cx.event('h'), |()| cx.sleep(ms(10)));
        widely(|| all((watched(), nap.clone()))).await;
        say_when(cx, "up");
    });
    assert_eq!([host.feed('h'), host.tick(200)], ["", "up@100 done"]);
}

#[test]
fn a_sleep_stays_on_its_clock_when_those_around_it_drift_one_by_one() {
    let mut host = Host::new(|cx| {
        let inner =
            after(cx, 10, "up").interrupted_by(move || cx.event('i'), move |()| cx.sleep(ms(5)));
        cx.pause_while(World::is_flagged, cx.time_scale(|world| world.speed, inner))
    });
    host.world.speed = 2.0;
    host.tick(1);
    host.world.flag = true;
    host.tick(7);
    host.world.flag = false;
    assert_eq!([host.feed('i'), host.tick(6), host.tick(1)], ["", "", "up@10 done"]);
}

#[test]
fn frames_that_leave_a_clock_count_from_there() {
    let mut host = Host::new(|cx| async move {
        let mut count = cx.each_frame(|dt, world| world.say(dt.as_millis())).into_future();
        cx.time_scale(|_| 3.0, &mut count).unless(cx.event('q')).await;
        count.await
    });
    assert_eq!([host.tick(10), host.feed('q'), host.tick(10)], ["30", "", "10"]);
}
