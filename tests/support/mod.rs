//! What the test binaries share: a world that keeps a log, and a host that returns it call by call.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

use behaviors::actor::Tokens;
use behaviors::prelude::*;

pub type Cx = behaviors::Cx<char, World>;

#[derive(Debug, Default)]
pub struct World {
    pub log: Vec<String>,
    pub flag: bool,
    pub other_flag: bool,
    pub speed: f64,
    pub bench: Tokens,
}

impl World {
    pub fn say(&mut self, word: impl ToString) {
        self.log.push(word.to_string());
    }

    /// What was said since the last time, with spaces between.
    pub fn heard(&mut self) -> String {
        std::mem::take(&mut self.log).join(" ")
    }

    pub fn is_flagged(&self) -> bool {
        self.flag
    }
}

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn say(cx: Cx, word: impl ToString) {
    cx.with(|world| world.say(word));
}

/// Says `word@t`, with the local clock in milliseconds.
pub fn say_when(cx: Cx, word: impl ToString) {
    say(cx, format!("{}@{}", word.to_string(), cx.now().as_millis()));
}

pub async fn on(cx: Cx, event: char, word: impl ToString) {
    cx.event(event).await;
    say(cx, word);
}

pub async fn after(cx: Cx, millis: u64, word: impl ToString) {
    cx.sleep(ms(millis)).await;
    say_when(cx, word);
}

/// Says `+name` when it is set and `-name` when it is unset.
pub fn state<F: IntoFuture>(
    cx: Cx,
    name: impl ToString,
    body: F,
) -> impl Future<Output = F::Output> {
    let (set, unset) = (format!("+{}", name.to_string()), format!("-{}", name.to_string()));
    cx.during(move |world| world.say(&set), move |world| world.say(&unset), body)
}

/// A state that only something outside it can end.
pub async fn stay(cx: Cx, name: impl ToString) {
    state(cx, name, never()).await;
}

/// A guard that says `~name`.
pub fn farewell(cx: Cx, name: impl ToString) -> impl Sized {
    cx.defer(move |world| world.say(format!("~{}", name.to_string())))
}

/// Hosts a behavior. Each call returns all that was said in it, then `done`, `done:value` or
/// `already-done` unless the behavior is still running.
pub struct Host<T = ()> {
    pub behavior: Behavior<char, World, T>,
    pub world: World,
}

impl<T: Debug> Host<T> {
    pub fn new<F>(make: impl FnOnce(Cx) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = T, IntoFuture: 'static>,
    {
        Self { behavior: Behavior::new(make), world: World { speed: 1.0, ..World::default() } }
    }

    pub fn start(&mut self) -> String {
        let status = self.behavior.start(&mut self.world);
        self.report(status)
    }

    pub fn feed(&mut self, event: char) -> String {
        let status = self.behavior.feed(&event, &mut self.world);
        self.report(status)
    }

    pub fn tick(&mut self, millis: u64) -> String {
        self.tick_for(ms(millis))
    }

    pub fn tick_for(&mut self, elapsed: Duration) -> String {
        let status = self.behavior.tick(elapsed, &mut self.world);
        self.report(status)
    }

    pub fn catch_up(&mut self, millis: u64) -> String {
        let status = self.behavior.catch_up(ms(millis), &mut self.world);
        self.report(status)
    }

    pub fn cancel(&mut self) -> String {
        self.behavior.cancel(&mut self.world);
        self.world.heard()
    }

    fn report(&mut self, status: Status<T>) -> String {
        match status {
            Status::Running => {}
            Status::Done(value) => {
                self.world.say(format!("done:{value:?}").trim_end_matches(":()"))
            }
            Status::AlreadyDone => self.world.say("already-done"),
        }
        self.world.heard()
    }
}

/// The message of the panic that `run` must end in.
#[track_caller]
pub fn panic_of<R>(run: impl FnOnce() -> R) -> String {
    let Err(panic) = catch_unwind(AssertUnwindSafe(run)) else { panic!("there was no panic") };
    match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().expect("the payload is text").to_string(),
    }
}

/// How a message names the line that lies `offset` lines from the caller's.
#[track_caller]
pub fn line_at(offset: i32) -> String {
    let here = std::panic::Location::caller();
    format!("{}:{}:", here.file(), here.line().strict_add_signed(offset))
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is missing from {message:?}");
    }
}

/// The seeds of a property test: `usual` many, or that percentage of it which
/// `BEHAVIORS_SEEDS_PERCENT` asks for.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let percent = std::env::var("BEHAVIORS_SEEDS_PERCENT")
        .map_or(100, |text| text.parse().expect("BEHAVIORS_SEEDS_PERCENT is a whole number"));
    0..(usual * percent).div_ceil(100).max(1)
}

/// A host's waker that counts its wakes.
#[derive(Default)]
pub struct Bell(AtomicUsize);

impl Bell {
    pub fn with_waker() -> (Arc<Self>, Waker) {
        let bell = Arc::new(Self::default());
        (Arc::clone(&bell), bell.into())
    }

    /// Whether it rang since the last time.
    pub fn rang(&self) -> bool {
        self.0.swap(0, Ordering::SeqCst) > 0
    }
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::SeqCst);
    }
}
