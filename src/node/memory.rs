//! What waits remember of inputs and of time.

use std::task::Waker;
use std::time::Duration;

use super::clock::{carry_deadline_over, carry_over};
use crate::raw::pass;
use crate::state::{ClockId, Memory, Mode, NEVER, Nanos, Site, nanos};
use crate::step;

impl Memory for () {}

/// The pass in which a wait was last polled.
pub(super) struct Stamp(u64);

impl Stamp {
    /// Later than any pass, so that the first poll sees no input.
    pub(super) const NOT_BEGUN: Self = Self(u64::MAX);

    /// Whether this pass has such an input, and the wait began before it and has yet to see it.
    #[inline]
    pub(super) fn brings(&mut self, input: Mode, site: &Site) -> bool {
        let number = pass(|pass| pass.number.get());
        if std::mem::replace(&mut self.0, number) < number {
            return step::mode().contains(input);
        }
        // Only these polls can come again and again.
        step::count_poll(site);
        false
    }
}

impl Memory for Stamp {
    const COUNTS_ITS_POLLS: bool = true;

    fn resume(&mut self, _: Nanos, _: ClockId) {
        self.0 = 0;
    }
}

/// A deadline that is fixed when its wait begins.
pub(crate) struct Timer {
    /// The duration until then, and the deadline afterwards.
    time: Nanos,
    clock: ClockId,
}

impl Timer {
    #[inline]
    pub(crate) fn new(duration: Duration) -> Self {
        Self { time: nanos(duration), clock: ClockId::NONE }
    }

    /// Before its first poll: takes off time that has passed in an earlier run.
    #[cfg(feature = "save")]
    pub(crate) fn shorten(&mut self, by: Nanos) {
        if self.time != NEVER {
            self.time = self.time.saturating_sub(by);
        }
    }

    /// The deadline, or `None` if it has come and the wait may end.
    #[inline]
    pub(crate) fn pending(&mut self, site: &Site, waker: &Waker) -> Option<Nanos> {
        if self.clock != step::clock() {
            self.meet_clock(site, waker);
        }
        if step::now() < self.time || !step::may_end() {
            return Some(self.time);
        }
        // It stays over on any clock.
        self.time = 0;
        None
    }

    #[inline]
    fn meet_clock(&mut self, site: &Site, waker: &Waker) {
        if self.clock == ClockId::NONE {
            if self.time == 0 {
                step::spend(site);
            }
            (self.time, self.clock) = (step::now().saturating_add(self.time), step::clock());
        } else {
            carry_deadline_over(&mut self.clock, self.time, site, waker);
        }
    }
}

impl Memory for Timer {
    fn length(&self) -> Nanos {
        self.time
    }

    fn time(&self) -> Option<(Nanos, ClockId)> {
        Some((self.time, self.clock))
    }

    fn resume(&mut self, deadline: Nanos, clock: ClockId) {
        (self.time, self.clock) = (deadline, clock);
    }
}

/// When a wait began, or last took a frame.
pub(crate) struct Frames {
    stamp: Stamp,
    since: Nanos,
    clock: ClockId,
}

impl Frames {
    pub(crate) const NEW: Self = Self { stamp: Stamp::NOT_BEGUN, since: 0, clock: ClockId::NONE };

    /// The time since then, if this pass brings a new frame.
    #[inline]
    pub(crate) fn take(&mut self, site: &Site) -> Option<Duration> {
        if self.clock != step::clock()
            && (self.clock == ClockId::NONE || !carry_over(&mut self.clock))
        {
            (self.since, self.clock) = (step::now(), step::clock());
        }
        self.stamp.brings(Mode::FRAME, site).then(|| {
            let since = std::mem::replace(&mut self.since, step::now());
            Duration::from_nanos(step::now().saturating_sub(since))
        })
    }
}

impl Memory for Frames {
    const COUNTS_ITS_POLLS: bool = true;

    fn time(&self) -> Option<(Nanos, ClockId)> {
        Some((self.since, self.clock))
    }

    fn resume(&mut self, since: Nanos, clock: ClockId) {
        *self = Self { stamp: Stamp(0), since, clock };
    }
}

/// A stretch of time with frames in it.
pub(crate) struct Span {
    start: Frames,
    length: Nanos,
    deadline: Nanos,
}

impl Span {
    #[inline]
    pub(crate) fn new(duration: Duration) -> Self {
        Self { start: Frames::NEW, length: nanos(duration), deadline: NEVER }
    }

    /// Call this at the top of every poll. Returns whether the span begins in it.
    #[inline]
    pub(crate) fn begins(&mut self, site: &Site, waker: &Waker) -> bool {
        let Frames { since, clock, .. } = &mut self.start;
        if *clock == step::clock() {
            return false;
        }
        let begins = *clock == ClockId::NONE;
        if begins {
            (*since, *clock) = (step::now(), step::clock());
            self.deadline = since.saturating_add(self.length);
            if self.length == 0 {
                step::spend(site);
            }
        } else {
            carry_deadline_over(clock, self.deadline, site, waker);
        }
        begins
    }

    #[inline]
    pub(crate) fn deadline(&self) -> Nanos {
        self.deadline
    }

    #[inline]
    pub(crate) fn ends(&self, site: &Site) -> bool {
        let ends = step::now() >= self.deadline && step::may_end();
        if ends {
            step::count_poll(site);
        }
        ends
    }

    /// The share of it that has passed, if this pass brings a new frame.
    #[inline]
    pub(crate) fn take_frame(&mut self, site: &Site) -> Option<f64> {
        let passed = || step::now().saturating_sub(self.start.since);
        self.start.stamp.brings(Mode::FRAME, site).then(|| passed() as f64 / self.length as f64)
    }
}

impl Memory for Span {
    const COUNTS_ITS_POLLS: bool = true;

    fn length(&self) -> Nanos {
        self.length
    }

    fn time(&self) -> Option<(Nanos, ClockId)> {
        self.start.time()
    }

    fn resume(&mut self, start: Nanos, clock: ClockId) {
        self.start.resume(start, clock);
        self.deadline = start.saturating_add(self.length);
    }
}
