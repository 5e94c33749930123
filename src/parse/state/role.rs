//! Which alternatives start before their turn.
//!
//! If all did, at once, their number could double with each level of the input. So those deep
//! inside a rival start only in a *sweep*, and only so many of them. The parser sweeps at places
//! that do not depend on the cut, so what it retains does not either.

/// How many choices inside a rival start their own rivals at once.
const SHALLOW_CHOICES: u8 = 4;
/// How many deep rivals may run at a time.
const MOST_DEEP_RIVALS: usize = 256;

/// How much the part being polled matters so far.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// Every alternative written before it has ended. A backtracking parser would be here.
    Leader,
    /// It runs beside an earlier alternative of a choice at this `level` of nesting, and is this
    /// many `choices` inside that one.
    Rival { level: usize, choices: u8 },
}

impl Role {
    /// The role of an alternative that has `rank` unsettled ones before it, at this `level`.
    #[inline]
    pub(crate) fn of_alternative(self, rank: usize, level: usize) -> Self {
        match self {
            Self::Leader if rank == 0 => Self::Leader,
            Self::Leader => Self::Rival { level, choices: 0 },
            Self::Rival { level, choices } => {
                Self::Rival { level, choices: choices.saturating_add(1) }
            }
        }
    }

    /// Whether a choice at `here` is deep inside a rival.
    #[inline]
    pub(crate) fn is_deep(self, here: usize) -> bool {
        matches!(self, Self::Rival { level, choices } if here > level || choices >= SHALLOW_CHOICES)
    }
}

/// The rivals of deep choices in one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct DeepRivals {
    running: usize,
    may_start: usize,
    any_waits: bool,
}

impl DeepRivals {
    /// Says whether a deep choice may go on to its next alternative.
    #[inline]
    pub(crate) fn admit(&mut self, next: RivalStatus) -> bool {
        match next {
            RivalStatus::Ended => {}
            RivalStatus::Running => self.running += 1,
            RivalStatus::Unstarted if self.may_start > 0 => self.may_start -= 1,
            RivalStatus::Unstarted => {
                self.any_waits = true;
                return false;
            }
        }
        true
    }

    pub(crate) fn any_waits(self) -> bool {
        self.any_waits
    }

    /// The allowance for a sweep, after a step that has counted these.
    pub(crate) fn sweep(self) -> Self {
        Self { may_start: MOST_DEEP_RIVALS.saturating_sub(self.running), ..Self::default() }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum RivalStatus {
    Unstarted,
    Running,
    Ended,
}
