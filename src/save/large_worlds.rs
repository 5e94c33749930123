//! Reaching the world without the journal keeping a copy of it.

use std::panic::Location;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::actor::Focus;
use crate::cx::Cx;
use crate::journal::{self, PartCodec};
use crate::{keeper, step};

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
        keeper::note_write(Location::caller());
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
        if journal::is_journalled() {
            return journal::query(self.scope, site, read);
        }
        self.scope.read(site, read)
    }

    /// Like [`with`](Self::with), but the journal keeps the result and not the world, and a restore
    /// skips the change. A roll of the world's dice is made with this.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// let mut deck = vec![3u8; 100_000];
    /// let mut guess = Behavior::<u8, Vec<u8>>::recorded(Options::new(), |cx| async move {
    ///     let card = cx.update(|deck| deck.pop().unwrap());
    ///     cx.event(card).await;
    /// });
    /// guess.start(&mut deck);
    /// assert!(guess.snapshot(&deck)?.to_bytes()?.len() < 100);
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Inside any callback that was given the world.
    #[inline]
    #[track_caller]
    pub fn update<R: Serialize + DeserializeOwned>(self, write: impl Fn(&mut W) -> R) -> R {
        let site = Location::caller();
        step::raise_exit_panic();
        keeper::note_write(site);
        if journal::is_journalled() {
            return journal::update(self.scope, site, write);
        }
        self.scope.write(site, write)
    }

    /// Like [`focus`](Self::focus), but where the body would have the journal keep a copy of the
    /// world, it keeps the part alone, by serde. If serde would lose some of the part, it keeps the world.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Options};
    /// async fn heal(cx: Cx<char, u32>) {
    ///     cx.with(|health| *health += 10);
    ///     cx.event('x').await;
    /// }
    ///
    /// let mut army = vec![50u32; 100_000];
    /// let mut medic = Behavior::<char, Vec<u32>, _>::recorded(Options::new(), |cx| {
    ///     cx.focus_saved(|army| army.get_mut(7), heal)
    /// });
    /// medic.start(&mut army);
    /// assert!(medic.snapshot(&army)?.to_bytes()?.len() < 100);
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn focus_saved<P, L, M, F>(self, part: L, body: M) -> Focus<E, W, P, L, M, F::IntoFuture>
    where
        P: Serialize + DeserializeOwned + 'static,
        L: Fn(&mut W) -> Option<&mut P>,
        M: FnOnce(Cx<E, P>) -> F,
        F: IntoFuture,
    {
        Focus::new(self, part, body, Some(|| const { &PartCodec::<P>::SERDE }))
    }
}
