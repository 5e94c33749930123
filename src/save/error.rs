//! Why a behavior could not be saved or restored.

use std::fmt;
use std::panic::Location;

use crate::journal::{Divergence, Unsavable};
use crate::keeper::Problem;

pub(super) const MAX_BYTES: u64 = 1 << 30;

/// Why a behavior could not be saved or restored. The behavior and the world are as they were.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::Error};
/// let mut plain = Behavior::<char>::new(|cx| cx.event('q'));
/// assert_eq!(plain.snapshot(&()).unwrap_err(), Error::NotRecorded);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The behavior was made with `new`, not with `recorded` or `restore`.
    NotRecorded,
    /// The behavior has ended, was cancelled or has panicked.
    Finished,
    /// A foreign future has waited in a round that is not over. What it was told cannot be replayed.
    #[non_exhaustive]
    ForeignFuture {
        /// The last of this crate's operations before it.
        after: Option<&'static Location<'static>>,
    },
    /// A foreign combinator that polls in a random order, such as `select!`, has waited in a round that
    /// is not over. A replay could take another branch.
    #[non_exhaustive]
    RandomOrder {
        /// A wait in one of its branches.
        location: &'static Location<'static>,
    },
    /// The behavior is in the middle of something that a replay could not bring back: a child is
    /// running, a token is held or waited for, or a round that is not over has asked for a reply.
    #[non_exhaustive]
    Unreplayable {
        /// Where that was written.
        location: &'static Location<'static>,
        /// What it is.
        reason: &'static str,
    },
    /// A round that is not over has outgrown the journal.
    #[non_exhaustive]
    TooLong {
        /// What had written the most entries.
        location: &'static Location<'static>,
        /// The limit, from [`Options::max_entries`](super::Options::max_entries).
        max_entries: usize,
    },
    /// Serde could not write an event, a world, a carried state or the result of a `read`.
    #[non_exhaustive]
    Unserializable {
        /// The loop or the `read`, if it was one of those.
        location: Option<&'static Location<'static>>,
        /// The encoder's message.
        reason: String,
    },
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// The bytes end too early.
    Truncated,
    /// The snapshot is damaged, or holds other types of event or world.
    #[non_exhaustive]
    Corrupt {
        /// What is wrong with it.
        reason: String,
    },
    /// The type of event or world, such as an `untagged` enum, cannot be read from these bytes.
    NeedsFieldNames,
    /// The snapshot is over 1 GiB as bytes.
    #[non_exhaustive]
    TooManyBytes {
        /// Its size.
        bytes: u64,
    },
    /// The snapshot has more entries than the options of the restore allow.
    #[non_exhaustive]
    TooManyEntries {
        /// How many it has.
        entries: usize,
        /// The limit, from [`Options::max_entries`](super::Options::max_entries).
        max_entries: usize,
    },
    /// A later release of this crate wrote the snapshot.
    #[non_exhaustive]
    NewerFormat {
        /// Its format version.
        format: u32,
    },
    /// The snapshot has another [`version`](super::Options::version).
    #[non_exhaustive]
    OtherVersion {
        /// The snapshot's.
        saved: u64,
        /// That of the restore's options.
        expected: u64,
    },
    /// The world's [`digest`](super::Options::digest) is not the snapshot's.
    OtherWorld,
    /// The code does not do what the saved behavior did.
    #[non_exhaustive]
    Diverged {
        /// Where in today's code that showed, unless it did nothing at all.
        location: Option<&'static Location<'static>>,
        /// What differs.
        detail: String,
    },
    /// The code panicked during the replay of a snapshot, or the load of a stage.
    #[non_exhaustive]
    Panicked {
        /// The panic's message.
        message: String,
    },
    /// The behavior keeps no progress, because it was not made with `resume`.
    NotResumed,
    /// A checkpoint's value cannot be stored or no longer fits, or there are too many or too deep.
    #[non_exhaustive]
    Checkpoint {
        /// The role of the actor, if it is on a stage.
        actor: Option<String>,
        /// The names that lead to it.
        checkpoint: String,
        /// What is wrong.
        reason: String,
    },
    /// A saved role is no value of the type that it is loaded as.
    #[non_exhaustive]
    UnknownActor {
        /// The role as it was stored.
        actor: String,
        /// The decoder's message.
        reason: String,
    },
    /// A foreign future has woken a behavior whose states a save must reach. Make any host call, and save again.
    #[non_exhaustive]
    Woken {
        /// The role of the actor, if it has one.
        actor: Option<String>,
    },
    /// The states of a behavior could not all be unset in the world to save.
    #[non_exhaustive]
    Unsaved {
        /// The role of the actor, if it has one.
        actor: Option<String>,
        /// The state, if it is known.
        location: Option<&'static Location<'static>>,
        /// Why.
        reason: String,
    },
}

