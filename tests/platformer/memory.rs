//! What the hero costs in memory.

use crate::counting::allocations;
use crate::level::LEVEL;
use crate::monkey::Monkey;
use crate::player::Player;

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
