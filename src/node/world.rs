//! What a behavior learns from its world and its clock, and what it does to the world.

use crate::raw::Scope;
use crate::state::{Nanos, Site};
use crate::{journal, step};

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    /// A write from which the behavior learns nothing, so that a replay can skip it.
    #[inline]
    pub(crate) fn hook(self, site: Site, hook: impl FnOnce(&mut W)) {
        step::raise_exit_panic();
        if !journal::is_replaying() {
            self.write(site, hook);
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn now(self, site: Site) -> Nanos {
        self.check(&site);
        if journal::is_journalled(self) { journal::now(site) } else { step::now() }
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static> Scope<E, W> {
    /// A write from which the behavior may learn something, so that a replay must repeat it.
    #[inline]
    #[track_caller]
    pub(crate) fn with<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        step::raise_exit_panic();
        if journal::is_journalled(self) {
            return journal::with(self, site, write);
        }
        self.write(site, write)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn get<R>(self, site: Site, read: impl FnOnce(&W) -> R) -> R {
        if journal::is_journalled(self) {
            return journal::get(self, site, read);
        }
        self.read(site, read)
    }
}
