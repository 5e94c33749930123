//! The hero can be saved on any frame.

use std::collections::BTreeSet;
use std::mem;

use behaviors::prelude::*;
use behaviors::save::verify;

use crate::hero::{Animation, HEALTH, Hero, hero};
use crate::input::{Input, Key};
use crate::level::Level;
use crate::monkey::Monkey;
use crate::player::Player;
use crate::random_keys::cases;
use crate::saving::hero::OPTIONS;

#[test]
fn a_twin_that_is_restored_on_every_frame_does_what_he_does() {
    let seen = std::cell::RefCell::new(BTreeSet::new());
    for (seed, level) in cases().take(12) {
        let mut monkey = Monkey::new(seed);
        let script = (0..1500).map(|_| (monkey.next_frame(), monkey.one_in(50)));
        let start = Hero::at(level.start());
        let outcome = verify(OPTIONS, hero, start, script, |behavior, frame, world| {
            let &((input, hit), finds_pistol) = frame;
            world.has_pistol |= finds_pistol;
            // A `Player` owns both, so he has them on loan for the frame.
            let lent = mem::replace(behavior, Behavior::new(hero));
            let mut player = Player { hero: world.clone(), behavior: lent };
            player.advance(&level, input, hit);
            (*world, *behavior) = (player.hero, player.behavior);
            seen.borrow_mut().extend(world.animation.map(Animation::name));
            seen.borrow_mut().extend(world.is_reloading.then_some("reloading"));
        });
        outcome.unwrap_or_else(|mismatch| panic!("seed {seed}: {mismatch}"));
    }
    assert_eq!(seen.borrow().len(), 10, "only {seen:?} were saved");
}

#[test]
fn his_snapshot_stays_small_through_one_long_life() {
    let level = Level(&["     H      ", " ##  #   ## ", "            ", "############"]);
    let (mut player, mut monkey) = (Player::recorded(&level), Monkey::new(3));
    player.hero.has_pistol = true;
    for frame in 0..20_000 {
        let (input, hit) = monkey.next_frame();
        let input = if input.pressed.has(Key::Restart) { Input::default() } else { input };
        player.hero.health = HEALTH;
        player.advance(&level, input, hit);
        let size = player.save().unwrap().behavior.to_bytes().unwrap().len();
        assert!(size < 4096, "{size} bytes at frame {frame}");
    }
    assert!(player.hero.has_pistol, "he has never respawned");
}
