//! The cost of one frame of a large stage whose behaviors mostly sleep.

use std::hint::black_box;
use std::time::Duration;

use behaviors::prelude::*;

use crate::FRAME;
use crate::support::{self, Run, timed};

pub const CROWD: usize = 100_000;
pub const FRAMES: usize = 600;

pub fn periods(count: usize) -> Vec<Duration> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..count).map(|_| Duration::from_nanos(random.u64(500_000_000..4_500_000_000))).collect()
}

pub fn stage(periods: &[Duration], counters: &mut [u32]) -> Stage<(), [u32]> {
    let mut stage = Stage::<(), [u32]>::new();
    for (index, &period) in periods.iter().enumerate() {
        stage.spawn(move |cx| async move {
            loop {
                cx.sleep(period).await;
                cx.with(|counters| counters[index] += 1);
            }
        });
    }
    stage.start(counters);
    stage
}

/// Times the frames alone: the checksum of 100,000 counters would be a good part of them.
fn play(counters: &mut [u32], mut frame: impl FnMut(&mut [u32])) -> Run {
    let run = timed(|| {
        (0..FRAMES).for_each(|_| frame(counters));
        0
    });
    Run { checksum: crate::digest(counters.iter().map(|&count| count.into())), ..run }
}

fn with_stage(periods: &[Duration]) -> Run {
    let mut counters = vec![0; periods.len()];
    let mut stage = stage(periods, &mut counters);
    play(&mut counters, |counters| stage.tick(FRAME, counters))
}

fn with_scan(periods: &[Duration]) -> Run {
    let nanos = |duration: &Duration| duration.as_nanos() as i64;
    let mut countdowns: Vec<(i64, i64)> = periods.iter().map(|it| (nanos(it), nanos(it))).collect();
    play(&mut vec![0; periods.len()], |counters| {
        let elapsed = nanos(&black_box(FRAME));
        for ((left, period), counter) in countdowns.iter_mut().zip(counters) {
            *left -= elapsed;
            while *left <= 0 {
                *left += *period;
                *counter += 1;
            }
        }
    })
}

pub fn compare() {
    let periods = periods(CROWD);
    support::compare(
        "crowd",
        (FRAMES, "frame"),
        &[("behaviors", &|| with_stage(&periods)), ("scan", &|| with_scan(&periods))],
    );
}

pub fn compare_sizes() {
    let periods = periods(10 * CROWD);
    let sizes = [
        ("1,000,000", 10 * CROWD),
        ("100,000", CROWD),
        ("10,000", CROWD / 10),
        ("1,000", CROWD / 100),
    ];
    let expected =
        sizes.map(|(name, size)| (name, &periods[..size], with_scan(&periods[..size]).checksum));
    for (title, play) in [("growth", with_stage as fn(&_) -> _), ("growth of the scan", with_scan)]
    {
        // The sizes do different work, so each is checked against its scan, and then counts as agreeing.
        let runs = expected.map(|(name, periods, checksum)| {
            let run = move || {
                let run = play(periods);
                assert_eq!(run.checksum, checksum);
                Run { checksum: 0, ..run }
            };
            (name, run)
        });
        let contenders = runs.each_ref().map(|(name, run)| (*name, run as &dyn Fn() -> Run));
        support::compare(title, (FRAMES, "frame"), &contenders);
    }
}
