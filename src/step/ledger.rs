//! The plain part of the record: what a step offers, and what its pending waits ask for.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, Sub};

use super::record::{current_id, exchange, ledger};
use super::{BehaviorId, NEVER, Nanos, Site};

macro_rules! flags {
    ($(#[$doc:meta])* $name:ident($bits_type:ty) { $($(#[$flag_doc:meta])* $flag:ident = $bits:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name($bits_type);

        impl $name {
            pub(crate) const NONE: Self = Self(0);
            $($(#[$flag_doc])* pub(crate) const $flag: Self = Self($bits);)*

            /// Whether any of `flags` is set.
            #[inline(always)]
            pub(crate) fn has(self, flags: Self) -> bool {
                self & flags != Self::NONE
            }
        }

        impl BitOr for $name {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitAnd for $name {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

flags! {
    /// What a step leaves for its driver. It is one byte because a wider read of a byte that was
    /// just written stalls the processor.
    Wants(u8) {
        EVENTS = 1;
        FRAMES = 1 << 1;
        CONDITIONS = 1 << 2;
        /// The three above, which waits ask for.
        INPUTS = 0b111;

        // Within a step only.

        /// The world was written after a pending condition had looked at it.
        STALE = 1 << 3;
        /// A wait was polled by a foreign combinator, which may not poll it again in this step.
        FOREIGN = 1 << 4;
        /// Stands for the conditions outside a part whose own are being watched.
        OUTER_CONDITIONS = 1 << 5;

        /// What waits under a foreign combinator asked for may have been withdrawn with a loser's.
        MUST_ASK_AGAIN = 1 << 7;

        // Between steps only.

        /// It needs a step whatever the input: it is new, woken or newly inspected.
        DUE = 1 << 3;
        /// It has an annex, so it may be woken or inspected.
        ANNEXED = 1 << 4;
        FINISHED = 1 << 5;

        /// The behavior has asked for its own cancellation.
        HALTED = 1 << 6;
    }
}

flags! {
    /// What the part being polled is shown.
    Mode(u8) {
        EVENT = 1;
        FRAME = 1 << 1;
        /// This poll only tells states to unset themselves. No wait may end.
        FREEZING = 1 << 2;
        INSPECTED = 1 << 3;
        RECORDED = 1 << 4;
        /// Always together with `RECORDED`.
        REPLAYING = 1 << 5;
        /// The callback in progress is one that a replay runs again.
        #[cfg(feature = "save")]
        REPEATED = 1 << 6;
    }
}

pub(super) struct Ledger {
    pub(super) wants: Cell<Wants>,
    pub(super) mode: Cell<Mode>,
    pub(super) fuel: Cell<u32>,
    pub(super) deadline: Cell<Nanos>,
    pub(super) now: Cell<Nanos>,
    pub(super) step: Cell<u64>,
    /// The write that last made the step `STALE`.
    pub(super) outdated_by: Cell<Option<Site>>,
    /// Counts all of the thread's writes, so it stays when the rest is swapped.
    writes: Cell<u64>,
}

impl Ledger {
    pub(super) const fn idle() -> Self {
        Self {
            wants: Cell::new(Wants::NONE),
            mode: Cell::new(Mode::NONE),
            fuel: Cell::new(0),
            deadline: Cell::new(NEVER),
            now: Cell::new(0),
            step: Cell::new(0),
            outdated_by: Cell::new(None),
            writes: Cell::new(0),
        }
    }

    pub(super) fn swap(&self, other: &Self) {
        exchange(&self.wants, &other.wants);
        exchange(&self.mode, &other.mode);
        exchange(&self.fuel, &other.fuel);
        exchange(&self.deadline, &other.deadline);
        exchange(&self.now, &other.now);
        exchange(&self.step, &other.step);
        exchange(&self.outdated_by, &other.outdated_by);
    }

    #[inline(always)]
    pub(super) fn begin_step(&self, step: u64, mode: Mode) {
        self.wants.set(Wants::NONE);
        self.mode.set(mode);
        self.deadline.set(NEVER);
        self.step.set(step);
    }

    #[inline(always)]
    pub(super) fn want(&self, wants: Wants) {
        self.wants.set(self.wants.get() | wants);
    }

    #[inline(always)]
    pub(super) fn want_deadline(&self, deadline: Nanos) {
        self.deadline.set(self.deadline.get().min(deadline));
    }

    #[inline(always)]
    pub(super) fn note_write(&self, site: Site) {
        self.writes.update(|count| count.wrapping_add(1));
        // Conditions that begin after the write see it anyway, and need no second look.
        if self.wants.get().has(Wants::CONDITIONS | Wants::OUTER_CONDITIONS) {
            self.want(Wants::STALE);
            self.outdated_by.set(Some(site));
        }
    }

    #[inline(always)]
    pub(super) fn shows_event(&self) -> bool {
        self.mode.get().has(Mode::EVENT)
    }

    /// Shows `mode` to what is polled next, or no input at all if the behavior has halted.
    #[inline(always)]
    pub(super) fn set_mode(&self, mode: Mode) {
        let has_halted = self.wants.get().has(Wants::HALTED);
        self.mode.set(if has_halted { mode - Mode::EVENT - Mode::FRAME } else { mode });
    }
}

/// The clock of the part being polled.
#[inline(always)]
pub(crate) fn now() -> Nanos {
    ledger(|ledger| ledger.now.get())
}

/// A number that changes whenever a behavior on this thread writes to its world.
#[inline(always)]
pub(crate) fn writes() -> u64 {
    ledger(|ledger| ledger.writes.get())
}

#[inline(always)]
pub(crate) fn is_freezing() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::FREEZING))
}

/// Whether a wait whose condition holds, or whose deadline has come, may end in this poll.
#[inline(always)]
pub(crate) fn may_end() -> bool {
    !is_freezing() && !ledger(|ledger| ledger.wants.get().has(Wants::HALTED))
}

/// If `id` is stepping, lets none of its waits end any more.
pub(crate) fn halt_if_stepping(id: BehaviorId) {
    if current_id() == Some(id) {
        ledger(|ledger| {
            ledger.want(Wants::HALTED);
            ledger.set_mode(ledger.mode.get());
        });
    }
}
