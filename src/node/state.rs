//! A change to the world that is taken back on exit and on a freeze.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::child::{poll_then_drop, stay_reachable};
use crate::journal::StateId;
use crate::raw::{self, Scope};
use crate::state::Site;
use crate::step;

pub(crate) struct Reversible<E: ?Sized, W: ?Sized, U: Fn(&mut W)> {
    scope: Scope<E, W>,
    site: Site,
    id: StateId,
    is_set: bool,
    unset: U,
}

impl<E: ?Sized, W: ?Sized, U: Fn(&mut W)> Reversible<E, W, U> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(scope: Scope<E, W>, unset: U) -> Self {
        Self { scope, site: Location::caller(), id: StateId::default(), is_set: false, unset }
    }

    /// Polls `body` with the state set, and unsets it if the body ends or freezes.
    #[inline(always)]
    pub(crate) fn poll<F: Future>(
        &mut self,
        set: impl Fn(&mut W),
        body: Pin<&mut Option<F>>,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        if self.id.note(!step::is_freezing()) && !self.is_set {
            self.scope.hook(self.site, set);
            self.is_set = true;
        }
        let result = poll_then_drop(
            body,
            &self.site,
            #[inline(always)]
            |body| body.poll(context),
        );
        if result.is_ready() {
            self.id.release();
        } else {
            // Under a foreign combinator, this is what brings the poll that freezes it.
            stay_reachable(context);
        }
        let is_over = result.is_ready() || step::is_freezing() && !self.id.note(false);
        if is_over && std::mem::take(&mut self.is_set) {
            self.scope.hook(self.site, &self.unset);
        }
        result
    }
}

impl<E: ?Sized, W: ?Sized, U: Fn(&mut W)> Drop for Reversible<E, W, U> {
    #[inline]
    fn drop(&mut self) {
        if raw::current_id() == Some(self.scope.id()) {
            self.id.release();
        }
        if self.is_set {
            step::exit(self.scope.id(), || self.scope.hook(self.site, &self.unset));
        }
    }
}
