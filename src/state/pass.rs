//! What one poll of a behavior offers its waits, and what they ask of it.

use std::cell::Cell;
use std::panic::Location;

use super::clock::ClockId;
use super::flags::{Alerts, Mode, Wants};
use super::id::Site;
use super::time::{NEVER, Nanos};

/// How often a behavior may go on without new input, for each event, deadline or frame.
pub(crate) const BUDGET: u32 = 1_000_000;

/// What a pending part needs before it can go on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Asks {
    pub(crate) wants: Wants,
    pub(crate) deadline: Nanos,
}

impl Asks {
    pub(crate) const NOTHING: Self = Self { wants: Wants::empty(), deadline: NEVER };
    pub(crate) const EVENTS: Self = Self { wants: Wants::EVENTS, deadline: NEVER };
    pub(crate) const FRAMES: Self = Self { wants: Wants::FRAMES, deadline: NEVER };
    pub(crate) const LOOKS: Self = Self { wants: Wants::CONDITIONS, deadline: NEVER };
    pub(crate) const SIGNALS: Self = Self { wants: Wants::SIGNALS, deadline: NEVER };

    #[inline]
    pub(crate) fn deadline(deadline: Nanos) -> Self {
        Self { deadline, ..Self::NOTHING }
    }

    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { wants: self.wants | other.wants, deadline: self.deadline.min(other.deadline) }
    }
}

pub(crate) struct Pass {
    /// Counts the behavior's passes.
    pub(crate) number: Cell<u64>,
    pub(crate) mode: Cell<Mode>,
    pub(crate) now: Cell<Nanos>,
    pub(crate) clock: Cell<ClockId>,
    pub(crate) wants: Cell<Wants>,
    pub(crate) deadline: Cell<Nanos>,
    pub(crate) alerts: Cell<Alerts>,
    /// The address of the driver's `Context`. A wait that is polled with another goes the slow way,
    /// and so 0 sends all of them there.
    pub(crate) plain_context: Cell<usize>,
    /// What is left of the [`BUDGET`].
    pub(crate) fuel: Cell<u32>,
    pub(crate) polls_until_audit: Cell<u32>,
    /// The write that last raised [`Alerts::STALE`].
    pub(crate) outdated_by: Cell<Site>,
    /// Whether the lent waker was cloned or woken since the journal last asked.
    pub(crate) waker_was_used: Cell<bool>,
    /// The scopes of the checkpoint and of the round around the part being polled.
    pub(crate) checkpoint: Cell<u64>,
    pub(crate) round: Cell<u64>,
    /// Counts what has ended a wait at once only because it had come earlier.
    pub(crate) takings: Cell<u32>,
    /// Counts all of the thread's writes, so it stays when the rest is swapped.
    pub(crate) writes: Cell<u64>,
}

impl Pass {
    pub(crate) const POLLS_BETWEEN_AUDITS: u32 = 1 << 16;

    pub(crate) const fn idle() -> Self {
        Self {
            number: Cell::new(0),
            mode: Cell::new(Mode::empty()),
            now: Cell::new(0),
            clock: Cell::new(ClockId::HOST),
            wants: Cell::new(Wants::empty()),
            deadline: Cell::new(NEVER),
            alerts: Cell::new(Alerts::empty()),
            plain_context: Cell::new(0),
            fuel: Cell::new(0),
            polls_until_audit: Cell::new(Self::POLLS_BETWEEN_AUDITS),
            outdated_by: Cell::new(Location::caller()),
            waker_was_used: Cell::new(false),
            checkpoint: Cell::new(0),
            round: Cell::new(0),
            takings: Cell::new(0),
            writes: Cell::new(0),
        }
    }

    pub(crate) fn swap(&self, other: &Self) {
        self.number.swap(&other.number);
        self.mode.swap(&other.mode);
        self.now.swap(&other.now);
        self.clock.swap(&other.clock);
        self.wants.swap(&other.wants);
        self.deadline.swap(&other.deadline);
        self.alerts.swap(&other.alerts);
        self.plain_context.swap(&other.plain_context);
        self.fuel.swap(&other.fuel);
        self.polls_until_audit.swap(&other.polls_until_audit);
        self.outdated_by.swap(&other.outdated_by);
        self.waker_was_used.swap(&other.waker_was_used);
        self.checkpoint.swap(&other.checkpoint);
        self.round.swap(&other.round);
    }

    #[inline]
    pub(crate) fn begin(&self, number: u64, mode: Mode) {
        self.number.set(number);
        self.mode.set(mode);
        self.alerts.set(Alerts::empty());
        self.set_asks(Asks::NOTHING);
    }

    /// What the waits polled so far have asked for.
    #[inline]
    pub(crate) fn asks(&self) -> Asks {
        Asks { wants: self.wants.get(), deadline: self.deadline.get() }
    }

    #[inline]
    pub(crate) fn set_asks(&self, asks: Asks) {
        self.wants.set(asks.wants);
        self.deadline.set(asks.deadline);
    }

    #[inline]
    pub(crate) fn ask(&self, asks: Asks) {
        self.wants.update(|wants| wants | asks.wants);
        if asks.deadline < self.deadline.get() {
            self.deadline.set(asks.deadline);
        }
    }

    #[inline]
    pub(crate) fn has_conditions(&self) -> bool {
        self.wants.get().intersects(Wants::CONDITIONS | Wants::CONDITIONS_OUTSIDE)
    }

    #[inline]
    pub(crate) fn alert(&self, alerts: Alerts) {
        self.alerts.update(|raised| raised | alerts);
    }

    /// Lowers `alerts`, and returns those of them that were raised.
    #[inline]
    pub(crate) fn take_alerts(&self, alerts: Alerts) -> Alerts {
        self.alerts.replace(self.alerts.get() - alerts) & alerts
    }

    #[inline]
    pub(crate) fn note_write(&self, site: Site) {
        self.writes.update(|count| count.wrapping_add(1));
        // Conditions that begin after the write see it anyway, and need no second look.
        if self.has_conditions() {
            self.alert(Alerts::STALE);
            self.outdated_by.set(site);
        }
    }

    /// Takes the input and the freeze from `shown`. A behavior that has halted sees no input.
    #[inline]
    pub(crate) fn show(&self, shown: Mode) {
        let has_halted = self.alerts.get().intersects(Alerts::NO_WAIT_ENDS);
        let view = if has_halted { Mode::FREEZING } else { Mode::INPUT | Mode::FREEZING };
        self.mode.update(|mode| (mode - Mode::INPUT - Mode::FREEZING) | (shown & view));
    }
}
