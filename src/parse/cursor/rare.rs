//! A value that is usually gone by the time its owner is dropped.

use std::mem::ManuallyDrop;

/// An `Option` that takes no call to drop if it is `None`.
pub(crate) struct Rare<T>(pub(crate) ManuallyDrop<Option<T>>);

impl<T> Rare<T> {
    #[inline]
    pub(crate) const fn new(value: Option<T>) -> Self {
        Self(ManuallyDrop::new(value))
    }

    #[cold]
    #[inline(never)]
    fn clear(&mut self) {
        *self.0 = None;
    }
}

impl<T> Drop for Rare<T> {
    #[inline]
    fn drop(&mut self) {
        if self.0.is_some() {
            self.clear();
        }
    }
}
