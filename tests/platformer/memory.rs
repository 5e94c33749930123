//! What the hero costs in memory.

use behaviors::prelude::*;

use crate::counting::allocations;
use crate::hero::{Hero, hero};
use crate::level::LEVEL;
use crate::monkey::Monkey;
use crate::player::Player;

#[test]
fn the_future_is_about_a_kilobyte() {
    // With `save`, each wait and loop holds its place in the journal.
    let bound = if cfg!(feature = "save") { 1_450 } else { 1_150 };
    let mut measure = Behavior::new(|cx| async move { size_of_val(&hero(cx).into_future()) });
    let Status::Done(size) = measure.start(&mut Hero::default()) else { unreachable!() };
    println!("the hero's future takes {size} bytes");
    assert!(size < bound, "it takes {size} bytes");
}

#[test]
fn no_frame_allocates() {
    let mut made = None;
    let to_make = allocations(|| made = Some((Player::new(&LEVEL), Monkey::new(1))));
    assert!(to_make > 0, "the allocator counts the behavior's own box");
    let (mut player, mut monkey) = made.unwrap();
    let to_play = allocations(|| {
        for _ in 0..20_000 {
            let (input, hit) = monkey.next_frame();
            player.hero.has_pistol |= monkey.one_in(50);
            player.advance(&LEVEL, input, hit);
        }
    });
    assert_eq!(to_play, 0);
}
