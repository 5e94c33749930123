use std::time::Duration;

use super::flags::TaskFlags;
use super::time::{NEVER, Nanos};

/// What could move a behavior or a stage, for a host that sleeps while nothing can.
///
/// The answer holds until the next host call or wake. It is exact for this crate's waits and
/// combinators; under foreign combinators it may ask for more than is needed. A finished behavior
/// needs nothing.
///
/// # Examples
///
/// ```
/// # use {behaviors::prelude::*, std::time::Duration};
/// let limit = Duration::from_secs(3);
/// let mut prompt = Behavior::<char, (), _>::new(move |cx| cx.timeout(limit, cx.event('y')));
/// prompt.start(&mut ());
/// let needs = prompt.needs();
/// assert!(needs.events() && !needs.frames());
/// assert_eq!(needs.time_left(), Some(limit));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Needs {
    flags: TaskFlags,
    time_left: Option<Duration>,
}

impl Needs {
    pub(crate) fn new(flags: TaskFlags, woken: bool, deadline: Nanos, now: Nanos) -> Self {
        let due = if woken { TaskFlags::DUE } else { flags & TaskFlags::DUE };
        let time_left =
            (deadline != NEVER).then(|| Duration::from_nanos(deadline.saturating_sub(now)));
        Self { flags: (flags & TaskFlags::INPUTS) | due, time_left }
    }

    /// Whether something waits for an event. If not, `feed` would drop it.
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut key = Behavior::<char>::new(|cx| cx.event('a'));
    /// key.start(&mut ());
    /// assert!(key.needs().events());
    /// ```
    pub fn events(&self) -> bool {
        self.flags.contains(TaskFlags::EVENTS)
    }

    /// Whether something animates, and so wants a `tick` for each frame that the host draws.
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut next = Behavior::<(), (), _>::new(|cx| cx.frame());
    /// next.start(&mut ());
    /// assert!(next.needs().frames());
    /// ```
    pub fn frames(&self) -> bool {
        self.flags.contains(TaskFlags::FRAMES)
    }

    /// Whether something watches the world. If so, make any host call after changing it.
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut ready = Behavior::<(), bool>::new(|cx| cx.until(|ready| *ready));
    /// ready.start(&mut false);
    /// assert!(ready.needs().conditions());
    /// ```
    pub fn conditions(&self) -> bool {
        self.flags.contains(TaskFlags::CONDITIONS)
    }

    /// Whether a host call is due now: something has not started, or a foreign future woke it. On a
    /// stage also if a request is queued, or if one behavior has written to the world and another's
    /// condition has yet to look.
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut key = Behavior::<char>::new(|cx| cx.event('a'));
    /// assert!(key.needs().woken());
    /// key.start(&mut ());
    /// assert!(!key.needs().woken());
    /// ```
    pub fn woken(&self) -> bool {
        self.flags.contains(TaskFlags::DUE)
    }

    /// How much host time must be ticked to reach the next deadline, if there is one.
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut nap = Behavior::<()>::new(|cx| cx.sleep(Duration::from_secs(5)));
    /// nap.tick(Duration::from_secs(2), &mut ());
    /// assert_eq!(nap.needs().time_left(), Some(Duration::from_secs(3)));
    /// ```
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }
}

impl std::fmt::Debug for Needs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Needs")
            .field("events", &self.events())
            .field("frames", &self.frames())
            .field("conditions", &self.conditions())
            .field("woken", &self.woken())
            .field("time_left", &self.time_left)
            .finish()
    }
}
