//! A save of version 1, as a player has it on disk.
//!
//! If these fail, such saves no longer load. Undo the change, or raise the version and add a file.

use super::{hold, moment};
use crate::game::Game;
use crate::hero::Animation;
use crate::input::Key::{Dash, Fire, Reload, Right};
use crate::level::Level;
use crate::saving::format::{decode, encode};
use crate::scene::Mood;

const GOLDEN: &[u8] = include_bytes!("version-1.save");
const RANGE: Level = Level(&["T        HP     G   ^ * ", "########################"]);

/// He is dashing and reloading, a guard is shouting, and a bullet and a dart are in the air.
fn as_it_was_saved() -> Game {
    let mut game = Game::recorded(RANGE);
    for (frames, keys) in
        [(95, &[][..]), (12, &[Right]), (1, &[Fire]), (1, &[Reload]), (3, &[Dash])]
    {
        hold(&mut game, frames, keys);
    }
    game
}

#[test]
fn it_is_written_back_byte_for_byte() {
    assert_eq!(encode(decode(GOLDEN, RANGE).unwrap()).unwrap(), GOLDEN);
}

#[test]
fn it_loads_and_plays_on() {
    let (mut loaded, mut played) = (Game::recorded(RANGE), as_it_was_saved());
    loaded.return_to(decode(GOLDEN, RANGE).unwrap()).unwrap();
    let (hero, scene) = (&loaded.player.hero, &loaded.scene);
    assert_eq!((hero.animation, hero.is_reloading), (Some(Animation::Dash), true));
    assert_eq!((scene.bullets.len(), scene.darts.len()), (1, 1));
    assert_eq!(scene.guards[0].mood, Some(Mood::Alarm));
    assert_eq!((scene, loaded.trail_left), (&played.scene, played.trail_left));

    // This starts the guard afresh here too.
    let now = moment(&mut played);
    played.return_to(now).unwrap();
    for _ in 0..120 {
        assert_eq!((&loaded.player.hero, &loaded.scene), (&played.player.hero, &played.scene));
        hold(&mut loaded, 1, &[]);
        hold(&mut played, 1, &[]);
    }
}
