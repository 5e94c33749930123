//! The entries of a journal. These types are part of the stored format of snapshots: add variants
//! at the end under a new minor version, and change nothing else without a migration.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::codec;
use super::place::Place;
use crate::state::{Kind, Nanos, Outcome};

/// Entries are numbered in the order of writing. In a snapshot, the number is the position.
pub(super) type Number = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Op {
    /// `argument` must match on replay. `state` is kept up to date while the part lives.
    Begin {
        kind: Kind,
        argument: u64,
        state: SmallVec<[u64; 2]>,
    },
    /// A wait ended, or a pausable body began.
    End {
        of: Number,
        in_first_poll: bool,
        outcome: Outcome,
    },
    Round {
        of: Number,
        in_first_poll: bool,
        carried: Vec<u8>,
    },
    /// A `with`, and where the world from before it is kept.
    With {
        world: usize,
    },
    Get {
        world: usize,
    },
    Read {
        value: Vec<u8>,
    },
    Now {
        time: Nanos,
    },
    /// A race ended. A borrowed loser is polled again later, and what it does then must come after.
    Won,
    /// A round whose state could not be stored, so that the rounds before it are kept.
    NextRound {
        of: Number,
        in_first_poll: bool,
    },
    /// Comes before a `Read` whose result is not whole, and gives a world to read it from again.
    ReadAgain {
        world: usize,
    },
    /// Comes last, if at all. Says of some `during`s, counted as they began, whether they are set.
    States {
        unusual: Vec<(u64, bool)>,
    },
    /// Stands for a `With` or a `Get` under `focus_saved`.
    Part {
        value: Vec<u8>,
    },
    /// Whether the part of a `focus` was still there.
    HasPart(bool),
    Update {
        value: Vec<u8>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedEntry {
    /// Any edit shifts it, so it never decides whether the code has changed.
    pub(crate) line: u32,
    /// The depth of the outermost pass that began between the entry before and this one.
    pub(crate) new_pass: Option<u32>,
    pub(crate) op: Op,
    #[serde(skip)]
    pub(crate) place: Place,
}

impl SavedEntry {
    pub(crate) fn is_of_format_1(&self) -> bool {
        match &self.op {
            Op::Read { value: bytes } | Op::Round { carried: bytes, .. } => !codec::is_named(bytes),
            Op::Begin { kind, .. } => *kind as u8 <= Kind::FastForwardOn as u8,
            Op::End { .. } | Op::With { .. } | Op::Get { .. } | Op::Now { .. } | Op::Won => true,
            _ => false,
        }
    }

    /// Whether the limit on entries applies to it.
    pub(crate) fn is_counted(&self) -> bool {
        !matches!(self.op, Op::States { .. })
    }
}

impl Op {
    pub(super) fn begin(kind: Kind, argument: u64) -> Self {
        Self::Begin { kind, argument, state: SmallVec::new() }
    }

    /// The `Begin` entry that this one belongs to.
    pub(super) fn owner(&mut self) -> Option<&mut Number> {
        match self {
            Self::End { of, .. } | Self::Round { of, .. } | Self::NextRound { of, .. } => Some(of),
            _ => None,
        }
    }

    pub(super) fn world(&mut self) -> Option<&mut usize> {
        match self {
            Self::With { world } | Self::Get { world } | Self::ReadAgain { world } => Some(world),
            _ => None,
        }
    }

    pub(super) fn event(&mut self) -> Option<&mut usize> {
        match self {
            Self::End { outcome: Outcome::Event(event), .. } => Some(event),
            _ => None,
        }
    }
}

/// Names the operation as the user wrote it.
impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Begin { kind, argument, .. } => match kind {
                Kind::Sleep => {
                    return write!(f, "a `sleep` of {:?}", Duration::from_nanos(argument));
                }
                Kind::Tween => {
                    return write!(f, "a `tween` of {:?}", Duration::from_nanos(argument));
                }
                Kind::Wait => "a `wait`",
                Kind::Event => "an `event`",
                Kind::EventIf => "an `event_if`",
                Kind::Each => "an `each`",
                Kind::Until => "an `until`",
                Kind::Frame => "a `frame`",
                Kind::EachFrame => "an `each_frame`",
                Kind::Never => "a `never`",
                Kind::Loop => "a loop",
                Kind::InterruptedBy => "an `interrupted_by`",
                Kind::PauseWhile => "a `pause_while`",
                Kind::TimeScale => "a `time_scale`",
                Kind::FastForwardOn => "a `fast_forward_on`",
                Kind::Focus => "a `focus`",
                Kind::Choice => "a `switch` or a `priority!`",
                Kind::Inbox => "an `inbox`",
                Kind::Next => "the `next` of an inbox",
                Kind::Holding => "a `holding`",
                Kind::LookEvery => "a `look_every`",
                Kind::Answer => "an `ask`",
            },
            Self::End { .. } => "the end of a wait",
            Self::Round { .. } | Self::NextRound { .. } => "a round of a loop",
            Self::States { .. } => "a list of states",
            Self::With { .. } => "a `with`",
            Self::Get { .. } => "a `get`",
            Self::Read { .. } | Self::ReadAgain { .. } => "a `read`",
            Self::Now { .. } => "a `now`",
            Self::Part { .. } | Self::HasPart(_) => "a use of the part of a `focus`",
            Self::Update { .. } => "an `update`",
            Self::Won => "the end of a race",
        })
    }
}
