//! How each save in `version-1-poses/` came about.

use super::hold;
use crate::game::Game;
use crate::hero::Animation;
use crate::input::Input;
use crate::input::Key::{Dash, Down, Fire, Jump, Reload, Right};
use crate::level::Level;
use crate::physics::Side;

pub const LEDGE: Level = Level(&[
    "               HP                       ",
    "####################                    ",
    "                                        ",
    "                                        ",
    "########################################",
]);

/// The file's name, what he is doing in it, and how he got there.
pub type Pose = (&'static str, Animation, fn(&mut Game));

pub const POSES: [Pose; 9] = [
    ("idle", Animation::Idle, |game| hold(game, 10, &[])),
    ("reloading", Animation::Run, |game| {
        hold(game, 12, &[Right]);
        hold(game, 1, &[Right, Fire]);
        hold(game, 3, &[Right, Reload]);
    }),
    ("jump", Animation::Jump, |game| hold(game, 4, &[Jump])),
    ("winding-up", Animation::Crouch, |game| hold(game, 40, &[Down])),
    ("super-jump", Animation::SuperJump, |game| {
        hold(game, 40, &[Down]);
        hold(game, 4, &[]);
    }),
    ("coyote-time", Animation::Fall, |game| {
        while game.player.hero.animation != Some(Animation::Fall) {
            hold(game, 1, &[Right]);
        }
    }),
    ("hurt-in-a-dash", Animation::Hurt, |game| {
        hold(game, 3, &[Dash]);
        hit(game);
        hold(game, 5, &[]);
    }),
    ("buffered-jump", Animation::Hurt, |game| {
        hit(game);
        hold(game, 20, &[]);
        hold(game, 1, &[Jump]);
    }),
    ("dead", Animation::Dead, |game| {
        game.player.hero.health = 0;
        hold(game, 5, &[]);
    }),
];

fn hit(game: &mut Game) {
    game.player.advance(&LEDGE, Input::default(), Some(Side::Left));
}
