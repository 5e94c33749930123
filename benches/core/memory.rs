//! What a behavior of the crowd costs in memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::FRAME;
use crate::crowd::{self, CROWD, FRAMES};

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// What glibc's allocator takes for a request: a word of its own, rounded up to 16 bytes.
fn footprint(size: usize) -> usize {
    (size + 8).next_multiple_of(16).max(32)
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code)]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get().wrapping_add(footprint(layout.size())));
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get().wrapping_sub(footprint(layout.size())));
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn report() {
    let (periods, mut counters) = (crowd::periods(CROWD), vec![0; CROWD]);
    let before = HELD.get();
    let mut stage = crowd::stage(&periods, &mut counters);
    let mut most = 0;
    for _ in 0..FRAMES {
        stage.tick(FRAME, &mut counters);
        most = most.max(HELD.get().wrapping_sub(before));
    }
    println!(
        "\nmemory: bytes for each behavior of the crowd, with spare capacity and malloc's overhead"
    );
    println!("  {:<34}{:>12.1}", "behaviors", most as f64 / CROWD as f64);
}
