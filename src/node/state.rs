//! A change to the world that is taken back on exit and on a freeze.

use std::panic::Location;
use std::task::{Context, Poll};

use super::child::stay_reachable;
use crate::journal::StateId;
use crate::keeper::{self, Tracked};
use crate::raw::Scope;
use crate::state::Site;
use crate::step;

pub(crate) trait Undo<W: ?Sized> {
    fn undo(&self, world: &mut W);
}

impl<W: ?Sized, F: Fn(&mut W)> Undo<W> for F {
    #[inline]
    fn undo(&self, world: &mut W) {
        self(world);
    }
}

pub(crate) struct Reversible<E: ?Sized, W: ?Sized, U: Undo<W>> {
    pub(crate) scope: Scope<E, W>,
    pub(crate) site: Site,
    id: StateId,
    tracked: Tracked,
    is_set: bool,
    is_under_foreign: bool,
    pub(crate) change: U,
}

impl<E: ?Sized, W: ?Sized, U: Undo<W>> Reversible<E, W, U> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(scope: Scope<E, W>, change: U) -> Self {
        let (id, tracked) = Default::default();
        Self {
            scope,
            site: Location::caller(),
            id,
            tracked,
            is_set: false,
            is_under_foreign: false,
            change,
        }
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.is_set
    }

    /// Polls a body with the state set, and unsets it if the body ends or freezes. `poll` drops a body
    /// that has ended.
    #[inline(always)]
    pub(crate) fn poll<T>(
        &mut self,
        set: impl FnOnce(&U, &mut W),
        context: &mut Context<'_>,
        poll: impl FnOnce(&Self, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        if self.id.note(!step::is_freezing()) && !self.is_set {
            self.scope.hook(self.site, |world| set(&self.change, world));
            self.is_set = true;
            self.tracked.set(true, self.site);
        }
        let result = poll(self, context);
        if result.is_ready() {
            self.id.release();
        } else if stay_reachable(context) {
            // Staying reachable is what brings the poll that freezes it.
            self.is_under_foreign = true;
        }
        let is_over = result.is_ready() || step::is_freezing() && !self.id.note(false);
        if is_over && self.is_set {
            match result.is_pending() && keeper::is_saving() {
                true => self
                    .scope
                    .undo_in_copy((&mut self.tracked, self.site), |world| self.change.undo(world)),
                false => self.unset(),
            }
        }
        result
    }

    #[inline]
    fn unset(&mut self) {
        self.is_set = false;
        self.tracked.set(false, self.site);
        self.scope.hook(self.site, |world| self.change.undo(world));
    }
}

impl<E: ?Sized, W: ?Sized, U: Undo<W>> Drop for Reversible<E, W, U> {
    #[inline]
    fn drop(&mut self) {
        if self.scope.is_reachable() {
            self.id.release();
            if self.is_set && self.is_under_foreign {
                step::note_foreign_exit();
            }
        }
        if self.is_set {
            step::exit(self.scope, || self.unset());
        }
    }
}
