//! Running without a page: in a rehearsal, or by mistake on a server.

use std::cell::Cell;

thread_local! {
    pub(crate) static IS_REHEARSING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the behavior that is taking a step belongs to a rehearsal.
///
/// A constant on wasm, so that no page downloads what depends on it.
#[inline]
pub(crate) fn is_rehearsing() -> bool {
    cfg!(not(target_family = "wasm")) && IS_REHEARSING.get()
}

#[inline]
#[cfg_attr(not(target_family = "wasm"), track_caller)]
pub(crate) fn require_page() {
    if cfg!(not(target_family = "wasm")) {
        panic!(
            "there is no page here: under server rendering do this in an effect, and test a tour \
             in a `Rehearsal`"
        );
    }
}
