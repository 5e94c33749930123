//! A part's own numbers, which a snapshot keeps.

use crate::journal::{self, EntryId};
use crate::state::{Kind, Site};

#[derive(Default)]
pub(crate) struct Remembered(EntryId);

impl Remembered {
    /// Call this at the top of every poll. In a replay it gives the numbers that were kept last.
    #[inline]
    pub(crate) fn recall<const N: usize>(&mut self, kind: Kind, site: Site) -> Option<[u64; N]>
    where
        [u64; N]: Default,
    {
        self.0.begin(kind, site);
        journal::is_replaying().then(|| self.0.load())
    }

    /// The numbers are part of the stored format of snapshots.
    #[inline]
    pub(crate) fn keep<A: AsRef<[u64]>>(&self, words: impl FnOnce() -> A) {
        self.0.store(words);
    }
}
