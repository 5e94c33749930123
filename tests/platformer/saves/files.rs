//! The save file, and all that can be wrong with it.

use std::fs;
use std::path::{Path, PathBuf};

use behaviors::prelude::*;

use super::{hold, moment};
use crate::game::Game;
use crate::hero::{Event, Hero, hero};
use crate::input::Key::{Dash, Right};
use crate::level::{LEVEL, Level};
use crate::player::Player;
use crate::saving::file::{load, save};
use crate::saving::hero::OPTIONS;

/// Where to save, in an empty folder of this test's own.
fn slot(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("saves").join(test);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder.join("quick.save")
}

fn files_beside(path: &Path) -> usize {
    fs::read_dir(path.parent().unwrap()).unwrap().count() - 1
}

fn in_mid_dash() -> Game {
    let mut game = Game::recorded(LEVEL);
    hold(&mut game, 3, &[Right, Dash]);
    game
}

/// Why the file is refused. It also checks that the game and the file are left alone.
fn refusal(path: &Path) -> String {
    let mut game = Game::recorded(LEVEL);
    hold(&mut game, 2, &[Right]);
    let before = (moment(&mut game), game.guard_ids.clone(), fs::read(path).ok());
    let message = load(&mut game, path).expect_err("it loaded").to_string();
    assert_eq!((moment(&mut game), game.guard_ids, fs::read(path).ok()), before);
    message
}

fn refusal_of(bytes: &[u8], path: &Path) -> String {
    fs::write(path, bytes).unwrap();
    refusal(path)
}

fn good_bytes(path: &Path) -> Vec<u8> {
    save(&mut in_mid_dash(), path).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn a_dash_goes_on_in_another_game() {
    let (path, mut game, mut other) = (slot("dash"), in_mid_dash(), Game::recorded(LEVEL));
    save(&mut game, &path).unwrap();
    load(&mut other, &path).unwrap();
    for _ in 0..30 {
        assert_eq!(moment(&mut other), moment(&mut game));
        hold(&mut game, 1, &[]);
        hold(&mut other, 1, &[]);
    }
}

#[test]
fn a_save_takes_the_old_ones_place_and_never_writes_into_it() {
    let path = slot("replace");
    let (old, second_name) = (good_bytes(&path), path.with_file_name("old"));
    fs::hard_link(&path, &second_name).unwrap();
    save(&mut Game::recorded(LEVEL), &path).unwrap();
    assert_ne!(fs::read(&path).unwrap(), old);
    assert_eq!((fs::read(second_name).unwrap(), files_beside(&path)), (old, 1));
}

#[test]
fn a_save_that_fails_leaves_nothing_behind() {
    let path = slot("fail");
    fs::create_dir(&path).unwrap();
    assert!(save(&mut in_mid_dash(), &path).is_err());
    assert_eq!(files_beside(&path), 0);
    assert!(refusal(&path).contains("os error"));
}

#[test]
fn a_dead_hero_does_not_replace_a_save() {
    let (path, mut game) = (slot("dead"), in_mid_dash());
    let old = good_bytes(&path);
    game.player.hero.health = 0;
    assert_eq!(save(&mut game, &path).unwrap_err().to_string(), "the hero is dead");
    assert_eq!(fs::read(&path).unwrap(), old);
}

#[test]
fn a_missing_or_foreign_file_is_refused() {
    let path = slot("foreign");
    assert_eq!(refusal(&path), "nothing has been saved yet");
    assert_eq!(refusal_of(b"Dear diary", &path), "the file is not a save of this game");
    let oversized = [good_bytes(&path), vec![0; 2 << 20]].concat();
    assert_eq!(refusal_of(&oversized, &path), "the file is corrupt");
}

#[test]
fn every_truncation_is_refused() {
    let path = slot("truncated");
    let bytes = good_bytes(&path);
    for length in 0..bytes.len() {
        assert_eq!(refusal_of(&bytes[..length], &path), "the file is truncated", "at {length}");
    }
}

#[test]
fn a_flipped_bit_in_any_byte_is_refused() {
    let path = slot("flipped");
    let bytes = good_bytes(&path);
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        let expected = match at {
            0..8 => "the file is not a save",
            8..12 => "the file is of version",
            _ => "the file is corrupt",
        };
        let message = refusal_of(&damaged, &path);
        assert!(message.starts_with(expected), "at {at}: {message}");
    }
}

#[test]
fn another_version_of_the_file_is_refused() {
    let path = slot("version");
    let mut bytes = good_bytes(&path);
    bytes[8] = 2;
    let message = refusal_of(&bytes, &path);
    assert_eq!(message, "the file is of version 2, and this game reads version 1");
}

#[test]
fn another_level_is_refused() {
    let path = slot("level");
    save(&mut Game::recorded(Level(&["H", "#"])), &path).unwrap();
    assert_eq!(refusal(&path), "the file was saved on another level");
}

#[test]
fn another_hero_is_refused() {
    let path = slot("hero");
    let refusal_with = |behavior: Behavior<Event, Hero, Never>| {
        let player = Player::with_behavior(behavior, &LEVEL);
        save(&mut Game::with_player(player, LEVEL), &path).unwrap();
        refusal(&path)
    };
    let message = refusal_with(Behavior::recorded(OPTIONS.version(99), hero));
    assert!(message.contains("version 99"), "{message}");
    let message = refusal_with(Behavior::recorded(OPTIONS, |_| never()));
    assert!(message.contains("has changed"), "{message}");
}
