//! The bounded history of named states.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::state::{Name, Nanos, Site, StateKey};

/// What happened to a named state in a [`Trace`](crate::inspect::Trace).
///
/// # Examples
///
/// ```
/// # use behaviors::{inspect::Change, prelude::*};
/// let mut door = Behavior::<char>::new(|cx| cx.event('o').named("shut"));
/// door.inspect(16);
/// door.feed(&'o', &mut ());
/// let changes: Vec<_> = door.trace().unwrap().entries().map(|it| it.change).collect();
/// assert_eq!(changes, [Change::Entered, Change::Left]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// It began, or was first seen after inspection was switched on.
    Entered,
    /// It ended or was cancelled.
    Left,
    /// An interruption or a pause stopped it.
    Froze,
    /// It went on after a freeze.
    Resumed,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) key: StateKey,
    pub(crate) name: Name,
    pub(crate) parent: Option<StateKey>,
    /// The forks and branches that lead here from the root.
    pub(crate) path: Vec<(Site, usize)>,
}

impl State {
    pub(super) fn new(name: Name) -> Self {
        static TAKEN: AtomicU64 = AtomicU64::new(0);
        let key = StateKey::MIN.saturating_add(TAKEN.fetch_add(1, Ordering::Relaxed));
        Self { key, name, parent: None, path: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) at: Nanos,
    pub(crate) change: Change,
    pub(crate) state: Arc<State>,
}

/// The latest entry of each state that has not left.
type Latest = BTreeMap<StateKey, Entry>;

fn update(latest: &mut Latest, entry: Entry) {
    match entry.change {
        Change::Left => latest.remove(&entry.state.key),
        _ => latest.insert(entry.state.key, entry),
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Log {
    pub(crate) entries: VecDeque<Entry>,
    /// The states that were live before the oldest entry.
    pub(crate) opening: Latest,
    /// From when on the log is complete.
    pub(crate) since: Nanos,
    pub(crate) dropped: u64,
    live: Latest,
    capacity: usize,
}

impl Log {
    pub(super) fn new(capacity: usize, since: Nanos) -> Self {
        let (opening, live) = Default::default();
        Self { entries: VecDeque::new(), opening, since, dropped: 0, live, capacity }
    }

    /// The last word on each state that was live before the oldest entry, then the entries.
    pub(crate) fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        self.opening.values().chain(&self.entries)
    }

    pub(super) fn latest(&self, key: StateKey) -> Option<&Entry> {
        self.live.get(&key)
    }

    pub(super) fn push(&mut self, at: Nanos, change: Change, state: Arc<State>) {
        let entry = Entry { at, change, state };
        update(&mut self.live, entry.clone());
        self.entries.push_back(entry);
        if self.entries.len() > self.capacity
            && let Some(oldest) = self.entries.pop_front()
        {
            self.since = oldest.at;
            self.dropped += 1;
            update(&mut self.opening, oldest);
        }
    }
}
