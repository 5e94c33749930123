//! The memory of boxes that are done with, for the next of their size. The numbered rules are in the
//! parent module.

use std::alloc::{self, Layout};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::ptr::NonNull;

/// Drops the value where it is, and keeps its memory.
#[inline]
pub(crate) fn vacate<T>(boxed: Pin<Box<T>>) -> Box<MaybeUninit<T>> {
    // SAFETY: the value is not moved, and is dropped below before its memory is let go (rule 7).
    let value = Box::into_raw(unsafe { Pin::into_inner_unchecked(boxed) });
    // SAFETY: the layout is the same. Made first, it frees the memory if the destructor panics.
    let mut memory = unsafe { Box::from_raw(value.cast::<MaybeUninit<T>>()) };
    // SAFETY: it holds the value still, and nothing reads that afterwards (rule 7).
    unsafe { memory.assume_init_drop() };
    memory
}

/// Empty boxes of one layout.
pub(crate) struct BoxPool {
    layout: Layout,
    boxes: Vec<NonNull<u8>>,
}

// SAFETY: the boxes hold no values, and the global allocator frees on any thread (rule 7).
unsafe impl Send for BoxPool {}

impl Default for BoxPool {
    fn default() -> Self {
        Self { layout: Layout::new::<()>(), boxes: Vec::new() }
    }
}

impl BoxPool {
    /// A box from the pool if one fits, and otherwise a new one.
    #[inline]
    pub(crate) fn take<T>(&mut self) -> Box<MaybeUninit<T>> {
        if self.layout == Layout::new::<T>()
            && let Some(memory) = self.boxes.pop()
        {
            // SAFETY: it was a box with this layout, and the pool has given it up (rule 7).
            return unsafe { Box::from_raw(memory.cast().as_ptr()) };
        }
        Box::new_uninit()
    }

    /// Keeps `memory`, unless the pool has boxes of another layout.
    #[inline]
    pub(crate) fn put<T>(&mut self, memory: Box<MaybeUninit<T>>) {
        if self.boxes.is_empty() {
            self.layout = Layout::new::<T>();
        }
        if self.layout == Layout::new::<T>() && size_of::<T>() > 0 {
            self.boxes.push(NonNull::from(Box::leak(memory)).cast());
        }
    }
}

impl Drop for BoxPool {
    fn drop(&mut self) {
        for memory in &self.boxes {
            // SAFETY: a box has allocated it with this layout, whose size is not zero (rule 7).
            unsafe { alloc::dealloc(memory.as_ptr(), self.layout) };
        }
    }
}
