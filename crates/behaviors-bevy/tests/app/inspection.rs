//! The live tree.

use crate::support::*;

fn guard(me: Actor) -> impl Future {
    me.sleep(ms(3000))
        .named("nap")
        .interrupted_by(move || me.on::<Hit>(), move |_| me.sleep(ms(500)).named("ouch"))
}

fn states(game: &Game, entity: Entity) -> Vec<Vec<&str>> {
    game.get::<LiveTree>(entity).unwrap().trees().iter().map(|tree| tree.states()).collect()
}

#[test]
fn a_running_behavior_can_be_watched_from_any_moment_on() {
    let mut game = Game::new();
    let actor = game.actor(guard);
    game.frame(1000);
    game.entity_mut(actor).insert(LiveTree::default());
    game.frame(500);
    assert_eq!(states(&game, actor), [["nap"]]);
    let tree = game.get::<LiveTree>(actor).unwrap();
    assert!(format!("{tree:#}").contains("sleep, 1.5s left\n"), "{tree:#}");
    assert!(!tree.to_string().contains("src/"), "waits are located in the user's code:\n{tree}");

    game.hit(actor, 1);
    game.frame(100);
    assert_eq!(states(&game, actor), [["ouch"]]);
    game.frame(5000);
    assert!(states(&game, actor).is_empty());
}

#[test]
fn the_tree_follows_slots_and_replacements() {
    let named = |name: &'static str| Behavior::new(move |_| never().named(name));
    let mut game = Game::new();
    let actor = game.spawn((LiveTree::default(), named("walk"), named("aim").in_slot::<u8>())).id();
    game.frame(0);
    assert_eq!(states(&game, actor), [["walk"], ["aim"]]);
    game.entity_mut(actor).insert(named("run"));
    game.frame(0);
    assert_eq!(states(&game, actor), [["aim"], ["run"]]);
}

#[test]
fn deselecting_one_entity_leaves_the_frozen_part_of_another_in_view() {
    let mut game = Game::new();
    let [kept, dropped] =
        [(); 2].map(|()| game.spawn((LiveTree::default(), Behavior::new(guard))).id());
    game.frame(10);
    game.hit(kept, 1);
    game.frame(10);
    game.entity_mut(dropped).remove::<LiveTree>();
    game.frame(10);
    let tree = game.get::<LiveTree>(kept).unwrap().to_string();
    assert!(tree.contains("[frozen] nap"), "{tree}");
}

#[test]
fn a_disabled_entity_s_tree_stays_live() {
    #[derive(Component)]
    struct Pooled;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Pooled>();
    app.add_plugins((bevy_time::TimePlugin, BehaviorPlugin::default())).add_behavior_event::<Hit>();
    let mind = |me: Actor| async move {
        me.on::<Hit>().named("calm").await;
        never().named("angry").await
    };
    let [disabled, pooled] =
        [(); 2].map(|()| app.world_mut().spawn((Behavior::new(mind), LiveTree::default())).id());
    app.update();
    app.world_mut().entity_mut(disabled).insert(bevy_ecs::entity_disabling::Disabled);
    app.world_mut().entity_mut(pooled).insert(Pooled);
    for entity in [disabled, pooled] {
        app.world_mut().trigger(Hit { entity, damage: 1 });
        app.update();
        assert_eq!(app.world().get::<LiveTree>(entity).unwrap().trees()[0].states(), ["angry"]);
    }
    assert_eq!(app.world_mut().query::<&LiveTree>().iter(app.world()).count(), 0);
}
