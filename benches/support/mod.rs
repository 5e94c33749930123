//! Times contenders in turns, checks that they agree, and prints ratios of medians.
//!
//! A benchmark's arguments select workloads by name. With `--only=NAME`, that one contender runs
//! once, which suits a profiler.

use std::time::{Duration, Instant};

const TURNS: usize = 9;

/// One timed run, and a digest of the work that it did.
pub struct Run {
    pub time: Duration,
    pub checksum: u64,
}

/// Times `work`, which returns its checksum. Set up before calling this.
#[inline(never)]
pub fn timed(work: impl FnOnce() -> u64) -> Run {
    let start = Instant::now();
    let checksum = std::hint::black_box(work());
    Run { time: start.elapsed(), checksum }
}

pub type Contender<'a> = (&'a str, &'a dyn Fn() -> Run);

/// Whether the command line names this workload, or names none.
pub fn is_selected(workload: &str) -> bool {
    let mut names = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).peekable();
    names.peek().is_none() || names.any(|name| workload.contains(&name))
}

/// Prints each contender's median time for one of `units`, and the first one's time over it.
pub fn compare(title: &str, (units, unit): (usize, &str), contenders: &[Contender<'_>]) {
    let only = std::env::args().find_map(|arg| arg.strip_prefix("--only=").map(str::to_owned));
    if let Some(only) = only {
        for (name, run) in contenders.iter().filter(|(name, _)| *name == only) {
            let each = run().time.as_nanos() as f64 / units as f64;
            println!("{title}: {name} took {each:.2} ns per {unit}");
        }
        return;
    }
    let mut times = vec![Vec::new(); contenders.len()];
    let mut expected = None;
    for _ in 0..TURNS {
        for ((name, run), times) in contenders.iter().zip(&mut times) {
            let Run { time, checksum } = run();
            assert_eq!(checksum, *expected.get_or_insert(checksum), "{title}: {name} disagrees");
            times.push(time);
        }
    }
    let median = |times: &mut Vec<Duration>| {
        times.sort();
        times[TURNS / 2].as_nanos() as f64 / units as f64
    };
    let medians: Vec<f64> = times.iter_mut().map(median).collect();
    println!("\n{title}: ns per {unit}, and the first row's time over each");
    for ((name, _), median) in contenders.iter().zip(&medians) {
        println!("  {name:<34}{median:>12.2}{:>9.2}×", medians[0] / median);
    }
}
