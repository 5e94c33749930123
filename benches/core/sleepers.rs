//! The cost of a tick in which nobody wakes.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::Duration;

use behaviors::prelude::*;

use crate::FRAME;
use crate::support::{self, Run, timed};

/// Over all turns this comes to 50 minutes at 60 Hz, so the sleepers never wake.
const TICKS: usize = 20_000;

/// Half sleep for an hour, and half wait for an event.
fn idle_ticks(sleepers: usize) -> impl Fn() -> Run {
    let mut stage = Stage::<()>::new();
    for _ in 0..sleepers / 2 {
        stage.spawn(|cx| cx.sleep(Duration::from_secs(3600)));
        stage.spawn(|cx| cx.event(()));
    }
    stage.start(&mut ());
    let stage = RefCell::new(stage);
    move || {
        let mut stage = stage.borrow_mut();
        timed(|| {
            (0..TICKS).for_each(|_| black_box(&mut *stage).tick(FRAME, &mut ()));
            (sleepers - stage.len()) as u64
        })
    }
}

pub fn compare() {
    let (many, few) = (idle_ticks(1_000_000), idle_ticks(1_000));
    support::compare("sleepers", (TICKS, "idle tick"), &[("1,000,000", &many), ("1,000", &few)]);
}
