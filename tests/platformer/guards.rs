//! Guards, on their stage.

use crate::game::Game;
use crate::input::{Input, Key, Keys};
use crate::level::{Level, TILE};
use crate::physics::Side;
use crate::scene::Mood::{self, Alarm, Chase, GiveUp, Notice, Patrol, Return};

/// The second guard is behind a wall and within earshot of the first. The third is too far away.
const YARD: Level = Level(&[
    "                    #                             ",
    "                    #                             ",
    " H #          G     #   G                    G    ",
    "##################################################",
]);

/// Stands the hero at this column, and keeps him alive.
fn frame(game: &mut Game, column: i32) {
    game.player.hero.body.feet.x = column * TILE + TILE / 2;
    game.player.hero.health = 3;
    game.advance(Input::default());
    assert!(game.stage.take_faults().is_empty());
}

fn mood(game: &Game, guard: usize) -> Option<Mood> {
    game.scene.guards[guard].mood
}

/// The moods that one guard goes through while the hero stands at `column`.
fn watch(game: &mut Game, guard: usize, column: i32, frames: usize) -> Vec<Mood> {
    let mut moods = Vec::new();
    for _ in 0..frames {
        frame(game, column);
        moods.extend(mood(game, guard));
    }
    moods.dedup();
    moods
}

/// The hero shows himself to the first guard, and hides once he has been chased for a while.
fn provoked_until(wanted: Mood) -> Game {
    let mut game = Game::new(YARD);
    for now in 0..1000 {
        frame(&mut game, if (10..100).contains(&now) { 10 } else { 1 });
        if mood(&game, 0) == Some(wanted) {
            return game;
        }
    }
    panic!("he never came to {wanted:?}");
}

#[test]
fn a_guard_patrols_to_either_side_of_his_post() {
    let mut game = Game::new(YARD);
    let offsets: Vec<i32> = (0..600)
        .map(|_| {
            assert_eq!(watch(&mut game, 0, 1, 1), [Patrol]);
            game.scene.guards[0].feet.x - game.scene.guards[0].post
        })
        .collect();
    assert_eq!(
        [offsets.iter().min(), offsets.iter().max()],
        [Some(&(-2 * TILE)), Some(&(2 * TILE))]
    );
}

#[test]
fn he_notices_raises_the_alarm_chases_gives_up_and_returns() {
    let mut game = Game::new(YARD);
    assert_eq!(watch(&mut game, 0, 10, 90), [Notice, Alarm, Chase]);
    assert!(game.scene.guards[0].feet.x < game.scene.guards[0].post - TILE);
    assert_eq!(watch(&mut game, 0, 1, 600), [Chase, GiveUp, Return, Patrol]);
    assert!(!game.scene.guards[0].must_return());
}

#[test]
fn he_does_not_see_behind_him_or_through_rock() {
    assert_eq!(watch(&mut Game::new(YARD), 0, 16, 60), [Patrol]);
    assert_eq!(watch(&mut Game::new(YARD), 1, 19, 60), [Patrol]);
}

#[test]
fn a_glimpse_raises_no_alarm() {
    let mut game = provoked_until(Notice);
    assert_eq!(watch(&mut game, 0, 1, 200), [Notice, Patrol]);
}

#[test]
fn seeing_the_hero_again_renews_a_chase() {
    let mut game = provoked_until(Chase);
    for _ in 0..3 {
        assert_eq!(watch(&mut game, 0, 1, 80), [Chase]);
        let ahead = (game.scene.guards[0].feet.x / TILE - 2).max(4);
        game.scene.guards[0].feet.x = (ahead + 2) * TILE;
        assert_eq!(watch(&mut game, 0, ahead, 1), [Chase]);
    }
}

#[test]
fn he_can_be_provoked_on_his_way_back() {
    let mut game = provoked_until(Return);
    watch(&mut game, 0, 1, 2);
    assert_eq!(game.scene.guards[0].facing, Side::Right);
    let ahead = game.scene.guards[0].feet.x / TILE + 3;
    assert_eq!(watch(&mut game, 0, ahead, 1), [Notice]);
}

#[test]
fn the_alarm_brings_those_within_earshot_in_the_same_frame() {
    let game = provoked_until(Chase);
    assert_eq!([1, 2].map(|guard| mood(&game, guard)), [Some(Chase), Some(Patrol)]);
}

#[test]
fn he_stops_at_a_ledge() {
    let mut game = Game::new(Level(&["  H   G   ", "###  #####"]));
    assert_eq!(watch(&mut game, 0, 2, 300), [Notice, Alarm, Chase]);
    assert_eq!(game.scene.guards[0].feet.x / (TILE / 2), 10);
}

#[test]
fn he_can_be_removed_in_any_state_and_leaves_nothing_behind() {
    for state in [Patrol, Notice, Alarm, Chase, GiveUp, Return] {
        let mut game = provoked_until(state);
        assert_eq!(game.scene.sirens, u8::from(state == Alarm));
        game.remove_guard(0);
        assert_eq!((mood(&game, 0), game.scene.sirens, game.stage.len()), (None, 0, 2));
        let removed = game.scene.guards[0].clone();
        watch(&mut game, 0, 10, 200);
        assert_eq!(game.scene.guards[0], removed, "he was removed in {state:?}");
    }
}

#[test]
fn shot_in_mid_shout_he_warns_nobody() {
    let mut game = provoked_until(Alarm);
    game.player.hero.has_pistol = true;
    for _ in 0..2 {
        game.advance(Input::default().then(Keys::of(&[Key::Fire])));
    }
    assert_eq!(watch(&mut game, 1, 10, 200), [Patrol]);
    assert!(!game.stage.contains(game.guard_ids[0]) && game.scene.sirens == 0);
}

#[test]
fn restart_brings_the_guards_back() {
    let mut game = provoked_until(Alarm);
    game.remove_guard(1);
    game.advance(Input::default().then(Keys::of(&[Key::Restart])));
    let mut fresh = Game::new(YARD);
    fresh.advance(Input::default());
    assert_eq!((&game.scene.guards, game.scene.sirens), (&fresh.scene.guards, 0));
    assert_eq!(game.stage.len(), 3);
}

#[test]
fn after_a_catch_he_stands_still_for_longer_than_the_hero_reels() {
    let mut game = provoked_until(Chase);
    while !game.player.hero.is_blinking {
        frame(&mut game, 10);
    }
    let feet = game.scene.guards[0].feet;
    assert_eq!(watch(&mut game, 0, 8, 36), [Chase]);
    assert_eq!(game.scene.guards[0].feet, feet);
    watch(&mut game, 0, 8, 12);
    assert!(game.scene.guards[0].feet.x < feet.x);
}
