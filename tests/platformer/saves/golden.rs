//! Saves of version 1, as players have them on disk. Commit 087d74f wrote them.
//!
//! If these fail, such saves no longer load. Undo the change, or raise the version and add a file.

use super::poses::{LEDGE, POSES};
use super::{hold, moment};
use crate::game::Game;
use crate::hero::Animation;
use crate::input::Key::{Dash, Fire, Reload, Restart, Right};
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

#[test]
fn he_carries_on_from_every_pose() {
    for (name, animation, strike_pose) in POSES {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/platformer/saves/version-1-poses");
        let bytes = std::fs::read(format!("{folder}/{name}.save")).unwrap();
        let (mut loaded, mut played) = (Game::recorded(LEDGE), Game::recorded(LEDGE));
        let outcome = loaded.return_to(decode(&bytes, LEDGE).unwrap());
        outcome.unwrap_or_else(|error| panic!("{name}: {error}"));
        strike_pose(&mut played);
        assert_eq!(loaded.player.hero.animation, Some(animation), "{name}");

        for frame in 0..120 {
            assert_eq!(loaded.player.hero, played.player.hero, "{name}, frame {frame}");
            let keys: &[_] = if frame == 90 { &[Restart] } else { &[] };
            hold(&mut loaded, 1, keys);
            hold(&mut played, 1, keys);
        }
    }
}
