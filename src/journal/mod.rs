//! What a recorded behavior writes down, and how that is played back into a fresh future.
//! `docs/architecture.md` has the rules of a replay.
//!
//! Behaviors reach it only through `node`. Without the feature `save`, `off.rs` stands in for it.

mod access;
mod branches;
mod codec;
mod copies;
mod current;
mod entry;
mod log;
mod loops;
mod losers;
mod order;
mod parts;
mod passes;
mod recording;
mod replay;
mod states;
mod turns;
mod waits;

pub(crate) use access::{get, is_journalled, now, query, with};
pub(crate) use branches::{Routes, begin_branch, begin_fork, end_fork, keep_fork, retries};
pub(crate) use codec::{Serialized, from_cbor, needs_names, suits_cbor, to_cbor};
pub(crate) use current::{is_recorded, is_replaying, unrepeated};
pub(crate) use entry::SavedEntry;
pub(crate) use log::Unsavable;
pub(crate) use loops::LoopLog;
pub(crate) use parts::{EntryId, has_arrived, in_passes, next_pass, replay_passes};
pub(crate) use recording::Recording;
pub(crate) use replay::Divergence;
pub(crate) use states::StateId;
pub(crate) use waits::{follows_closely, keep_event, note_plain_end, pick_kept_event, poll_wait};
