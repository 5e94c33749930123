//! Which exit actions a foreign set, such as a `FuturesUnordered`, may be holding.

use std::sync::atomic::Ordering;

use super::foreign::with_extras;
use crate::state::Extras;

/// Whether an exit action is counted among those.
#[derive(Default)]
pub(crate) struct Custody(bool);

impl Custody {
    /// For a guard, which is never polled. While a set polls its futures, it holds the behavior's
    /// waker or has just woken it.
    #[inline]
    pub(crate) fn guess() -> Self {
        let is_awaited = |extras: &Extras| extras.held_wakers() > 0 || extras.wakes.is_woken();
        let mut custody = Self(false);
        custody.begin_if(with_extras(is_awaited) == Some(true));
        custody
    }

    #[inline]
    pub(crate) fn begin_if(&mut self, is_foreign: bool) {
        if is_foreign && !self.0 {
            self.begin();
        }
    }

    #[cold]
    fn begin(&mut self) {
        self.0 = with_extras(|it| it.exits_in_custody.fetch_add(1, Ordering::Relaxed)).is_some();
    }

    /// Call this in a step of its own behavior. Returns whether the set may hold others.
    #[inline]
    pub(crate) fn end(&mut self) -> bool {
        #[cold]
        fn leaves_others() -> bool {
            with_extras(|it| it.exits_in_custody.fetch_sub(1, Ordering::Relaxed)) > Some(1)
        }

        std::mem::take(&mut self.0) && leaves_others()
    }
}
