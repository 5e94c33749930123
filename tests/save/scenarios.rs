//! What a player would notice of a save.

use behaviors::prelude::*;
use behaviors::save::{Error, Options};

use crate::game::{Cx, Game, World, say};
use crate::support::{assert_mentions, line_at, ms};

#[test]
fn timers_are_not_lost_in_a_save() {
    async fn chest(cx: Cx) {
        cx.with(|world| world.gold += 1);
        cx.sleep(ms(100)).await;
        say(cx, "open");
    }
    let mut original = Game::new(chest);
    original.behavior.tick(ms(60), &mut original.world);

    let mut copy = original.load_into(chest).unwrap();
    assert_eq!(copy.behavior.tick(ms(39), &mut copy.world), Status::Running);
    assert_eq!(copy.play(""), "");
    assert_eq!(copy.play("1"), "open");
    assert_eq!(copy.world.gold, 1);
}

#[test]
fn code_that_changed_under_a_save_is_an_error_that_names_the_place() {
    async fn two_keys(cx: Cx, key: char) {
        cx.event(key).await;
        cx.event('b').await;
    }
    let place = line_at(-3);
    let mut original = Game::new(|cx| two_keys(cx, 'a'));
    original.play("a");

    let error = original.load_into(|cx| two_keys(cx, 'c')).unwrap_err();
    assert!(matches!(error, Error::Diverged { location: Some(_), .. }));
    assert_mentions(&error.to_string(), &["the code has changed", &place, "does not accept"]);
}

#[test]
fn a_behavior_that_has_not_started_starts_after_the_restore() {
    let hello = |cx| async move { say(cx, "hello") };
    let mut original =
        Game { behavior: Behavior::recorded(Options::new(), hello), world: World::default() };
    let mut copy = original.load_into(hello).unwrap();
    assert!(copy.behavior.needs().woken());
    assert_eq!(copy.play(""), "hello");
}

#[test]
fn one_snapshot_can_be_rolled_back_to_again_and_again() {
    let count = |cx: Cx| async move {
        for round in 0.. {
            cx.sleep(ms(3)).await;
            say(cx, round);
        }
    };
    let mut game = Game::new(count);
    assert_eq!(game.play("4"), "0");
    let saved = game.save().unwrap();
    for _ in 0..3 {
        assert_eq!(game.play("5"), "1 2");
        game.behavior = Behavior::restore(&saved, &game.world, Options::new(), count).unwrap();
    }
}

#[test]
fn a_restored_behavior_shows_its_states() {
    let guard = |cx: Cx| async move {
        cx.event('!').named("patrol").await;
        cx.sleep(ms(9)).named("alert").await;
    };
    let mut original = Game::new(guard);
    original.play("!4");
    let mut copy = original.load_into(guard).unwrap();
    copy.behavior.inspect(10);
    copy.play("");
    let tree = copy.behavior.tree().unwrap();
    assert_eq!(tree.states(), ["alert"]);
    assert_mentions(&tree.to_string(), &["5ms"]);
}
