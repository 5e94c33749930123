//! The plain part of the record: what a step offers, and what its pending waits ask for.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, Sub};

use super::record::{current_id, ledger};
use super::{BehaviorId, NEVER, Nanos, Site};

macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$flag_doc:meta])* $flag:ident = $bits:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name(u16);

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
    /// What a step leaves for its driver.
    Wants {
        EVENTS = 1;
        FRAMES = 1 << 1;
        CONDITIONS = 1 << 2;
        /// The three above, which waits ask for.
        INPUTS = 0b111;
        WROTE = 1 << 3;
        /// The world was written after a pending condition had looked at it.
        STALE = 1 << 4;
        /// A wait was polled by a foreign combinator, which may not poll it again in this step.
        FOREIGN = 1 << 5;
        /// The behavior has asked for its own cancellation.
        HALTED = 1 << 6;
        /// It needs a step whatever the input: it is new, woken or newly inspected.
        DUE = 1 << 7;
        /// It has an annex, so it may be woken or inspected.
        ANNEXED = 1 << 8;
        FINISHED = 1 << 9;
    }
}

flags! {
    /// What the part being polled is shown.
    Mode {
        EVENT = 1;
        FRAME = 1 << 1;
        /// This poll only tells states to unset themselves. No wait may end.
        FREEZING = 1 << 2;
        INSPECTED = 1 << 3;
    }
}

#[repr(C)] // Keeps the three small fields together, so that one store resets them.
pub(super) struct Ledger {
    pub(super) wants: Cell<Wants>,
    pub(super) mode: Cell<Mode>,
    pub(super) spent: Cell<u32>,
    pub(super) deadline: Cell<Nanos>,
    pub(super) now: Cell<Nanos>,
    pub(super) step: Cell<u64>,
    pub(super) last_write: Cell<Option<Site>>,
}

impl Ledger {
    pub(super) const fn idle() -> Self {
        Self {
            wants: Cell::new(Wants::NONE),
            mode: Cell::new(Mode::NONE),
            spent: Cell::new(0),
            deadline: Cell::new(NEVER),
            now: Cell::new(0),
            step: Cell::new(0),
            last_write: Cell::new(None),
        }
    }

    pub(super) fn swap(&self, other: &Self) {
        self.wants.swap(&other.wants);
        self.mode.swap(&other.mode);
        self.spent.swap(&other.spent);
        self.deadline.swap(&other.deadline);
        self.now.swap(&other.now);
        self.step.swap(&other.step);
        self.last_write.swap(&other.last_write);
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
        // Conditions that begin after the write see it anyway, and need no second look.
        let outdates = self.wants.get().has(Wants::CONDITIONS);
        self.want(Wants::WROTE | if outdates { Wants::STALE } else { Wants::NONE });
        self.last_write.set(Some(site));
    }

    #[inline(always)]
    pub(super) fn shows_event(&self) -> bool {
        self.mode.get().has(Mode::EVENT)
    }
}

/// The clock of the part being polled.
#[inline(always)]
pub(crate) fn now() -> Nanos {
    ledger(|ledger| ledger.now.get())
}

#[inline(always)]
pub(crate) fn is_freezing() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::FREEZING))
}

/// Makes the step in progress the last one, if it is a step of `id`.
pub(crate) fn halt_if_stepping(id: BehaviorId) {
    if current_id() == Some(id) {
        ledger(|ledger| ledger.want(Wants::HALTED));
    }
}
