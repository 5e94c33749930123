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
mod kept;
mod log;
mod loops;
mod mail;
mod marks;
mod order;
mod parts;
mod passes;
mod place;
mod recording;
mod refusals;
mod replay;
mod states;
mod turns;
mod waits;
mod worlds;

pub(crate) use access::{Latest, get, has_part, is_journalled, now, query, update, with};
pub(crate) use branches::{Routes, begin_branch, begin_fork, end_fork, keep_fork, retries};
pub(crate) use codec::{Serialized, from_cbor, needs_names, suits_cbor, to_cbor};
pub(crate) use current::{diverge, is_recorded, is_replaying, unrepeated};
pub(crate) use entry::SavedEntry;
pub(crate) use log::Unsavable;
pub(crate) use loops::LoopLog;
pub(crate) use mail::Arrival;
pub(crate) use parts::{EntryId, in_passes, next_pass, replay_passes};
pub(crate) use recording::Recording;
pub(crate) use refusals::{Obstacle, on_event_alone, refuse, unrecorded};
pub(crate) use replay::Divergence;
pub(crate) use states::StateId;
pub(crate) use waits::{follows_closely, keep_event, kept_event, note_plain_end, poll_wait};
pub(crate) use worlds::PartCodec;
