//! Whether the behavior that is taking a step belongs to a rehearsal, which has no page.

use std::cell::Cell;

thread_local! {
    pub(crate) static IS_REHEARSING: Cell<bool> = const { Cell::new(false) };
}

/// A constant on wasm, so that no page downloads what depends on it.
#[inline(always)]
pub(crate) fn is_rehearsing() -> bool {
    cfg!(not(target_family = "wasm")) && IS_REHEARSING.get()
}