impl Error {
    pub(super) fn corrupt(reason: impl fmt::Display) -> Self {
        Self::Corrupt { reason: reason.to_string() }
    }

    pub(crate) fn checkpoint(
        actor: Option<String>,
        Problem { checkpoint, reason }: Problem,
    ) -> Self {
        Self::Checkpoint { actor, checkpoint, reason }
    }

    pub(super) fn unsavable(why: Unsavable) -> Self {
        match why {
            Unsavable::Foreign { after } => Self::ForeignFuture { after },
            Unsavable::RandomOrder { site } => Self::RandomOrder { location: site },
            Unsavable::Unreplayable { site, what } => {
                Self::Unreplayable { location: site, reason: what }
            }
            Unsavable::TooLong { site, limit } => {
                Self::TooLong { location: site, max_entries: limit }
            }
            Unsavable::Unserializable { site, reason } => {
                Self::Unserializable { location: Some(site), reason }
            }
        }
    }

    pub(super) fn diverged(Divergence { site, detail, .. }: Divergence) -> Self {
        Self::Diverged { location: site, detail }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |word: &str, location: &Option<&Location<'_>>| {
            location.map_or_else(String::new, |location| format!(" {word} {location}"))
        };
        let who = |actor: &Option<String>| actor.clone().unwrap_or("the behavior".into());
        match self {
            Self::NotResumed => f.write_str("the behavior keeps no progress: make it with `resume`, not `new`"),
            Self::Checkpoint { actor, checkpoint, reason } => {
                write!(f, "the checkpoint `{checkpoint}` of {}: {reason}", who(actor))
            }
            Self::UnknownActor { actor, reason } => write!(f, "the saved actor {actor} is unknown: {reason}"),
            Self::Woken { actor } => {
                write!(f, "a foreign future has woken {}: call `start`, and save again", who(actor))
            }
            Self::Unsaved { actor, location, reason } => {
                write!(f, "{} cannot be saved{}: {reason}", who(actor), place("at", location))
            }
            Self::NotRecorded => {
                f.write_str("the behavior is not recorded: make it with `recorded`, not `new`")
            }
            Self::Finished => f.write_str("the behavior has finished, so there is nothing to save"),
            Self::ForeignFuture { after } => write!(
                f,
                "a foreign future{} has waited in a round that is not over, and cannot be replayed: let the \
                 host await it and feed the result as an event",
                place("after", after)
            ),
            Self::RandomOrder { location } => write!(
                f,
                "the wait at {location} is under a foreign combinator that polls in a random order, such as \
                 `select!`, which cannot be replayed: use `first!` or `select_biased!`"
            ),
            Self::Unreplayable { location, reason } => {
                write!(f, "at {location} {reason}, which a snapshot cannot hold")
            }
            Self::TooLong { location, max_entries } => write!(
                f,
                "the journal has outgrown its limit of {max_entries} entries, mostly at {location}: write the \
                 loop around that with `forever` or `repeat_saved`, which forget finished rounds"
            ),
            Self::Unserializable { location, reason } => {
                write!(f, "a value{} cannot be serialized: {reason}", place("at", location))
            }
            Self::NotASnapshot => f.write_str("these bytes are not a snapshot of a behavior"),
            Self::Truncated => f.write_str("the snapshot is truncated"),
            Self::Corrupt { reason } => write!(f, "the snapshot is corrupt: {reason}"),
            Self::NeedsFieldNames => f.write_str(
                "the type of event or world needs field names, as an `untagged` enum does, and these bytes \
                 have none: write the snapshot with a serde format that has them, such as JSON",
            ),
            Self::TooManyBytes { bytes } => {
                write!(
                    f,
                    "the snapshot is too large: {bytes} bytes, where the limit is {MAX_BYTES}"
                )
            }
            Self::TooManyEntries { entries, max_entries } => {
                write!(
                    f,
                    "the snapshot is too large: {entries} entries, where `max_entries` is {max_entries}"
                )
            }
            Self::NewerFormat { format } => write!(
                f,
                "the snapshot has format {format}, and this release of `behaviors` reads up to 1"
            ),
            Self::OtherVersion { saved, expected } => {
                write!(f, "the snapshot is of version {saved}, and this code is version {expected}")
            }
            Self::OtherWorld => {
                f.write_str("the world's digest differs from the one saved with the snapshot")
            }
            Self::Diverged { location, detail } => {
                write!(
                    f,
                    "the code has changed since the snapshot{}: {detail}. If it has not, look for a `select!`, \
                     which shuffles its branches, or for other information that does not pass through `cx`",
                    place("at", location)
                )
            }
            Self::Panicked { message } => {
                write!(f, "the behavior panicked while it was restored: {message}")
            }
        }
    }
}

impl std::error::Error for Error {}
