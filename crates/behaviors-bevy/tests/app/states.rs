//! Waiting for Bevy's `States`.

use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;

use crate::support::*;

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Playing,
}

#[derive(SubStates, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playing)]
enum Turn {
    #[default]
    Ours,
}

#[test]
fn a_body_runs_for_as_long_as_a_state_or_a_sub_state_lasts() {
    let mut game = Game::new();
    game.app.add_plugins(StatesPlugin).init_state::<Screen>().add_sub_state::<Turn>();
    game.actor(|me| forever(move || me.while_state(Screen::Playing, witness(me, "level"))));
    game.actor(|me| async move {
        me.until_state(Screen::Menu).await;
        log(&me, "menu");
        log(&me, format!("{:?}", me.while_state(Turn::Ours, never()).await));
    });
    assert_eq!(game.frame(10), ["menu"]);
    let mut go = |screen| {
        game.resource_mut::<NextState<Screen>>().set(screen);
        game.frame(10)
    };
    assert_eq!(go(Screen::Playing), ["level starts"]);
    assert_eq!(go(Screen::Menu), ["level exits, present", "None"]);
    assert_eq!(go(Screen::Playing), ["level starts"]);
}

#[test]
fn a_body_that_is_paused_outside_a_state_goes_on_where_it_was() {
    let mut game = Game::new();
    game.app.add_plugins(StatesPlugin).init_state::<Screen>();
    game.actor(|me| {
        me.pause_while(me.condition(not(in_state(Screen::Playing))), witness(me, "level"))
    });
    let mut go = |screen, millis| {
        game.resource_mut::<NextState<Screen>>().set(screen);
        game.frame(millis)
    };
    assert_eq!(go(Screen::Playing, 60), ["level starts"]);
    assert_eq!(go(Screen::Menu, 500), NOTHING);
    assert_eq!(go(Screen::Playing, 39), NOTHING);
    assert_eq!(go(Screen::Playing, 1), ["level wakes"]);
}

#[test]
fn a_state_that_was_not_added_says_what_to_call() {
    let mut game = Game::new();
    game.actor(|me| me.until_state(Screen::Menu));
    let [fault] = &game.faulty_frame(0)[..] else { panic!("expected one fault") };
    assert!(fault.fault.message.contains("init_state::<app::states::Screen>"), "{fault}");
}
