//! What parts of a behavior tell a journal. Snapshots store the enums by position, so new variants
//! go last.

#![cfg_attr(not(feature = "save"), allow(dead_code))]

use super::clock::ClockId;
use super::time::Nanos;

/// What can begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Kind {
    Wait,
    Event,
    EventIf,
    Each,
    Until,
    Sleep,
    Frame,
    EachFrame,
    Tween,
    Never,
    Loop,
    InterruptedBy,
    PauseWhile,
    TimeScale,
    FastForwardOn,
    Focus,
    Choice,
    Inbox,
    Next,
    Holding,
    LookEvery,
    Answer,
}

/// What ended a wait.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Outcome {
    Nothing,
    /// Where the event is kept.
    Event(usize),
    Elapsed(Nanos),
}

/// What a wait remembers from one poll to the next.
pub(crate) trait Memory {
    /// Whether it sees to the guard against loops itself.
    const COUNTS_ITS_POLLS: bool = false;

    /// How long it is to last. Asked before its first poll.
    fn length(&self) -> Nanos {
        0
    }

    /// The time that it has read, and from which clock.
    fn time(&self) -> Option<(Nanos, ClockId)> {
        None
    }

    /// Makes it the memory of a wait that has begun.
    fn resume(&mut self, _time: Nanos, _: ClockId) {}
}

/// How the state that a loop carries is stored.
pub(crate) trait Carry<S> {
    /// Whether it may be, so that a round can be begun without those before it.
    const IS_STORED: bool;

    /// `None` if this state would not come back whole.
    fn encode(state: &S) -> Result<Option<Vec<u8>>, String>;

    /// Returns whether `bytes` made sense.
    fn decode(bytes: &[u8], state: &mut S) -> bool;
}

/// Stores nothing, which is enough for a state of no size.
pub(crate) struct Unstored;

impl<S> Carry<S> for Unstored {
    const IS_STORED: bool = size_of::<S>() == 0;

    fn encode(_: &S) -> Result<Option<Vec<u8>>, String> {
        Ok(Some(Vec::new()))
    }

    fn decode(bytes: &[u8], _: &mut S) -> bool {
        bytes.is_empty()
    }
}
