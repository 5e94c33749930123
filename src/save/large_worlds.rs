//! Reaching the world without the journal keeping a copy of it.

use std::panic::Location;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cx::Cx;
use crate::journal;

/// Access for worlds that are too large to copy, with the feature `save`.
impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Like [`with`](Self::with), but it returns nothing, so the journal keeps nothing and a restore
    /// skips it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut map = vec![0u8; 100_000];
    /// let mut dig = Behavior::<char, Vec<u8>>::recorded(Options::new(), |cx| async move {
    ///     cx.write(|map| map[7] = 1);
    ///     cx.event('x').await;
    /// });
    /// dig.start(&mut map);
    /// assert!(dig.snapshot(&map)?.to_bytes()?.len() < 100);
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Inside any callback that was given the world.
    #[inline]
    #[track_caller]
    pub fn write(self, write: impl Fn(&mut W)) {
        self.scope.hook(Location::caller(), |world| journal::unrepeated(|| write(world)));
    }

    /// Like [`get`](Self::get), but the journal keeps the result and not the world.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut map = vec![3u8; 100_000];
    /// let mut dig = Behavior::<u8, Vec<u8>>::recorded(Options::new(), |cx| async move {
    ///     let tool = cx.read(|map| map[7]);
    ///     cx.event(tool).await;
    /// });
    /// dig.start(&mut map);
    /// assert!(dig.snapshot(&map)?.to_bytes()?.len() < 100);
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Inside any callback that was given the world mutably.
    #[inline]
    #[track_caller]
    pub fn read<R: Serialize + DeserializeOwned>(self, read: impl Fn(&W) -> R) -> R {
        let site = Location::caller();
        if journal::is_journalled(self.scope) {
            return journal::query(self.scope, site, read);
        }
        self.scope.read(site, read)
    }
}
