//! How a behavior is recorded, and what a restore checks.

use std::fmt;

use crate::journal::Recording;

/// Settings for [`recorded`](crate::Behavior::recorded) and [`restore`](crate::Behavior::restore).
/// Give both the same.
#[must_use]
pub struct Options<W> {
    pub(super) version: u64,
    pub(super) digest: Option<fn(&W) -> u64>,
    pub(super) max_entries: usize,
}

impl<W> Options<W> {
    /// Version 0, no digest, and at most 100,000 entries.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut idle = Behavior::<(), (), _>::recorded(Options::new(), |_| never());
    /// assert!(idle.snapshot(&()).is_ok());
    /// ```
    pub const fn new() -> Self {
        Self { version: 0, digest: None, max_entries: 100_000 }
    }

    /// Your version of the behavior's code. A snapshot of another version is refused, so raise it
    /// with any edit that old saves would not survive: a restore cannot detect them all.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::{Error, Options}};
    /// let saved = Behavior::<(), (), _>::recorded(Options::new().version(1), |_| never()).snapshot(&())?;
    /// let restored = Behavior::restore(&saved, &(), Options::new().version(2), |_| never());
    /// assert!(matches!(restored, Err(Error::OtherVersion { saved: 1, expected: 2, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn version(self, version: u64) -> Self {
        Self { version, ..self }
    }

    /// Makes a restore check that it is given the world that the snapshot was taken with. `digest`
    /// runs once for each snapshot and each restore. For files it must give the same number in every
    /// build, which `DefaultHasher` does not promise. A snapshot that was taken without a digest is
    /// not checked, so you can add one and keep old saves.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::{Error, Options}};
    /// let options = Options::new().digest(|gold: &u64| *gold);
    /// let saved = Behavior::<(), u64, _>::recorded(options, |_| never()).snapshot(&5)?;
    /// assert!(matches!(Behavior::restore(&saved, &6, options, |_| never()), Err(Error::OtherWorld)));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn digest(self, digest: fn(&W) -> u64) -> Self {
        Self { digest: Some(digest), ..self }
    }

    /// How many entries the journal may hold. A wait takes two, and a `with` takes one and a copy of
    /// the world. Past the limit the behavior runs on, but cannot be saved until the round that grew
    /// too long is over.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::{Error, Options}};
    /// let mut keys = Behavior::<char, (), Never>::recorded(Options::new().max_entries(10), |cx| async move {
    ///     loop {
    ///         cx.event('k').await;
    ///     }
    /// });
    /// (0..9).for_each(|_| _ = keys.feed(&'k', &mut ()));
    /// assert!(matches!(keys.snapshot(&()), Err(Error::TooLong { .. })));
    /// ```
    pub const fn max_entries(self, max_entries: usize) -> Self {
        Self { max_entries, ..self }
    }
}

impl<W: Clone> Options<W> {
    pub(super) fn recording<E: Clone>(self) -> Recording<E, W> {
        Recording::new(self.max_entries, self.version, self.digest)
    }
}

impl<W> Default for Options<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Clone for Options<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Options<W> {}

impl<W> fmt::Debug for Options<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("version", &self.version)
            .field("has_digest", &self.digest.is_some())
            .field("max_entries", &self.max_entries)
            .finish()
    }
}
