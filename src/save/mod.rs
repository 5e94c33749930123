//! Progress for save games, and snapshots for rollback. Needs the feature `save`.
//!
//! | | [`Progress`] | [`Snapshot`] |
//! |---|---|---|
//! | For | save games | rollback, rewind and replays |
//! | Brings back | the steps that you name, and the rest starts afresh | everything, exactly |
//! | After a patch | loads | is refused |
//! | Start with | [`Cx::checkpoint`](crate::Cx::checkpoint), [`Stage::resume`](crate::Stage::resume), [`find_repeats`] | [`Behavior::recorded`](crate::Behavior::recorded), [`verify`] |
//!
//! # Snapshots
//!
//! An `async` block cannot be copied, so a [recorded](crate::Behavior::recorded) behavior keeps a
//! short journal, and [`restore`](crate::Behavior::restore) plays it back into a fresh one.
//!
//! ```
//! use behaviors::prelude::*;
//! use behaviors::save::{Options, Snapshot};
//! use std::time::Duration;
//!
//! async fn chest(cx: Cx<(), u32>) {
//!     cx.with(|gold| *gold += 1);
//!     cx.sleep(Duration::from_millis(100)).await;
//! }
//!
//! let mut gold = 0;
//! let mut original = Behavior::recorded(Options::new(), chest);
//! original.tick(Duration::from_millis(60), &mut gold);
//! let bytes = original.snapshot(&gold)?.to_bytes()?;
//!
//! let mut copy = Behavior::restore(&Snapshot::from_bytes(&bytes)?, &gold, Options::new(), chest)?;
//! assert_eq!(copy.tick(Duration::from_millis(39), &mut gold), Status::Running);
//! assert_eq!(copy.tick(Duration::from_millis(1), &mut gold), Status::Done(()));
//! assert_eq!(gold, 1);
//! # Ok::<(), behaviors::save::Error>(())
//! ```
//!
//! # What your code must promise
//!
//! 1. It is restored with the same code and the same captured arguments.
//! 2. All information passes through its `Cx`, and all effects through that or a stage handle: no
//!    globals, no wall clock, no outside randomness, no [`BehaviorId`](crate::BehaviorId)s, and no
//!    waits polled by hand.
//! 3. What a loop body, picker, trigger or hook captures has no interior mutability. A restore cannot
//!    detect this; [`verify`] exposes it.
//! 4. Cloning the world makes a deep copy, and the host saves its world at the same instant.
//! 5. For a file, serde brings back all that a `get` or a `with` sees of the world, the order of a
//!    `HashMap` included. Otherwise use [`Cx::read`](crate::Cx::read). [`verify_bytes`] exposes this.
//!
//! # What a snapshot holds
//!
//! The history of rounds that have not finished. [`forever`](crate::forever), [`repeat_saved`] and
//! [`interrupted_by`](crate::BehaviorExt::interrupted_by) forget finished rounds, and a plain `loop`
//! forgets nothing. Each `with`, `get` and `defer` in that history keeps a copy of the world. With a
//! large world, use [`Cx::write`](crate::Cx::write) and [`Cx::read`](crate::Cx::read) instead.

mod bytes;
mod error;
mod large_worlds;
mod options;
pub(crate) mod progress;
mod recorded;
mod repeat_saved;
mod restore;
mod snapshot;
mod verify;

pub use error::Error;
pub use options::Options;
pub use progress::{
    Checkpoint, KeptSleep, Progress, Repeat, Repeatable, StageProgress, find_repeats,
};
pub use repeat_saved::{RepeatSaved, repeat_saved};
pub use snapshot::Snapshot;
pub use verify::{Mismatch, verify, verify_bytes};

pub use crate::keeper::{RepeatKind, Unclaimed};
