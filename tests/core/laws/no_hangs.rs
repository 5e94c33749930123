//! Law 7: a call that would never return ends in a panic that names the line.

use std::future::ready;
use std::ops::ControlFlow;
use std::time::Duration;

use behaviors::prelude::*;
use futures::StreamExt;
use futures::future::{join_all, select};
use futures::stream::FuturesUnordered;

use crate::support::{Cx, Host, assert_mentions, line_at, ms, panic_of, state};

/// Expects a panic that names the caller's line, after which the exits have run.
#[track_caller]
fn assert_runs_away<F: IntoFuture + 'static>(body: impl FnOnce(Cx) -> F + 'static) {
    let mut host = Host::new(|cx| async move { _ = state(cx, "on", body(cx)).await });
    assert_mentions(&panic_of(|| host.tick(1)), &["runaway", &line_at(0), "1000000", "wait for"]);
    assert_eq!(host.start(), "+on -on already-done");
}

#[test]
fn a_loop_of_empty_sleeps() {
    assert_runs_away(|cx| forever(move || cx.sleep(Duration::ZERO)));
}

#[test]
fn library_loops_that_never_wait() {
    assert_runs_away(|_| forever(|| async {}));
    assert_runs_away(|_| repeat((), |()| async { ControlFlow::<()>::Continue(()) }));
    assert_runs_away(|_| never().interrupted_by(|| async {}, |()| async {}));
}

async fn plain_loop<F: Future>(wait: impl Fn() -> F) {
    loop {
        wait().await;
    }
}

#[test]
fn plain_loops_of_waits_that_end_at_once() {
    assert_runs_away(|cx| plain_loop(move || cx.sleep(Duration::ZERO)));
    assert_runs_away(|cx| plain_loop(move || cx.until(|_| true)));
    assert_runs_away(|cx| plain_loop(move || cx.tween(Duration::ZERO, |_, _| {})));
    assert_runs_away(|cx| plain_loop(move || cx.timeout(Duration::ZERO, never())));
}

#[test]
fn plain_loops_of_combinators_whose_bodies_end_at_once() {
    assert_runs_away(|cx| plain_loop(move || async {}.unless(cx.event('q'))));
    assert_runs_away(|cx| plain_loop(move || cx.timeout(ms(1), async {})));
    assert_runs_away(|cx| plain_loop(move || async {}.meanwhile(cx.frame())));
    assert_runs_away(|_| plain_loop(|| first((async {}, never()))));
    assert_runs_away(|_| plain_loop(|| all(())));
    assert_runs_away(|_| plain_loop(|| async {}.named("idle")));
}

#[test]
fn plain_loops_of_wrappers_whose_bodies_end_at_once() {
    assert_runs_away(|cx| plain_loop(move || cx.during(|_| {}, |_| {}, async {})));
    assert_runs_away(|cx| plain_loop(move || cx.filter(|_| true, async {})));
    assert_runs_away(|cx| plain_loop(move || cx.pause_while(|_| false, async {})));
    assert_runs_away(|cx| plain_loop(move || cx.time_scale(|_| 2.0, async {})));
    assert_runs_away(|cx| plain_loop(move || cx.fast_forward_on(cx.event('s'), async {})));
    assert_runs_away(|_| plain_loop(|| Box::pin(async {}.named("boxed"))));
}

#[test]
fn a_plain_loop_that_passes_through_a_wait_under_a_foreign_race() {
    assert_runs_away(|cx| plain_loop(move || select(cx.event('q'), ready(()))));
    assert_runs_away(|cx| plain_loop(move || select(cx.until(|_| false), ready(()))));
}

#[test]
fn a_plain_loop_around_a_foreign_join_with_wakers_of_its_own() {
    let races = |cx: Cx| join_all((0..40).map(move |_| async {}.unless(cx.event('q'))));
    let mut host = Host::new(move |cx| plain_loop(move || races(cx)));
    assert_mentions(&panic_of(|| host.start()), &["runaway", &line_at(-2)]);
}

#[test]
fn a_plain_loop_in_which_a_foreign_join_is_polled_again() {
    let skipped =
        |cx: Cx| cx.fast_forward_on(async {}, FuturesUnordered::from_iter([cx.event('q')]).count());
    let mut host = Host::new(move |cx| plain_loop(move || first((skipped(cx), ready(0)))));
    assert_mentions(&panic_of(|| host.start()), &["runaway", file!()]);
}

/// Polls a new box once in each round and keeps it, so that no part is ever polled twice.
async fn hoard<F: Future>(part: impl Fn() -> F) {
    let mut kept = Vec::new();
    loop {
        let mut boxed = Box::pin(part());
        _ = futures::poll!(&mut boxed);
        kept.push(boxed);
    }
}

#[test]
fn a_plain_loop_that_keeps_its_parts() {
    let mut host = Host::new(|cx| hoard(move || async {}.unless(cx.event('q'))));
    assert_mentions(&panic_of(|| host.start()), &["runaway", &line_at(-1), "20000000"]);
}

#[test]
fn a_loop_that_races_a_sleep_which_has_ended() {
    let mut host = Host::new(|cx| async move {
        let mut limit = cx.sleep(ms(1));
        loop {
            first((cx.event('a'), &mut limit)).await;
        }
    });
    let message = panic_of(|| host.tick(2));
    assert_mentions(&message, &["runaway"]);
    assert!([line_at(-7), line_at(-5)].iter().any(|line| message.contains(line)), "{message}");
}

#[test]
fn breadth_is_no_runaway() {
    const WIDTH: usize = 1_200_000;
    let mut host = Host::new(|cx| async move {
        let branch = |_| first((cx.event('a'), cx.event('b'), cx.event('c'))).unless(cx.event('q'));
        all(Vec::from_iter((0..WIDTH).map(branch))).await.into_iter().flatten().count()
    });
    assert_eq!(host.feed('a'), format!("done:{WIDTH}"));
}

#[test]
fn a_pause_that_its_own_state_switches() {
    let flicker = |cx: Cx| cx.during(|it| it.flag = true, |it| it.flag = false, never());
    let line = line_at(-1);
    let mut host = Host::new(move |cx| cx.pause_while(|world| world.flag, flicker(cx)));
    assert_mentions(&panic_of(|| host.start()), &["runaway", &line]);
}

#[test]
fn conditions_that_never_settle() {
    let flip = |cx: Cx, from: bool| async move {
        cx.until(move |world| world.flag == from).await;
        cx.with(|world| world.flag = !from);
    };
    let lines = [line_at(-3), line_at(-2)];
    let mut host =
        Host::new(move |cx| all([false, true].map(|from| plain_loop(move || flip(cx, from)))));
    let message = panic_of(|| host.start());
    assert!(
        message.contains("runaway") && lines.iter().any(|line| message.contains(line)),
        "{message}"
    );
}

#[test]
fn skipping_a_body_that_never_runs_out_of_deadlines() {
    assert_runs_away(|cx| cx.fast_forward_on(async {}, plain_loop(move || cx.sleep(ms(1)))));
}

#[test]
fn the_budget_is_far_above_honest_use_and_starts_afresh_with_each_input() {
    let mut host = Host::new(|cx| async move {
        for _ in 0..3 {
            for _ in 0..400_000 {
                cx.until(|_| true).await;
            }
            cx.sleep(ms(1)).await;
        }
    });
    assert_eq!(host.tick(3), "done");
}
