//! Seeded play with random keys and hits.

use std::collections::BTreeSet;

use crate::hero::{Animation, CHARGES, Event, Hero};
use crate::input::Key;
use crate::level::{LEVEL, Level};
use crate::monkey::Monkey;
use crate::oracle::Oracle;
use crate::player::Player;

const CASES: u64 = 60;
const FRAMES: usize = 1500;

/// Has an edge wherever he stands.
const LEDGES: Level = Level(&[
    "          H         ",
    " #   #    #   #   # ",
    "                    ",
    "                    ",
    "#  #   ##   #   #   ",
    "                    ",
    "                    ",
    "## ## ## ## ## ## ##",
]);

pub fn cases() -> impl Iterator<Item = (u64, Level)> {
    (0..CASES).zip([LEVEL, LEDGES].into_iter().cycle())
}

#[test]
fn he_never_jumps_from_thin_air_and_never_crouches_in_it() {
    let (mut jumps, mut coyote_jumps, mut crouches) = (0, 0, 0);
    for (seed, level) in cases() {
        let (mut monkey, mut player) = (Monkey::new(seed), Player::new(&level));
        // Frames since he last stood, or `None` once he has used that footing to jump.
        let mut since_footing = Some(0);
        for frame in 0..FRAMES {
            let (input, hit) = monkey.next_frame();
            let mut unaided = player.hero.body;
            unaided.step(&level);
            player.advance(&level, input, hit);
            let hero = &player.hero;
            since_footing =
                if unaided.on_ground { Some(0) } else { since_footing.map(|it| it + 1) };
            if input.pressed.has(Key::Restart) && !hero.is_dead() {
                since_footing = Some(0);
            }
            if hero.body.speed.y < unaided.speed.y.min(0) {
                assert!(
                    matches!(since_footing, Some(..=6)),
                    "air jump: seed {seed}, frame {frame}"
                );
                jumps += 1;
                coyote_jumps += u32::from(!unaided.on_ground);
                since_footing = None;
            }
            assert_eq!(hero.is_low, hero.animation == Some(Animation::Crouch));
            assert!(!hero.is_low || hero.body.on_ground, "air crouch: seed {seed}, frame {frame}");
            assert!(!level.blocks(hero.body.area()), "in a wall: seed {seed}, frame {frame}");
            crouches += u32::from(hero.is_low);
        }
    }
    assert!(
        jumps > 1000 && coyote_jumps > 10 && crouches > 1000,
        "{jumps} {coyote_jumps} {crouches}"
    );
}

#[test]
fn he_agrees_with_a_plain_enum_on_every_frame() {
    // The oracle has counters in place of these two.
    let visible = |hero: &Hero| Hero { wants_jump: false, has_footing: false, ..hero.clone() };
    let mut seen = BTreeSet::new();
    for (seed, level) in cases() {
        let (mut monkey, mut player) = (Monkey::new(seed), Player::new(&level));
        let mut oracle = Oracle::new(Hero::at(level.start()));
        for frame in 0..FRAMES {
            if monkey.one_in(100) {
                for hero in [&mut player.hero, &mut oracle.hero] {
                    (hero.has_pistol, hero.charges) = (true, CHARGES);
                }
            }
            let (input, hit) = monkey.next_frame();
            player.advance(&level, input, hit);
            oracle.advance(&level, input, hit);
            if monkey.one_in(20) {
                player.behavior.feed(&Event::DashAnimationEnded, &mut player.hero);
            }
            assert_eq!(visible(&player.hero), visible(&oracle.hero), "seed {seed}, frame {frame}");
            seen.extend(player.hero.animation.map(Animation::name));
            seen.extend(player.hero.is_reloading.then_some("reloading"));
        }
    }
    assert_eq!(seen.len(), 10, "only {seen:?} were compared");
}
