//! Each set is read and written whole, because a wider read of what was just written stalls.

use bitflags::bitflags;

bitflags! {
    /// The inputs that pending waits ask for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Wants: u8 {
        const EVENTS = 1;
        const FRAMES = 1 << 1;
        const CONDITIONS = 1 << 2;
        /// For conditions that only a `look_every` or a `look_on` looks at, and for what a bell ends.
        const SIGNALS = 1 << 3;
        /// Stands for the conditions outside a part whose asks are collected apart.
        const CONDITIONS_OUTSIDE = 1 << 4;
    }

    /// What the part being polled is shown, and who is watching.
    #[derive(Clone, Copy)]
    pub(crate) struct Mode: u32 {
        const EVENT = 1;
        const FRAME = 1 << 1;
        const INPUT = Self::EVENT.bits() | Self::FRAME.bits() | Self::KEYED.bits() | Self::SIGNAL.bits();
        /// This poll only tells states to unset themselves. No wait may end.
        const FREEZING = 1 << 2;
        const INSPECTED = 1 << 3;
        const RECORDED = 1 << 4;
        /// Always together with `RECORDED`.
        const REPLAYING = 1 << 5;
        /// The callback in progress is one that a replay runs again.
        const REPEATED = 1 << 6;
        /// The journal is looking for parts that run side by side outside a fork of ours.
        const SURVEYED = 1 << 7;
        /// The journal must hear of foreign futures, which only the lent waker tells it.
        const NEEDS_LENT_WAKER = 1 << 8;
        /// Pending futures are being cancelled.
        const CANCELLING = 1 << 9;
        /// The behavior is a member of the stage that is in a host call.
        const STAGED = 1 << 10;
        /// There is an event, which only a `listen_on` with the signal's key shows.
        const KEYED = 1 << 11;
        /// The stage has a touch, a ring or an audit.
        const SIGNAL = 1 << 12;
        /// The part is inside a `look_every` or a `look_on`.
        const QUIET = 1 << 13;
        /// Its conditions are looked at all the same.
        const LOOKING = 1 << 14;
        /// Its conditions are looked at only to report those that have changed.
        const AUDITED = 1 << 15;
        /// An inbox around the part holds something, so a wait for events may end without one.
        const HAS_MAIL = 1 << 16;
        /// A foreign future may be ready, whatever the input.
        const HAS_EXTRAS = 1 << 17;
        /// The behavior keeps progress, and its keeper is lent.
        const KEEPING = 1 << 18;
        /// Checkpoints that begin now may claim what a save has stored inside rounds.
        const LOADING = 1 << 19;
        /// Always together with `FREEZING`: the world is a copy, and nothing may change but that.
        const SAVING = 1 << 20;
        /// `find_repeats` is listening.
        const TRACED = 1 << 21;
        /// This is not the first pass of its step.
        const SETTLING = 1 << 22;
        /// It is the first pass of a load, before which not all states are set again.
        const UNSETTLED_LOAD = 1 << 23;
        /// A wide fork around the part is learning which keys concern it, so no poll may be skipped.
        const NOTING_KEYS = 1 << 24;
    }

    /// What has happened in a pass that keeps it from simply ending. Empty between steps.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Alerts: u8 {
        /// The world was written after a pending condition had looked at it.
        const STALE = 1;
        /// Some of our waits are under foreign combinators, which poll only what was woken.
        const FOREIGN = 1 << 1;
        /// What those waits asked for may have been withdrawn along with a loser's asks.
        const WITHDRAWN = 1 << 2;
        /// The behavior has asked for its own cancellation.
        const HALTED = 1 << 3;
        /// An exit action's panic is being held back.
        const EXIT_PANICKED = 1 << 4;
        /// The part of a `focus` around this poll is gone.
        const PART_IS_GONE = 1 << 5;
        const NO_WAIT_ENDS = Self::HALTED.bits() | Self::PART_IS_GONE.bits();
    }

    /// What a driver must know of a task between steps.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct TaskFlags: u8 {
        const EVENTS = Wants::EVENTS.bits();
        const FRAMES = Wants::FRAMES.bits();
        const CONDITIONS = Wants::CONDITIONS.bits();
        const INPUTS = Self::EVENTS.bits() | Self::FRAMES.bits() | Self::CONDITIONS.bits();
        const SIGNALS = Wants::SIGNALS.bits();
        /// It needs a step whatever the input: it is new, woken or newly inspected.
        const DUE = 1 << 4;
        /// So it may be woken or inspected.
        const HAS_EXTRAS = 1 << 5;
        /// It waits for its stage to cancel it.
        const HALTED = 1 << 6;
        const FINISHED = 1 << 7;
    }
}

impl From<Wants> for TaskFlags {
    #[inline]
    fn from(wants: Wants) -> Self {
        Self::from_bits_retain(wants.bits())
    }
}
