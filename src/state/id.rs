//! What names a behavior, and a place in its source.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

/// The place in the user's source that a message or a tree points to.
pub(crate) type Site = &'static std::panic::Location<'static>;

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
    /// Ids are stored as multiples of this, which leaves low bits for counting borrows.
    pub(super) const SPACING: u64 = 8;

    /// Marks the id of what a combinator lends to its body. Users never see one.
    const VIEW: u64 = 1 << 63;
    pub(crate) const NOBODY: Self = Self(NonZeroU64::new(Self::VIEW).unwrap());

    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self::take(&NEXT, 0)
    }

    pub(crate) fn fresh_view() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self::take(&NEXT, Self::VIEW)
    }

    fn take(next: &AtomicU64, mark: u64) -> Self {
        // At one id a nanosecond, they last for 36 years.
        let word = next.fetch_add(1, Ordering::Relaxed).checked_mul(Self::SPACING);
        let word = word.filter(|&word| word < Self::VIEW).map(|word| word | mark);
        word.and_then(Self::from_word).expect("behavior ids are never reused")
    }

    #[inline]
    pub(crate) fn is_view(self) -> bool {
        self.word() & Self::VIEW != 0
    }

    /// Counts from 1, without gaps.
    #[inline]
    pub(crate) fn number(self) -> u64 {
        self.word() / Self::SPACING
    }

    #[inline]
    pub(super) fn word(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(super) fn from_word(word: u64) -> Option<Self> {
        NonZeroU64::new(word).map(Self)
    }
}

impl std::fmt::Debug for BehaviorId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "BehaviorId({})", self.number())
    }
}
