//! What a load does to guards, turrets and shots.

use std::collections::BTreeSet;

use super::{hold, moment, reloaded};
use crate::game::Game;
use crate::input::Key::{Down, Fire, Jump, Left, Right};
use crate::level::Level;
use crate::scene::Mood;

/// The near guard sees the hero. The far one can only hear of him.
const YARD: Level =
    Level(&["#             H     G   #    G  ", "################################"]);

fn until(game: &mut Game, is_there: impl Fn(&Game) -> bool) {
    for _ in 0..2000 {
        if is_there(game) {
            return;
        }
        hold(game, 1, &[]);
    }
    panic!("it never happened: {:?}", game.scene);
}

fn until_mood(game: &mut Game, guard: usize, mood: Mood) {
    until(game, |game| game.scene.guards[guard].mood == Some(mood));
}

#[test]
fn each_guard_keeps_his_place_and_his_mood() {
    let (mut game, mut seen) = (Game::recorded(YARD), BTreeSet::new());
    for _ in 0..900 {
        hold(&mut game, 1, &[]);
        assert_eq!(reloaded(&mut game).scene, game.scene);
        seen.extend(game.scene.guards[0].mood.map(Mood::name));
    }
    assert_eq!(seen.len(), 6, "only {seen:?} were saved");
}

#[test]
fn a_patrol_goes_on_the_way_it_was_going() {
    let mut game = Game::recorded(Level(&["H#      G    ", "#############"]));
    for _ in 0..2 {
        let facing = game.scene.guards[0].facing;
        until(&mut game, |game| game.scene.guards[0].facing != facing);
        hold(&mut game, 20, &[]);
        let (mut copy, from) = (reloaded(&mut game), game.scene.guards[0].feet);
        hold(&mut game, 40, &[]);
        hold(&mut copy, 40, &[]);
        assert_eq!(copy.scene.guards, game.scene.guards);
        assert_ne!(copy.scene.guards[0].feet, from);
    }
}

#[test]
fn a_shout_begins_again_and_is_heard() {
    let mut game = Game::recorded(YARD);
    until_mood(&mut game, 0, Mood::Alarm);
    hold(&mut game, 30, &[]);
    let mut copy = reloaded(&mut game);
    hold(&mut copy, 30, &[]);
    assert_eq!((copy.scene.guards[0].mood, copy.scene.sirens), (Some(Mood::Alarm), 1));
    hold(&mut copy, 10, &[]);
    assert_eq!((copy.scene.guards[1].mood, copy.scene.sirens), (Some(Mood::Chase), 0));
}

#[test]
fn a_dead_guard_stays_dead_and_one_who_died_later_lives() {
    let mut game = Game::recorded(YARD);
    let before = moment(&mut game);
    game.remove_guard(0);
    let mut copy = reloaded(&mut game);
    hold(&mut copy, 5, &[]);
    assert_eq!((copy.stage.len(), copy.scene.guards[0].mood), (1, None));
    copy.return_to(before).unwrap();
    assert_eq!((copy.stage.len(), copy.scene.guards[0].mood), (2, Some(Mood::Patrol)));
}

#[test]
fn without_guards_a_load_on_every_frame_changes_nothing() {
    let level = Level(&["T   *  P H      *    ", "#####################"]);
    let (mut game, mut copy) = (Game::recorded(level), Game::recorded(level));
    let (mut darts, mut bullets) = (0, 0);
    let script = [(40, Left), (200, Down), (5, Fire), (30, Jump), (60, Right), (200, Down)];
    for key in script.into_iter().flat_map(|(frames, key)| vec![key; frames]) {
        hold(&mut game, 1, &[key]);
        hold(&mut copy, 1, &[key]);
        copy = reloaded(&mut copy);
        assert_eq!(moment(&mut copy), moment(&mut game));
        darts += game.scene.darts.len();
        bullets += game.scene.bullets.len();
    }
    assert!(darts > 0 && bullets > 0 && game.scene.gems.len() == 1, "{:?}", game.scene);
}
