//! The game: two heroes who hurt each other with dashes and shots.

use crate::hero::{Animation, Hero};
use crate::input::Input;
use crate::level::Level;
use crate::physics::Side;
use crate::player::Player;

const ARENA: Level = Level(&[
    "                ",
    "                ",
    "                ",
    "  ###      ###  ",
    "                ",
    "    H      H    ",
    "################",
]);

pub struct Duel {
    pub players: [Player; 2],
    pub hits_taken: [u32; 2],
}

impl Duel {
    pub fn new(make_player: fn(&Level) -> Player) -> Self {
        let mut players = [make_player(&ARENA), make_player(&ARENA)];
        for (Player { hero, .. }, home) in players.iter_mut().zip(ARENA.find(b'H')) {
            (hero.home, hero.body.feet) = (home, home);
        }
        Self { players, hits_taken: [0; 2] }
    }

    pub fn advance(&mut self, inputs: [Input; 2]) {
        let [left, right] = self.heroes();
        let hits = [hit(right, left), hit(left, right)];
        for (index, player) in self.players.iter_mut().enumerate() {
            player.hero.has_pistol = true;
            player.advance(&ARENA, inputs[index], hits[index]);
            self.hits_taken[index] += u32::from(hits[index].is_some());
        }
    }

    pub fn heroes(&self) -> [&Hero; 2] {
        self.players.each_ref().map(|player| &player.hero)
    }

    /// Covers the worlds alone. A behavior that differs soon makes its world differ.
    pub fn checksum(&self) -> u128 {
        let bytes = postcard::to_allocvec(&(self.heroes(), self.hits_taken));
        crc32fast::hash(&bytes.expect("the worlds are plain data")).into()
    }
}

/// The way that the victim is knocked, by a dash that touches him or a shot along his floor.
fn hit(attacker: &Hero, victim: &Hero) -> Option<Side> {
    let (from, to) = (attacker.body.feet, victim.body.feet);
    let is_rammed =
        attacker.animation == Some(Animation::Dash) && attacker.hitbox().overlaps(victim.hitbox());
    let is_shot =
        attacker.has_fired && from.y == to.y && Side::of(to.x - from.x) == attacker.facing;
    let is_vulnerable = !victim.is_blinking && !victim.is_dead();
    ((is_rammed || is_shot) && is_vulnerable).then_some(attacker.facing)
}
