//! The token through which a behavior reaches its events, its world and its clock.

use std::fmt;
use std::panic::Location;
use std::time::Duration;

use crate::raw::{self, Scope};
use crate::state::{BehaviorId, misuse};

/// A behavior's way to its events `E`, its world `W` and its clock.
///
/// It is `Copy` and has no lifetime, so pass it by value to every `async fn` and closure. It works
/// only inside the behavior that it was given to.
///
/// # Examples
///
/// ```
/// use behaviors::prelude::*;
///
/// async fn knock_twice(cx: Cx<char, Vec<&'static str>>) {
///     cx.event('k').await;
///     cx.event('k').await;
///     cx.with(|said| said.push("who is there?"));
/// }
///
/// let mut said = Vec::new();
/// let mut door = Behavior::new(knock_twice);
/// assert_eq!(door.feed(&'k', &mut said), Status::Running);
/// assert_eq!(door.feed(&'k', &mut said), Status::Done(()));
/// assert_eq!(said, ["who is there?"]);
/// ```
///
/// # Panics
///
/// Using it outside its behavior panics, as does awaiting one of its waits there.
pub struct Cx<E: ?Sized + 'static, W: ?Sized + 'static = ()> {
    pub(crate) scope: Scope<E, W>,
}

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Changes the world, at once. A recorded behavior keeps a copy of the world for this.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut gold = 0;
    /// Behavior::<(), u32>::new(|cx| async move { cx.with(|gold| *gold += 5) }).start(&mut gold);
    /// assert_eq!(gold, 5);
    /// ```
    ///
    /// # Panics
    ///
    /// Inside `with`, `get` or any other callback that was given the world.
    #[inline]
    #[track_caller]
    pub fn with<R>(self, write: impl FnOnce(&mut W) -> R) -> R {
        self.scope.with(Location::caller(), write)
    }

    /// Reads the world, at once. This also works inside a picker or a condition. A recorded behavior
    /// keeps a copy of the world for this.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut rich = Behavior::<(), u32, _>::new(|cx| async move { cx.get(|gold| *gold > 99) });
    /// assert_eq!(rich.start(&mut 100), Status::Done(true));
    /// ```
    ///
    /// # Panics
    ///
    /// Inside `with` or any other callback that was given the world mutably.
    #[inline]
    #[track_caller]
    pub fn get<R>(self, read: impl FnOnce(&W) -> R) -> R {
        self.scope.get(Location::caller(), read)
    }

    /// The time on this part's clock. A part that was frozen, scaled or fast-forwarded has a clock
    /// of its own, so do not compare times from different branches.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut alarm = Behavior::<(), (), _>::new(|cx| async move {
    ///     cx.sleep(Duration::from_secs(2)).await;
    ///     cx.now()
    /// });
    /// assert_eq!(alarm.tick(Duration::from_secs(9), &mut ()), Status::Done(Duration::from_secs(2)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn now(self) -> Duration {
        Duration::from_nanos(self.scope.now(Location::caller()))
    }

    /// The id of this behavior, as its stage knows it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut stage = Stage::<(), Vec<BehaviorId>>::new();
    /// let id = stage.spawn(|cx| async move { cx.with(|ids| ids.push(cx.id())) });
    /// let mut ids = Vec::new();
    /// stage.start(&mut ids);
    /// assert_eq!(ids, [id]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn id(self) -> BehaviorId {
        if !self.scope.id().is_view() {
            return self.scope.id();
        }
        let id = raw::current_id().filter(|_| self.scope.is_reachable());
        id.unwrap_or_else(|| misuse::outside_its_behavior(Location::caller()))
    }
}

impl<E: ?Sized, W: ?Sized> Clone for Cx<E, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: ?Sized, W: ?Sized> Copy for Cx<E, W> {}

impl<E: ?Sized, W: ?Sized> fmt::Debug for Cx<E, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cx").field(&self.scope.id()).finish()
    }
}
