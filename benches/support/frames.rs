//! The cost of one frame of the platformer's hero, without his physics.

use std::hint::black_box;
use std::iter;

use crate::hero::Hero;
use crate::input::Input;
use crate::level::LEVEL;
use crate::monkey::Monkey;
use crate::physics::{Body, Side};
use crate::player::Player;

pub const FRAMES: usize = 200_000;

struct Frame {
    /// Where physics has put him.
    body: Body,
    health: u8,
    has_pistol: bool,
    input: Input,
    hit: Option<Side>,
}

/// A game that was played beforehand, so that neither dice nor physics pad anybody's time.
pub struct Script(Vec<Frame>);

impl Script {
    pub fn random() -> Self {
        let (mut player, mut monkey) = (Player::new(&LEVEL), Monkey::new(1));
        let play = || {
            let (input, hit) = monkey.next_frame();
            player.hero.has_pistol |= monkey.one_in(50);
            player.move_body(&LEVEL);
            let hero = &player.hero;
            let (body, health, has_pistol) = (hero.body, hero.health, hero.has_pistol);
            player.react(input, hit);
            Frame { body, health, has_pistol, input, hit }
        };
        Self(iter::repeat_with(play).take(FRAMES).collect())
    }

    pub fn play_unrecorded(&self) -> u64 {
        self.play(Player::new(&LEVEL))
    }

    pub fn play(&self, player: Player) -> u64 {
        self.play_on(player, |player| &mut player.hero, Player::react)
    }

    /// Returns a checksum.
    #[inline(never)]
    pub fn play_on<M>(
        &self,
        mind: M,
        hero_of: impl Fn(&mut M) -> &mut Hero,
        react: impl Fn(&mut M, Input, Option<Side>),
    ) -> u64 {
        let mut mind = black_box(mind);
        self.0.iter().fold(0, |sum: u64, frame| {
            let hero = hero_of(&mut mind);
            (hero.body, hero.health, hero.has_pistol) =
                (frame.body, frame.health, frame.has_pistol);
            react(&mut mind, frame.input, frame.hit);
            let hero = hero_of(&mut mind);
            let (speed, animation) = (hero.body.speed, hero.animation);
            let outcome = (speed.x + speed.y) as u64 ^ animation.map_or(0, |it| it as u64) << 32;
            sum.wrapping_mul(31).wrapping_add(outcome)
        })
    }
}
