//! The history of named states.

use std::fmt;
use std::time::Duration;

use super::probe::{Log, Probe};
use super::text::one_line;
use super::{Change, Transitions, timeline};
use crate::state::Nanos;

/// A copy of the latest changes of a behavior's [`named`](crate::BehaviorExt::named) states.
///
/// `Display` prints one entry a line.
///
/// # Examples
///
/// ```
/// # use {behaviors::prelude::*, std::time::Duration};
/// let mut nap = Behavior::<()>::new(|cx| cx.sleep(Duration::from_secs(2)).named("nap"));
/// nap.inspect(256);
/// nap.tick(Duration::from_secs(5), &mut ());
/// assert_eq!(nap.trace().unwrap().to_string(), "    0.000 s  enter   nap\n    2.000 s  leave   nap\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    log: Log,
    until: Nanos,
}

/// One change in a [`Trace`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{inspect::Change, prelude::*}, std::time::Duration};
/// let mut idle = Behavior::<(), (), _>::new(|_| never().named("idle"));
/// idle.inspect(256);
/// idle.start(&mut ());
/// let trace = idle.trace().unwrap();
/// let entry = trace.entries().next().unwrap();
/// assert_eq!((entry.at, entry.change, entry.name), (Duration::ZERO, Change::Entered, "idle"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The time on the behavior's own clock, which no part of it can stop or scale.
    pub at: Duration,
    /// What happened.
    pub change: Change,
    /// The state that it happened to.
    pub name: &'a str,
}

impl Trace {
    pub(crate) fn new(probe: &Probe, now: Nanos) -> Self {
        Self { log: probe.log.clone(), until: now }
    }

    pub(crate) fn up_to_last_step(probe: &Probe) -> Self {
        Self::new(probe, probe.stepped_at)
    }

    /// The changes that are still kept, oldest first.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut brief = Behavior::<()>::new(|_| async {}.named("inner").named("outer"));
    /// brief.inspect(256);
    /// brief.start(&mut ());
    /// let trace = brief.trace().unwrap();
    /// assert!(trace.entries().map(|it| it.name).eq(["outer", "inner", "inner", "outer"]));
    /// ```
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_>> + ExactSizeIterator {
        self.log.entries.iter().map(|entry| Entry {
            at: Duration::from_nanos(entry.at),
            change: entry.change,
            name: &entry.state.name,
        })
    }

    /// How many older changes no longer fitted.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut brief = Behavior::<()>::new(|_| async {}.named("brief"));
    /// brief.inspect(1);
    /// brief.start(&mut ());
    /// assert_eq!(brief.trace().unwrap().dropped(), 1);
    /// ```
    pub fn dropped(&self) -> u64 {
        self.log.dropped
    }

    /// Draws the states against time as an SVG document, with a lane for each parallel branch.
    /// Inner states and handlers lie below the states around them, and frozen time is hatched.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut idle = Behavior::<(), (), _>::new(|_| never().named("<idle>"));
    /// idle.inspect(256);
    /// idle.start(&mut ());
    /// assert!(idle.trace().unwrap().timeline_svg().contains("&lt;idle&gt;"));
    /// ```
    pub fn timeline_svg(&self) -> String {
        timeline::Timeline::new(&self.log, self.until).to_string()
    }

    /// Which state followed which, and how often.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut idle = Behavior::<(), (), _>::new(|_| never().named("idle"));
    /// idle.inspect(256);
    /// idle.start(&mut ());
    /// assert_eq!(idle.trace().unwrap().transitions().rows[0].to, "idle");
    /// ```
    pub fn transitions(&self) -> Transitions {
        Transitions::new(&self.log)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry { at, change, name } in self.entries() {
            let verb = match change {
                Change::Entered => "enter",
                Change::Left => "leave",
                Change::Froze => "freeze",
                Change::Resumed => "resume",
            };
            writeln!(f, "{:9.3} s  {verb:6}  {}", at.as_secs_f64(), one_line(name))?;
        }
        Ok(())
    }
}
