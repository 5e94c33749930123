//! How the cost of an event grows with the shape of a behavior.

use std::hint::black_box;

use behaviors::prelude::*;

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
