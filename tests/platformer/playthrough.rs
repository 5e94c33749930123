//! The level, and what is in it.

use crate::game::Game;
use crate::hero::{CHARGES, HEALTH};
use crate::input::Key::{self, Dash, Down, Jump, Left, Right};
use crate::input::{Input, Keys};
use crate::level::{LEVEL, Level, TILE};

struct Bot {
    game: Game,
    input: Input,
}

impl Bot {
    fn new(level: Level) -> Self {
        Self { game: Game::new(level), input: Input::default() }
    }

    fn hold(&mut self, frames: usize, keys: &[Key]) {
        for _ in 0..frames {
            self.input = self.input.then(Keys::of(keys));
            self.game.advance(self.input);
        }
    }

    /// Steers for the middle of a column with these keys held, until he stands there.
    fn go(&mut self, column: i32, keys: &[Key]) {
        for frame in 0..600 {
            let body = self.game.player.hero.body;
            let offset = column * TILE + TILE / 2 - body.feet.x - 2 * body.speed.x;
            let side = (offset.abs() > TILE / 4).then_some(if offset < 0 { Left } else { Right });
            if frame > 0 && side.is_none() && body.on_ground {
                return self.hold(6, &[]);
            }
            self.hold(1, &[keys, side.as_slice()].concat());
        }
        panic!("he never came to column {column}: {:?}", self.game.player.hero);
    }
}

#[test]
fn every_gem_can_be_reached_unharmed() {
    let mut bot = Bot::new(LEVEL);
    bot.game.stage.clear(&mut bot.game.scene);
    (0..bot.game.scene.guards.len()).for_each(|guard| bot.game.remove_guard(guard));

    for (column, keys) in [(6, &[Jump][..]), (7, &[]), (12, &[Jump]), (13, &[]), (17, &[Jump])] {
        bot.go(column, keys);
    }
    bot.go(21, &[Jump]);
    bot.go(38, &[]);
    bot.go(37, &[]);
    bot.hold(40, &[Down]);
    bot.go(35, &[]);
    bot.go(29, &[]);
    bot.hold(24, &[Left, Jump]);
    bot.go(21, &[Dash]);
    bot.go(15, &[]);
    for column in [13, 10, 8, 4] {
        bot.go(column, if column == 8 { &[] } else { &[Jump] });
    }
    bot.go(3, &[]);

    let hero = &bot.game.player.hero;
    assert_eq!(bot.game.scene.gems, []);
    assert_eq!((hero.health, hero.has_pistol, hero.charges), (HEALTH, true, CHARGES));
}

#[test]
fn darts_hit_a_standing_hero_and_miss_a_crouching_one() {
    for (keys, health) in [(&[][..], HEALTH - 1), (&[Down], HEALTH)] {
        let mut bot = Bot::new(Level(&["T   H     ", "##########"]));
        bot.hold(170, keys);
        assert_eq!(bot.game.player.hero.health, health);
    }
}

#[test]
fn spikes_hurt_and_the_pit_kills() {
    let mut bot = Bot::new(Level(&["    H ^   ", "  ########"]));
    bot.hold(20, &[Right]);
    assert_eq!(bot.game.player.hero.health, HEALTH - 1);
    bot.hold(120, &[Left]);
    assert!(bot.game.player.hero.is_dead());
}
