//! Small things that stable Rust has no safe way to say.

use std::ops::Range;
use std::pin::Pin;

/// Projects a pin from a slice to its elements.
#[inline]
pub(crate) fn pinned_elements<T>(slice: Pin<&mut [T]>) -> impl Iterator<Item = Pin<&mut T>> {
    // SAFETY: nothing is moved, and the elements leave here only pinned (rule 6).
    let elements = unsafe { slice.get_unchecked_mut() }.iter_mut();
    // SAFETY: a pinned slice drops its elements in place and never moves them (rule 6).
    elements.map(|element| unsafe { Pin::new_unchecked(element) })
}

/// Projects a pin from a slice to one element.
#[inline]
pub(crate) fn pinned_element<T>(slice: Pin<&mut [T]>, index: usize) -> Pin<&mut T> {
    // SAFETY: nothing is moved, and a pinned slice keeps its elements in place (rule 6).
    unsafe { slice.map_unchecked_mut(|slice| &mut slice[index]) }
}

/// Projects a pin from a slice to a part of it.
#[inline]
pub(crate) fn pinned_range<T>(slice: Pin<&mut [T]>, range: Range<usize>) -> Pin<&mut [T]> {
    // SAFETY: nothing is moved, and a pinned slice keeps its elements in place (rule 6).
    unsafe { slice.map_unchecked_mut(|slice| &mut slice[range]) }
}

/// Hints that `len` bytes from `start` are about to be used.
#[inline]
pub(crate) fn prefetch(start: *const u8, len: usize) {
    const CACHE_LINE: usize = 64;
    for _line in (0..len).step_by(CACHE_LINE).map(|offset| start.wrapping_add(offset)) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch accesses no memory and accepts any address, and every x86-64 has SSE.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_line.cast());
        }
    }
}
