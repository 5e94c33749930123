//! What a behavior learns from its world and its clock, and what it does to the world.

use crate::journal::{self, Latest};
use crate::raw::Scope;
use crate::state::{Nanos, Site};
use crate::{keeper, step};

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    /// A write from which the behavior learns nothing, so that a replay can skip it.
    #[inline]
    pub(crate) fn hook(self, site: Site, hook: impl FnOnce(&mut W)) {
        step::raise_exit_panic();
        if !journal::is_replaying() {
            self.apply(&site, hook);
        }
    }

    /// A write to the copy that is being saved.
    pub(crate) fn undo_in_copy(
        self,
        (tracked, site): (&mut keeper::Tracked, Site),
        undo: impl FnOnce(&mut W),
    ) {
        tracked
            .undo_in_copy(site, || _ = self.check(&site).then(|| self.write_unnoted(site, undo)));
    }

    #[inline]
    #[track_caller]
    pub(crate) fn now(self, site: Site) -> Nanos {
        self.check(&site);
        if journal::is_journalled() { journal::now(site) } else { step::now() }
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static> Scope<E, W> {
    /// A write from which the behavior may learn something, so that a replay must repeat it.
    #[inline]
    #[track_caller]
    pub(crate) fn with<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        step::raise_exit_panic();
        keeper::note_write(site);
        if journal::is_journalled() {
            return journal::with(self, site, write);
        }
        self.write(site, write)
    }

    /// Like [`with`](Self::with), for an exit action.
    #[inline]
    pub(crate) fn with_unless_gone(self, site: Site, write: impl FnOnce(&mut W)) {
        let is_there = match journal::is_journalled() {
            true => journal::has_part(self, site),
            false => self.check(&site),
        };
        if is_there {
            self.with(site, write);
        }
    }

    /// A read through `&mut` that is made again and again. `None` if the world is gone, and in a replay
    /// after the first, which stands for the latest.
    #[inline]
    pub(crate) fn get_anew<R>(
        self,
        (latest, site): (&mut Latest, Site),
        read: impl FnOnce(&mut W) -> R,
    ) -> Option<R> {
        if journal::is_journalled() {
            return latest.with(self, site, read);
        }
        self.check(&site).then(|| self.write_unnoted(site, read))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn get<R>(self, site: Site, read: impl FnOnce(&W) -> R) -> R {
        if journal::is_journalled() {
            return journal::get(self, site, read);
        }
        self.read(site, read)
    }
}
