//! The identity of a behavior, and the checked way from there to its world.

use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Site, journal, misuse, record};

/// Names one behavior for good. No other behavior of the process ever gets the same id, so a stale
/// id, or one from another stage, does nothing. Ids order as their behaviors were made.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut stage = Stage::<()>::new();
/// let old = stage.spawn(|_| never());
/// stage.cancel(old, &mut ());
/// let new = stage.spawn(|_| never());
/// assert!(old < new && !stage.contains(old));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BehaviorId(NonZeroU64);

impl BehaviorId {
    /// Ids are stored as multiples of this, which leaves low bits for the record to use.
    pub(super) const SPACING: u64 = 8;

    /// Counts from 1, without gaps.
    #[inline]
    pub(crate) fn number(self) -> u64 {
        self.word() / Self::SPACING
    }

    #[inline(always)]
    pub(super) fn word(self) -> u64 {
        self.0.get()
    }

    #[inline(always)]
    pub(super) fn from_word(word: u64) -> Option<Self> {
        NonZeroU64::new(word).map(Self)
    }
}

impl std::fmt::Debug for BehaviorId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "BehaviorId({})", self.number())
    }
}

/// An id together with the only types it may be used at (rule 1).
pub(crate) struct Scope<E: ?Sized, W: ?Sized> {
    id: BehaviorId,
    invariant: PhantomData<fn(*mut E, *mut W)>,
}

impl<E: ?Sized, W: ?Sized> Clone for Scope<E, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: ?Sized, W: ?Sized> Copy for Scope<E, W> {}

impl<E: ?Sized, W: ?Sized> Scope<E, W> {
    pub(crate) fn fresh() -> Self {
        // At one id a nanosecond, they last for 73 years.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let word = NEXT.fetch_add(1, Ordering::Relaxed).checked_mul(BehaviorId::SPACING);
        let id = word.and_then(BehaviorId::from_word).expect("behavior ids are never reused");
        Self { id, invariant: PhantomData }
    }

    #[inline]
    pub(crate) fn id(self) -> BehaviorId {
        self.id
    }

    #[inline]
    fn is_stepping(self) -> bool {
        record::loans(|loans| loans.is_held_by(self.id))
    }

    /// Panics unless this scope's behavior is taking a step on this thread.
    #[inline]
    #[track_caller]
    pub(crate) fn check(self, site: Site) {
        if !self.is_stepping() {
            misuse::outside_its_behavior(site);
        }
    }

    /// Like `check`. `site` is a reference so that it is read only in a panic.
    #[inline(always)]
    pub(crate) fn check_wait(self, site: &Site) {
        if !self.is_stepping() {
            misuse::outside_its_behavior(site);
        }
    }

    /// Runs an exit action from a destructor. Outside the scope there is no world, so it is skipped.
    #[inline]
    pub(crate) fn exit(self, action: impl FnOnce()) {
        if !self.is_stepping() {
            return;
        }
        if std::thread::panicking() {
            // A second panic that left a destructor would abort. The first one wins.
            drop(catch_unwind(AssertUnwindSafe(action)));
        } else {
            action();
        }
    }

    /// A write from which the behavior learns nothing, so that a replay can skip it.
    #[inline(always)]
    pub(crate) fn hook(self, site: Site, hook: impl FnOnce(&mut W)) {
        if !journal::is_replaying() {
            self.write(site, hook);
        }
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static> Scope<E, W> {
    /// A write from which the behavior may learn something, so that a replay must repeat it.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn with<R>(self, site: Site, write: impl FnOnce(&mut W) -> R) -> R {
        #[cfg(feature = "save")]
        if journal::is_journalled() {
            return journal::with(self, site, write);
        }
        self.write(site, write)
    }
}
