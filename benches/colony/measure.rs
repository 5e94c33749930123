//! Like `support::compare`, but it takes the best turn by the thread's own processor time, which
//! other programs disturb less, and it allows for contenders that cannot agree exactly.

use std::time::Duration;

use cpu_time::ThreadTime;

const TURNS: usize = 7;

pub struct Run {
    time: Duration,
    /// How much got done.
    output: u64,
}

/// Times `work`, which returns its output. Set up before calling this.
#[inline(never)]
pub fn timed(work: impl FnOnce() -> u64) -> Run {
    let start = ThreadTime::now();
    let output = std::hint::black_box(work());
    Run { time: start.elapsed(), output }
}

/// A name, by how many percent its output may differ from the first one's, and a run.
pub type Contender<'a> = (&'a str, u64, &'a dyn Fn() -> Run);

/// Prints each contender's best time for one of `units`, and the first one's time over it.
pub fn compare(title: &str, (units, unit): (u32, &str), contenders: &[Contender<'_>]) {
    if let Some(only) = only() {
        for (name, _, run) in contenders.iter().filter(|it| it.0 == only) {
            println!("{title}: {name} took {:?} per {unit}, for {units} units", run().time / units);
        }
        return;
    }
    let turn = |_| contenders.iter().map(|(.., run)| run()).collect();
    let turns: Vec<Vec<Run>> = (0..TURNS).map(turn).collect();
    let best = |index: usize| {
        let times = turns.iter().map(|turn| turn[index].time.as_nanos() as f64);
        times.fold(f64::INFINITY, f64::min) / f64::from(units)
    };
    println!("\n{title}: ns per {unit}, the first row's time over each, and the output");
    for (index, (name, percent, _)) in contenders.iter().enumerate() {
        let (output, expected) = (turns[0][index].output, turns[0][0].output);
        println!("  {name:<16}{:>12.1}{:>9.2}×{output:>14}", best(index), best(0) / best(index));
        let agrees = output.abs_diff(expected) * 100 <= expected * percent;
        assert!(expected > 0 && agrees, "{title}: {name} disagrees");
    }
}

/// The one contender that is to run once, for a profiler.
pub fn only() -> Option<String> {
    std::env::args().find_map(|arg| arg.strip_prefix("--only=").map(str::to_owned))
}
