//! The cost of `focus`: a body for one guard, against the same body indexing the world itself.

use std::time::Duration;

use behaviors::prelude::*;

use crate::measure::{self, Run, timed};
use crate::sim::clock::FRAME;

const GUARDS: usize = 2_000;
const FRAMES: u32 = 200;
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Guard {
    walked: u32,
    goal: u32,
    leg: u32,
}

impl Guard {
    fn pick_a_goal(&mut self) {
        self.goal += self.leg;
    }

    fn has_arrived(&self) -> bool {
        self.walked >= self.goal
    }

    fn step(&mut self) {
        self.walked += 1;
    }
}

fn play<F: IntoFuture + 'static>(body: fn(Cx<(), Vec<Guard>>, usize) -> F) -> Run {
    let guard = |id| Guard { leg: 20 + id as u32 % 50, ..Guard::default() };
    let (mut stage, mut guards) = (Stage::new(), (0..GUARDS).map(guard).collect());
    (0..GUARDS).for_each(|id| _ = stage.spawn(move |cx| body(cx, id)));
    stage.start(&mut guards);
    timed(|| {
        (0..FRAMES).for_each(|_| stage.tick(FRAME, &mut guards));
        guards.iter().map(|guard| u64::from(guard.walked)).sum()
    })
}

fn compare(title: &str, focused: fn() -> Run, indexing: fn() -> Run) {
    let units = (FRAMES * GUARDS as u32, "guard and frame");
    measure::compare(title, units, &[("focus", 0, &focused), ("indexing", 0, &indexing)]);
}

async fn patrol(cx: Cx<(), Guard>) {
    loop {
        cx.with(Guard::pick_a_goal);
        cx.until(Guard::has_arrived).meanwhile(cx.each_frame(|_, guard| guard.step())).await;
        cx.sleep(PAUSE).await;
    }
}

async fn patrol_by_index(cx: Cx<(), Vec<Guard>>, id: usize) {
    loop {
        cx.with(|guards| guards[id].pick_a_goal());
        let walking = cx.each_frame(move |_, guards| guards[id].step());
        cx.until(move |guards| guards[id].has_arrived()).meanwhile(walking).await;
        cx.sleep(PAUSE).await;
    }
}

pub fn compare_patrols() {
    let focused = || play(|cx, id| cx.focus(move |guards| guards.get_mut(id), patrol));
    compare("patrol", focused, || play(patrol_by_index));
}

/// The least that a body can do on each frame, so the worst case.
pub fn compare_drifts() {
    let focused = || {
        play(|cx, id| {
            cx.focus(move |guards| guards.get_mut(id), |cx| cx.each_frame(|_, guard| guard.step()))
        })
    };
    compare("drift", focused, || play(|cx, id| cx.each_frame(move |_, guards| guards[id].step())));
}
