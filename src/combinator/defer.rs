//! The exit action of a scope.

use std::panic::Location;

use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::Site;
use crate::step;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Returns a guard that runs `action` once, when its scope ends in any way. A freeze does not
    /// end a scope.
    ///
    /// Bind the guard to a name such as `_cleanup`: `let _ = …` drops it, and runs it, at once.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut dialog = Behavior::<str, bool>::new(|cx| async move {
    ///     cx.with(|open| *open = true);
    ///     let _close = cx.defer(|open| *open = false);
    ///     cx.event("ok").await;
    /// });
    /// let mut open = false;
    /// dialog.start(&mut open);
    /// dialog.cancel(&mut open);
    /// assert!(!open);
    /// ```
    ///
    /// # Cancellation
    ///
    /// The action also runs on cancellation and on a panic. It does not run if the whole behavior
    /// is dropped, or the guard is dropped outside its behavior, because there is no world then.
    ///
    /// # Panics
    ///
    /// If the guard is dropped inside a callback that was given the world.
    #[doc(alias("on_exit", "finally"))]
    #[inline]
    #[track_caller]
    pub fn defer<F: FnOnce(&mut W)>(self, action: F) -> Defer<E, W, F> {
        let site = Location::caller();
        self.scope.check(&site);
        Defer { scope: self.scope, site, action: Some(action) }
    }
}

/// The guard of [`Cx::defer`].
#[must_use = "bind the guard to a name, or its action runs at once"]
pub struct Defer<E: ?Sized + 'static, W: ?Sized + 'static, F: FnOnce(&mut W)> {
    scope: Scope<E, W>,
    site: Site,
    action: Option<F>,
}

opaque_debug!(Defer<E: ?Sized, W: ?Sized, F> where F: FnOnce(&mut W));

impl<E: ?Sized, W: ?Sized, F: FnOnce(&mut W)> Drop for Defer<E, W, F> {
    #[inline]
    fn drop(&mut self) {
        if let Some(action) = self.action.take() {
            step::exit(self.scope, || self.scope.with_unless_gone(self.site, action));
        }
    }
}
