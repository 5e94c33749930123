//! A wait that leaves its clock fares the same after a restore.

use std::panic::{AssertUnwindSafe, catch_unwind};

use behaviors::prelude::*;
use behaviors::save::Options;
use fastrand::Rng;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::game::{Cx, Game, World, say};
use crate::support::{assert_mentions, ms, panic_of, seeds};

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

/// The file has the words that say which clock a part was timed on. Never rewrite it.
#[test]
fn the_golden_file_of_a_frozen_sleep_opens_and_knows_its_clock() {
    let saved = serde_json::from_str(include_str!("golden/format-1-clocks.json")).unwrap();
    let load = || {
        let world = World::default();
        Game {
            behavior: Behavior::restore(&saved, &world, Options::new(), interrupted).unwrap(),
            world,
        }
    };
    assert_eq!(load().play("r9"), "12");
    assert_mentions(&panic_of(|| load().play("q")), &["change its length"]);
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

type Part<'a> = LocalBoxFuture<'a, ()>;

/// Lends `lent` to `depth` clocks, races and detours in a row and inside one another.
fn lend<'a>(cx: Cx, seed: u64, depth: u32, lent: &'a mut Part<'static>) -> Part<'a> {
    Box::pin(async move {
        let Some(depth) = depth.checked_sub(1) else { return lent.await };
        let mut rng = Rng::with_seed(seed);
        for _ in 0..2 {
            let (body, time) = (lend(cx, rng.u64(..), depth, lent), ms(rng.u64(..9)));
            match rng.u8(..4) {
                0 => cx.sleep(time).await,
                1 => _ = on_a_clock(cx, rng.u8(..4), body).unless(cx.event('q')).await,
                _ => {
                    on_a_clock(cx, rng.u8(..4), cx.timeout(time, body).map(drop).boxed_local())
                        .await
                }
            }
        }
    })
}

fn on_a_clock(cx: Cx, kind: u8, body: Part<'_>) -> Part<'_> {
    match kind {
        0 => body.interrupted_by(move || cx.event('h'), move |()| cx.sleep(ms(2))).boxed_local(),
        1 => cx.pause_while(|world| world.paused, body).boxed_local(),
        2 => cx.time_scale(|world| if world.paused { 2.0 } else { 1.0 }, body).boxed_local(),
        _ => cx.fast_forward_on(cx.event('s'), body).boxed_local(),
    }
}

#[test]
fn a_restore_changes_nothing_for_a_wait_that_wanders_between_clocks() {
    let mut misuses = 0;
    for seed in seeds(1_500) {
        let depth = 1 + (seed / 2 % 2) as u32;
        let make = move |cx: Cx| async move {
            let wait = match seed % 2 {
                0 => cx.sleep(ms(40)).boxed_local(),
                _ => cx.tween(ms(40), |_, _| {}).boxed_local(),
            };
            let wait =
                if seed % 3 == 0 { on_a_clock(cx, (seed / 6 % 3) as u8, wait) } else { wait };
            let mut lent = wait.map(move |()| say(cx, cx.now().as_millis())).fuse().boxed_local();
            lend(cx, seed, depth, &mut lent).await;
            lent.unless(cx.event('x')).await;
            never().await;
        };
        let (mut original, mut twin) = (Game::new(make), Game::new(make));
        let mut rng = Rng::with_seed(!seed);
        for _ in 0..25 {
            let input = rng.choice(["1", "2", "5", "h", "q", "s", "|"]).unwrap();
            twin = twin.load_into(make).unwrap();
            let [expected, found] = [&mut original, &mut twin]
                .map(|game| catch_unwind(AssertUnwindSafe(|| game.play(input))).ok());
            if expected.is_none() {
                // Of two nested clocks, a snapshot may not say which one a wait was left aside on.
                assert!(found.is_none() || depth > 1, "seed {seed}");
                misuses += usize::from(found.is_none());
                break;
            }
            assert_eq!(found, expected, "seed {seed}");
            assert!(twin.bytes() == original.bytes() || depth > 1, "seed {seed}");
        }
    }
    assert!(misuses > seeds(1_500).count() / 20, "{misuses}");
}
