//! Progress for save games, and snapshots for rollback. Needs the feature `save`.
//!
//! - For [`Progress`], start with [`Cx::checkpoint`](crate::Cx::checkpoint),
//!   [`Stage::resume`](crate::Stage::resume) and [`find_repeats`].
//! - For a [`Snapshot`], start with [`Behavior::recorded`](crate::Behavior::recorded) and [`verify`].
//!
//! [Saving](crate::_manual::saving) says how to choose.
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
//! Read [what your code must promise](crate::_manual::snapshots#what-your-code-must-promise) before
//! you rely on one, and [how to keep it small](crate::_manual::snapshots#keeping-snapshots-small).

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
    Checkpoint, KeptSleep, Progress, Repeatable, RepeatedWork, StageProgress, find_repeats,
};
pub use repeat_saved::{RepeatSaved, repeat_saved};
pub use snapshot::Snapshot;
pub use verify::{Mismatch, verify, verify_bytes};

pub use crate::keeper::{RepeatKind, Unclaimed};
