//! Awaits a result from a thread, under a host that sleeps whenever `needs()` allows.
//!
//! `cargo run --example background_task`

use std::sync::Arc;
use std::task::Wake;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use behaviors::prelude::*;
use futures::channel::oneshot::{self, Canceled, Receiver};

const REMINDER: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(30);

async fn await_answer(cx: Cx<(), Vec<String>>, answer: Receiver<usize>) {
    let reminders = forever(|| async {
        cx.sleep(REMINDER).await;
        cx.with(|log| log.push("still counting".to_owned()));
    });
    let outcome = match cx.timeout(PATIENCE, answer).meanwhile(reminders).await {
        Some(Ok(primes)) => format!("there are {primes} primes"),
        Some(Err(Canceled)) => "the worker died".to_owned(),
        None => "gave up".to_owned(),
    };
    cx.with(|log| log.push(outcome));
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Runs a behavior to its end. `sleep` waits for a wake or for its limit, and says how long it took.
fn host<W>(
    mut behavior: Behavior<(), W>,
    world: &mut W,
    mut sleep: impl FnMut(Option<Duration>, &mut W) -> Duration,
) {
    behavior.set_waker(Arc::new(Unpark(thread::current())).into());
    while !behavior.is_finished() {
        let needs = behavior.needs();
        let elapsed = if needs.woken() { Duration::ZERO } else { sleep(needs.time_left(), world) };
        // Unlike `tick`, this lets the time pass before the wake that ended it.
        behavior.catch_up(elapsed, world);
    }
}

fn count_primes(below: u32) -> Receiver<usize> {
    let (sender, answer) = oneshot::channel();
    let is_prime = |n: &u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    thread::spawn(move || sender.send((2..below).filter(is_prime).count()));
    answer
}

fn main() {
    let print = |log: &mut Vec<String>| log.drain(..).for_each(|line| println!("{line}"));
    let (answer, mut log) = (count_primes(1_000_000), Vec::new());
    let mut last = Instant::now();
    host(Behavior::new(|cx| await_answer(cx, answer)), &mut log, |limit, log| {
        print(log);
        match limit {
            Some(limit) => thread::park_timeout(limit),
            None => thread::park(),
        }
        let now = Instant::now();
        now - std::mem::replace(&mut last, now)
    });
    print(&mut log);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log_of(
        answer: Receiver<usize>,
        mut sleep: impl FnMut(Option<Duration>) -> Duration,
    ) -> Vec<String> {
        let mut log = Vec::new();
        host(Behavior::new(|cx| await_answer(cx, answer)), &mut log, |limit, _| sleep(limit));
        log
    }

    #[test]
    fn the_answer_from_a_thread_wakes_the_host() {
        let (sender, answer) = oneshot::channel();
        let mut sender = Some(sender);
        let log = log_of(answer, |_| {
            // Only once the behavior waits, so that nothing but its wake can end the park.
            if let Some(sender) = sender.take() {
                let primes = futures::executor::block_on(count_primes(100)).unwrap();
                thread::spawn(move || sender.send(primes));
            }
            thread::park();
            Duration::ZERO
        });
        assert_eq!(log, ["there are 25 primes"]);
    }

    #[test]
    fn the_host_sleeps_from_deadline_to_deadline_until_it_gives_up() {
        let (_silent, answer) = oneshot::channel();
        let mut naps = Vec::new();
        let log = log_of(answer, |limit| *naps.push_mut(limit.unwrap()));
        assert_eq!(naps, [REMINDER; 300]);
        assert_eq!(log[298..], ["still counting", "gave up"]);
    }

    #[test]
    fn a_worker_that_dies_is_reported() {
        let (sender, answer) = oneshot::channel();
        let mut sender = Some(sender);
        let log = log_of(answer, |_| {
            drop(sender.take().expect("one sleep is enough"));
            Duration::ZERO
        });
        assert_eq!(log, ["the worker died"]);
    }
}
