//! How the cost of an event grows with the shape of a behavior.

use std::hint::black_box;
use std::time::Duration;

use behaviors::prelude::*;
use futures::future::LocalBoxFuture;

use crate::support::{self, Run, timed};

const EVENTS: usize = 200_000;
const UNUSED: u32 = u32::MAX;

type Cx = behaviors::Cx<u32, u64>;

fn play<F: IntoFuture<IntoFuture: 'static> + 'static>(make: fn(Cx) -> F) -> Run {
    let (mut behavior, mut sum) = (black_box(Behavior::new(make)), 0);
    timed(|| {
        (0..EVENTS as u32).for_each(|event| _ = behavior.feed(&event, &mut sum));
        sum
    })
}

async fn add_up(cx: Cx) {
    cx.each(|event, sum| *sum += u64::from(*event)).await;
}

/// Each level is an `async fn` that runs the next `unless` an event that never comes.
macro_rules! levels {
    ($inner:ident) => {};
    ($inner:ident $outer:ident $($rest:ident)*) => {
        async fn $outer(cx: Cx) {
            $inner(cx).unless(cx.event(UNUSED)).await;
        }
        levels!($outer $($rest)*);
    };
}

levels!(add_up l1 l2 l3 l4 l5 l6 l7 l8 l9 l10 l11 l12 l13 l14 l15 l16);

pub fn compare_depths() {
    support::compare(
        "depth",
        (EVENTS, "event"),
        &[
            ("16 levels", &|| play(l16)),
            ("8 levels", &|| play(l8)),
            ("4 levels", &|| play(l4)),
            ("1 level", &|| play(l1)),
            ("bare", &|| play(add_up)),
        ],
    );
}

async fn wide<const WIDTH: usize>(cx: Cx) {
    first([UNUSED; WIDTH].map(|event| cx.event(event))).meanwhile(add_up(cx)).await;
}

pub fn compare_widths() {
    support::compare(
        "width",
        (EVENTS, "event"),
        &[
            ("256 branches", &|| play(wide::<256>)),
            ("64 branches", &|| play(wide::<64>)),
            ("16 branches", &|| play(wide::<16>)),
            ("4 branches", &|| play(wide::<4>)),
            ("1 branch", &|| play(wide::<1>)),
        ],
    );
}

/// One tick that visits the deadline of every branch.
fn play_timers(count: u64) -> Run {
    let nap = move |cx: Cx, index: u64| cx.sleep(Duration::from_micros(index * 7_919 % count + 1));
    let mut naps = Behavior::new(move |cx| all(Vec::from_iter((0..count).map(|it| nap(cx, it)))));
    naps.start(&mut 0);
    timed(|| naps.tick(Duration::from_secs(1), &mut 0).done().is_some().into())
}

pub fn compare_timers() {
    support::compare(
        "timers",
        (1, "tick"),
        &[("10,000 sleeps", &|| play_timers(10_000)), ("1,000 sleeps", &|| play_timers(1_000))],
    );
}

const SCALED_TICKS: usize = 2_000;

/// A metronome under clocks that are by turns fast and slow, so that the fast ones step over its beats.
fn scaled(cx: Cx, depth: u32) -> LocalBoxFuture<'static, Never> {
    let beat = move || async move {
        cx.sleep(Duration::from_millis(10)).await;
        cx.with(|beats| *beats += 1);
    };
    let scale = if depth.is_multiple_of(2) { 1.5 } else { 0.667 };
    match depth.checked_sub(1) {
        Some(below) => Box::pin(cx.time_scale(move |_| scale, scaled(cx, below))),
        None => Box::pin(forever(beat).into_future()),
    }
}

fn play_scales(depth: u32) -> Run {
    let (mut metronome, mut beats) = (Behavior::new(move |cx| scaled(cx, depth)), 0);
    timed(|| {
        (0..SCALED_TICKS).for_each(|_| _ = metronome.tick(crate::FRAME, &mut beats));
        // The deeper clock is 1% faster.
        beats / 100
    })
}

pub fn compare_scales() {
    support::compare(
        "scales",
        (SCALED_TICKS, "tick"),
        &[("64 deep", &|| play_scales(64)), ("16 deep", &|| play_scales(16))],
    );
}
