//! A saved behavior as a value. The fields here are part of the stored format.

use std::any::TypeId;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::Error;
use crate::behavior::Driver;
use crate::journal::{Recording, SavedEntry};
use crate::state::{NEVER, Nanos, TaskFlags};
use crate::step::Task;

/// A version has its major number in the low half, and its minor number in the high half.
pub(super) const FORMAT_1: u32 = 1;
/// Only a snapshot that holds something which format 1 lacks calls itself this.
pub(super) const FORMAT_1_1: u32 = 1 << 16 | 1;

/// A running behavior, saved between two host calls.
///
/// For rollback, keep it as it is. For a file, use [`to_bytes`](Self::to_bytes), which adds a length
/// and a checksum, or make it part of your own save with serde. Either form opens in every later
/// release. Serde's form has no checksum, so a number that was altered in it may load, and the
/// behavior then goes on from there.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Options, Snapshot}};
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct SaveGame {
///     gold: u32,
///     quest: Snapshot<char, u32>,
/// }
///
/// let mut quest = Behavior::<char, u32>::recorded(Options::new(), |cx| cx.event('x'));
/// let json = serde_json::to_string(&SaveGame { gold: 9, quest: quest.snapshot(&9)? })?;
/// assert_eq!(serde_json::from_str::<SaveGame>(&json)?.gold, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "E: Serialize, W: Serialize"))]
#[serde(bound(deserialize = "E: Deserialize<'de>, W: Deserialize<'de>"))]
pub struct Snapshot<E, W> {
    #[serde(deserialize_with = "known_format")]
    pub(super) format: u32,
    pub(super) version: u64,
    pub(super) digest: Option<u64>,
    pub(super) now: Nanos,
    /// `None` if it had not started.
    pub(super) waiting: Option<Waiting>,
    pub(super) entries: Vec<SavedEntry>,
    #[serde(serialize_with = "number", deserialize_with = "numbered")]
    pub(super) events: Vec<E>,
    #[serde(serialize_with = "number", deserialize_with = "numbered")]
    pub(super) worlds: Vec<W>,
    #[serde(skip)]
    pub(super) code: Code,
}

/// Which code was saved. A file cannot know that, and still equals the snapshot that it was made of.
#[derive(Clone, Copy, Default)]
pub(super) struct Code(pub(super) Option<TypeId>);

impl Code {
    pub(super) fn of<F: 'static>() -> Self {
        // One that is no larger than a box may hold any code.
        Self((size_of::<F>() > size_of::<Box<dyn Send>>()).then(TypeId::of::<F>))
    }
}

impl PartialEq for Code {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Waiting {
    events: bool,
    frames: bool,
    conditions: bool,
    deadline: Option<Nanos>,
}

impl Waiting {
    pub(super) fn flags(self) -> TaskFlags {
        let mut flags = TaskFlags::empty();
        flags.set(TaskFlags::EVENTS, self.events);
        flags.set(TaskFlags::FRAMES, self.frames);
        flags.set(TaskFlags::CONDITIONS, self.conditions);
        flags
    }

    pub(super) fn deadline(self) -> Nanos {
        self.deadline.unwrap_or(NEVER)
    }
}

pub(super) fn check_format(format: u32) -> Result<u32, Error> {
    match format {
        0 => Err(Error::corrupt("there is no format 0")),
        FORMAT_1 | FORMAT_1_1 => Ok(format),
        _ => Err(Error::NewerFormat { format }),
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    check_format(u32::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// Gives each item its index, so that even `()` takes a byte. Otherwise ten bytes could announce a
/// list that takes years to read.
fn number<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().enumerate())
}

fn numbered<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<(usize, T)>::deserialize(deserializer)?.into_iter().map(|(_, item)| item).collect())
}

pub(super) fn recording<E: 'static, W: 'static, K: ?Sized + Task<E, W>>(
    driver: &mut Driver<E, W, K>,
) -> Option<&mut Recording<E, W>> {
    driver.task.get_mut().as_mut().recording()?.downcast_mut()
}

impl<E: Clone + 'static, W: Clone + 'static> Snapshot<E, W> {
    pub(super) fn of<K: ?Sized + Task<E, W>>(
        driver: &mut Driver<E, W, K>,
        world: &W,
    ) -> Result<Self, Error> {
        let schedule = driver.header.schedule;
        let (flags, deadline) = (schedule.flags, schedule.deadline);
        let recording = recording(driver).ok_or(Error::NotRecorded)?;
        if flags.contains(TaskFlags::FINISHED) {
            return Err(Error::Finished);
        }
        let (entries, events, worlds) = recording.history().map_err(Error::unsavable)?;
        let waiting = (schedule.passes > 0).then_some(Waiting {
            events: flags.contains(TaskFlags::EVENTS),
            frames: flags.contains(TaskFlags::FRAMES),
            conditions: flags.contains(TaskFlags::CONDITIONS),
            deadline: (deadline != NEVER).then_some(deadline),
        });
        let code = Code(recording.code);
        let (version, digest) = (recording.version, recording.digest.map(|digest| digest(world)));
        Ok(Self {
            format: if entries.iter().all(SavedEntry::is_of_format_1) {
                FORMAT_1
            } else {
                FORMAT_1_1
            },
            version,
            digest,
            now: driver.now,
            waiting,
            entries,
            events,
            worlds,
            code,
        })
    }
}

impl<E, W> Snapshot<E, W> {
    /// The [`version`](super::Options::version) that it was recorded with, for choosing the code to
    /// restore it with.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut idle = Behavior::<(), (), _>::recorded(Options::new().version(7), |_| never());
    /// assert_eq!(idle.snapshot(&()).unwrap().version(), 7);
    /// ```
    pub fn version(&self) -> u64 {
        self.version
    }
}

impl<E, W> fmt::Debug for Snapshot<E, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("version", &self.version)
            .field("entries", &self.entries.len())
            .field("events", &self.events.len())
            .field("worlds", &self.worlds.len())
            .finish_non_exhaustive()
    }
}
