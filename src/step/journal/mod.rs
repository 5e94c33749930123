//! What a recorded behavior writes down, and how that is played back into a fresh future.
//!
//! Every wait, loop and world access calls one of the hooks here. Without the `save` feature they
//! are empty and their types have no size.
//!
//! A replay polls the future until the entries run out, and these rules keep it on the path that the
//! original took:
//!
//! 1. What cannot wait (a first poll, a world access, the end of a race) must match the entry at the head.
//! 2. What can wait (the end of a wait, a loop's round, the start of a pausable body) does so until
//!    its entry is at the head. No condition is evaluated and no clock is read.
//! 3. Such an entry is not taken in an earlier poll than it was written in: it knows whether that was
//!    its part's first, and which pass had begun since the entry before. Otherwise a wait could end
//!    ahead of code that leaves no entry.
//! 4. Clocks are not recomputed: each part keeps its latest state in its `Begin` entry.
//! 5. A replay records what it takes, so the copy can be saved in its turn.

#[cfg(feature = "save")]
mod access;
#[cfg(feature = "save")]
mod book;
#[cfg(feature = "save")]
mod codec;
#[cfg(feature = "save")]
mod entry;
#[cfg(feature = "save")]
mod lending;
#[cfg(feature = "save")]
mod loops;
#[cfg(not(feature = "save"))]
mod off;
#[cfg(feature = "save")]
mod pass;
#[cfg(feature = "save")]
mod replay;
#[cfg(feature = "save")]
mod shelf;
#[cfg(feature = "save")]
mod ticket;

use std::task::{Context, Poll};

#[cfg(not(feature = "save"))]
pub(crate) use off::*;
#[cfg(feature = "save")]
pub(crate) use {
    access::{get, is_journalled, note_win, now, query, with},
    book::Unsavable,
    codec::Serialized,
    entry::{Outcome, SavedEntry},
    lending::{Recording, is_replaying, keep_event, note_foreign, unrepeated, with_kept_event},
    loops::Lap,
    pass::{in_passes, next_pass, replay_passes},
    replay::Divergence,
    ticket::{Operation, Replayable, Ticket, poll_wait},
};

/// A leaf of a behavior. Its `Future::poll` is [`poll_wait`].
pub(crate) trait Wait {
    type Output;

    fn advance(&mut self, context: &Context<'_>) -> Poll<Self::Output>;
}

/// What has a `Begin` entry. Snapshots store these by position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(feature = "save"), allow(dead_code))]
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
}

/// How a loop's carried state gets into its `Round` entries.
#[cfg_attr(not(feature = "save"), allow(dead_code))]
pub(crate) trait Carry<S> {
    /// Whether a round can be begun from its entry alone, so that earlier ones may be forgotten.
    const FORGETS: bool;

    fn encode(state: &S) -> Result<Vec<u8>, String>;

    /// Returns whether `bytes` made sense.
    fn decode(bytes: &[u8], state: &mut S) -> bool;
}

/// Stores nothing, which is enough for a state of no size.
pub(crate) struct Unstored;

impl<S> Carry<S> for Unstored {
    const FORGETS: bool = size_of::<S>() == 0;

    fn encode(_: &S) -> Result<Vec<u8>, String> {
        Ok(Vec::new())
    }

    fn decode(bytes: &[u8], _: &mut S) -> bool {
        bytes.is_empty()
    }
}
