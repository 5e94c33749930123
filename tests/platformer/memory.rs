//! What the hero costs in memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use behaviors::prelude::*;

use crate::hero::{Hero, hero};
use crate::level::LEVEL;
use crate::monkey::Monkey;
use crate::player::Player;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_future_is_about_a_kilobyte() {
    // With `save`, each wait and loop holds its place in the journal.
    let bound = if cfg!(feature = "save") { 1280 } else { 1024 };
    let mut measure = Behavior::new(|cx| async move { size_of_val(&hero(cx).into_future()) });
    let Status::Done(size) = measure.start(&mut Hero::default()) else { unreachable!() };
    println!("the hero's future takes {size} bytes");
    assert!(size < bound, "it takes {size} bytes");
}

#[test]
fn no_frame_allocates() {
    let at_first = ALLOCATIONS.get();
    let (mut player, mut monkey) = (Player::new(&LEVEL), Monkey::new(1));
    let once_made = ALLOCATIONS.get();
    assert!(once_made > at_first, "the allocator counts the behavior's own box");
    for _ in 0..20_000 {
        let (input, hit) = monkey.next_frame();
        player.hero.has_pistol |= monkey.one_in(50);
        player.advance(&LEVEL, input, hit);
    }
    assert_eq!(ALLOCATIONS.get(), once_made);
}
