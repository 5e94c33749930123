//! What the plugin's options change.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::error::{FallbackErrorHandler, ignore};

use crate::support::*;

#[test]
fn a_fault_as_an_error_fails_the_update_unless_the_handler_says_otherwise() {
    let mut game = Game::with(BehaviorPlugin::default().faults_as_errors());
    let fail = |me: Actor| async move { assert!(me.read(|it: &Health| it.0 > 10), "too weak") };
    game.insert_resource(FallbackErrorHandler(ignore));
    game.actor(fail);
    assert_eq!(game.faulty_frame(0).len(), 1);

    game.insert_resource(FallbackErrorHandler::default());
    let actor = game.actor(fail);
    let panic = catch_unwind(AssertUnwindSafe(|| game.app.update())).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains(&format!("on entity {actor}")), "{message}");
    assert!(message.contains("too weak"), "{message}");
}

#[test]
fn a_disabled_entity_has_no_time_no_events_and_no_states() {
    let mut game = Game::with(BehaviorPlugin::default().freeze_disabled());
    let actor = game.actor(|me| me.having(Stunned, witness(me, "it")));
    assert_eq!(game.frame(60), ["it starts"]);
    game.entity_mut(actor).insert(Disabled);
    game.hit(actor, 1);
    game.write_message(Ping(1));
    assert_eq!(game.frame(1000), NOTHING);
    assert!(!game.has::<Stunned>(actor));
    game.entity_mut(actor).remove::<Disabled>();
    assert_eq!([game.frame(39), game.frame(1)], [&[][..], &["it wakes"]]);
    assert!(game.has::<Stunned>(actor));
    game.entity_mut(actor).insert(Disabled);
    game.frame(0);
    game.despawn(actor);
    assert_eq!(game.log(), ["it exits, gone"]);
}

#[test]
fn a_behavior_begins_when_it_is_enabled_and_freezes_at_the_instant_it_disables_itself() {
    let mut game = Game::with(BehaviorPlugin::default().freeze_disabled());
    let actor = game.actor(|me| async move {
        log(&me, "begins");
        me.when(|Stunned| true).await;
        me.insert(Disabled);
        me.sleep(ms(1)).await;
        log(&me, "ends");
    });
    game.entity_mut(actor).insert(Disabled);
    assert_eq!(game.frame(10), NOTHING);
    game.entity_mut(actor).remove::<Disabled>();
    assert_eq!(game.frame(10), ["begins"]);
    game.entity_mut(actor).insert(Stunned);
    assert_eq!(game.frame(10), NOTHING);
    game.entity_mut(actor).remove::<Disabled>();
    assert_eq!(game.frame(10), ["ends"]);
}
