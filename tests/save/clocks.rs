//! A wait that leaves its clock fares the same after a restore.

use behaviors::prelude::*;

use crate::game::{Cx, Game, say};
use crate::support::{assert_mentions, ms, panic_of};

/// The original and a copy of it, after `script`.
fn twins<F: Future<Output = ()> + 'static>(make: fn(Cx) -> F, script: &str) -> [Game; 2] {
    let mut original = Game::new(make);
    original.play(script);
    [original.load_into(make).unwrap(), original]
}

#[track_caller]
fn assert_is_misuse<F: Future<Output = ()> + 'static>(
    make: fn(Cx) -> F,
    before: &str,
    after: &str,
) {
    for mut game in twins(make, before) {
        assert_mentions(&panic_of(|| game.play(after)), &[file!(), "change its length"]);
    }
}

async fn interrupted(cx: Cx) {
    let mut nap = cx.sleep(ms(9));
    let body = (&mut nap).interrupted_by(|| cx.event('h'), |()| cx.event('r'));
    first((cx.event('q'), body)).await;
    nap.await;
    say(cx, cx.now().as_millis());
}

#[test]
fn a_sleep_that_was_frozen_cannot_leave() {
    assert_is_misuse(interrupted, "1h3", "q");
    assert_is_misuse(interrupted, "1h", "3q");
    assert_is_misuse(interrupted, "1h3r", "q");
    let among_many = |cx: Cx| {
        let branch = move |index| async move {
            if index == 0 {
                interrupted(cx).await
            }
        };
        async move { _ = all(Vec::from_iter((0..40).map(branch))).await }
    };
    assert_is_misuse(among_many, "1h3", "q");
}

#[test]
fn a_sleep_that_was_frozen_for_no_time_may_leave() {
    for (before, after) in [("1h", "q9"), ("1hr", "3q9"), ("1h3", "r9")] {
        let [copy, original] = twins(interrupted, before)
            .map(|mut game| game.play(after) + &format!("{:?}", game.behavior.needs()));
        assert_eq!(copy, original);
    }
}

#[test]
fn a_tween_cannot_leave_a_scaled_clock_unless_that_kept_pace() {
    async fn scaled(cx: Cx, scale: f64) {
        let mut fade = cx.tween(ms(20), |_, _| {});
        let pause = cx.until(|world| world.paused);
        cx.time_scale(|_| scale, &mut fade).unless(pause).await;
        fade.await;
        say(cx, cx.now().as_millis());
    }
    assert_is_misuse(|cx| scaled(cx, 2.0), "3", "|");
    for mut game in twins(|cx| scaled(cx, 2.0), "3") {
        // The very first look ends the race.
        game.world.paused = true;
        assert_mentions(&panic_of(|| game.play("")), &["change its length"]);
    }
    for mut game in twins(|cx| scaled(cx, 1.0), "3") {
        assert_eq!(game.play("|99"), "20");
    }
}

#[test]
fn frames_that_leave_a_frozen_clock_count_from_there() {
    async fn count(cx: Cx) {
        let mut count = cx.each_frame(|dt, world| world.say(dt.as_millis())).into_future();
        (&mut count).interrupted_by(|| cx.event('h'), |()| never()).unless(cx.event('q')).await;
        count.await;
    }
    for mut game in twins(count, "1h5") {
        assert_eq!(game.play("q2"), "2");
    }
}
