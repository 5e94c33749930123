//! However a behavior loses its entity or its component: no later step, and one exit with the world.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::system::RunSystemOnce;
use bevy_ecs::world::DeferredWorld;

use crate::support::*;

/// A game with a started witness, for which a hit and a ping are on their way.
fn with_victim(mut game: Game) -> (Game, Entity) {
    let victim = game.spawn(witnessed("victim")).id();
    assert_eq!(game.frame(10), ["victim starts"]);
    game.hit(victim, 1);
    game.write_message(Ping(0));
    (game, victim)
}

#[track_caller]
fn assert_exit_at_once(exit: &str, cancel: impl Fn(&mut Game, Entity)) {
    for game in [Game::new(), Game::fixed()] {
        let (mut game, victim) = with_victim(game);
        cancel(&mut game, victim);
        assert_eq!(game.log(), [exit]);
        assert_eq!(game.frame(1000), NOTHING);
    }
}

#[test]
fn despawn_through_the_world() {
    assert_exit_at_once("victim exits, gone", |game, victim| assert!(game.despawn(victim)));
}

#[test]
fn despawn_by_a_command() {
    assert_exit_at_once("victim exits, gone", |game, victim| {
        game.run_system_once(move |mut commands: Commands| commands.entity(victim).despawn())
            .unwrap();
    });
}

#[test]
fn despawn_by_an_observer() {
    #[derive(EntityEvent)]
    struct Smite(Entity);

    assert_exit_at_once("victim exits, gone", |game, victim| {
        game.add_observer(|on: On<Smite>, mut commands: Commands| commands.entity(on.0).despawn());
        game.trigger(Smite(victim));
        game.flush();
    });
}

#[test]
fn despawn_by_a_hook() {
    #[derive(Component)]
    #[component(on_add = despawn)]
    struct Doomed;

    fn despawn(mut world: DeferredWorld, context: HookContext) {
        world.commands().entity(context.entity).despawn();
    }

    assert_exit_at_once("victim exits, gone", |game, victim| {
        _ = game.entity_mut(victim).insert(Doomed)
    });
}

#[test]
fn despawn_of_the_parent() {
    assert_exit_at_once("victim exits, gone", |game, victim| {
        let parent = game.spawn_empty().add_child(victim).id();
        game.despawn(parent);
    });
}

#[test]
fn removal_of_the_component() {
    let exit = "victim exits, present";
    assert_exit_at_once(exit, |game, victim| _ = game.entity_mut(victim).remove::<Behavior>());
    assert_exit_at_once(exit, |game, victim| _ = game.entity_mut(victim).take::<Behavior>());
    assert_exit_at_once(exit, |game, victim| _ = game.entity_mut(victim).clear());
}

#[test]
fn an_exit_runs_before_the_next_system_even_while_fixed_time_is_paused() {
    let (mut game, victim) = with_victim(Game::fixed());
    game.clock().pause();
    let despawn = move |mut commands: Commands| commands.entity(victim).despawn();
    let next = |mut log: ResMut<Log>| log.0.push("next system".into());
    game.app.add_systems(Update, (despawn, next).chain());
    assert_eq!(game.frame(1000), ["victim exits, gone", "next system"]);
}

#[test]
fn a_replaced_behavior_exits_before_its_successor_starts() {
    let mut game = Game::new();
    let actor = game.spawn(witnessed("old")).id();
    game.frame(50);
    game.hit(actor, 1);
    game.entity_mut(actor).insert(witnessed("new"));
    assert_eq!(game.frame(99), ["old exits, present", "new starts"]);
    assert_eq!(game.frame(1), ["new wakes"]);
}

#[test]
fn a_behavior_replaces_itself_and_then_ends_or_waits() {
    for waits in [false, true] {
        let mut game = Game::new();
        let actor = game.actor(move |me| async move {
            let _exit = me.defer(|world| note(world, "old exits"));
            me.insert(witnessed("new"));
            if waits {
                me.sleep(ms(1)).await;
                log(&me, "old steps again");
            }
        });
        assert_eq!(game.frame(100), ["old exits", "new starts", "new wakes"]);
        assert!(game.has::<Behavior>(actor));
    }
}

#[test]
fn a_behavior_that_is_cancelled_before_it_starts_never_runs() {
    fn spawn_and_despawn(world: &mut World) {
        world.spawn(witnessed("unborn")).despawn();
    }
    let mut game = Game::new();
    spawn_and_despawn(&mut game);
    game.actor(|me| async move { me.with(spawn_and_despawn) });
    assert_eq!(game.frame(1000), NOTHING);
}

#[test]
fn a_behavior_cancels_itself() {
    type Cancel = fn(Actor);
    let ways: [(Cancel, &str); 4] = [
        (Actor::despawn, "gone"),
        (
            |me| _ = me.with(|world| world.despawn(world.get::<ChildOf>(me.entity()).unwrap().0)),
            "gone",
        ),
        (Actor::remove::<Behavior>, "present"),
        (|me| me.read_resource(|stage: &BehaviorStage| stage.cancel(me.id())), "present"),
    ];
    for (cancel, state) in ways {
        let mut game = Game::new();
        let actor = game.actor(move |me| {
            witness(me, "actor").meanwhile(async move {
                me.sleep(ms(10)).await;
                cancel(me);
                log(&me, "runs on");
                me.sleep(ms(1)).await;
                log(&me, "steps again");
            })
        });
        game.spawn_empty().add_child(actor);
        let exit = format!("actor exits, {state}");
        assert_eq!(game.frame(1000), ["actor starts", "runs on", &exit]);
        assert_eq!(game.frame(1000), NOTHING);
        assert!(!game.has::<Behavior>(actor));
    }
}

#[test]
fn a_despawn_in_one_branch_does_not_fault_the_others() {
    let mut game = Game::new();
    game.actor(|me| {
        let vanish = async move {
            me.frame().await;
            me.despawn();
        };
        let fade = me.animate(ms(100), |health: &mut Health, _| health.0 -= 1);
        all((
            vanish,
            me.having(Stunned, fade),
            me.when(|health: &Health| health.0 < 0),
            witness(me, "actor"),
        ))
    });
    assert_eq!(game.frame(10), ["actor starts", "actor exits, gone"]);
}

#[test]
fn the_other_branches_miss_the_input_on_which_one_despawns_the_entity() {
    for by_message in [false, true] {
        let mut game = Game::new();
        game.actor(|me| {
            let vanish = async move {
                first((me.sleep(ms(100)), me.event(Ping(0)))).await;
                me.despawn();
            };
            all((vanish, witness(me, "actor")))
        });
        if by_message {
            game.write_message(Ping(0));
        }
        assert_eq!(game.frame(1000), ["actor starts", "actor exits, gone"]);
    }
}

#[test]
fn a_victim_misses_the_very_input_on_which_it_is_despawned() {
    #[derive(Resource)]
    struct Victim(Entity);

    for by_message in [false, true] {
        let mut game = Game::new();
        game.actor(|me| async move {
            first((me.sleep(ms(100)), me.event(Ping(0)))).await;
            me.with(|world| world.despawn(world.resource::<Victim>().0));
            log(&me, "killer runs on");
        });
        let victim = game.spawn(witnessed("victim")).id();
        game.insert_resource(Victim(victim));
        game.frame(0);
        if by_message {
            game.write_message(Ping(0));
        }
        assert_eq!(game.frame(1000), ["killer runs on", "victim exits, gone"]);
    }
}

#[test]
fn a_child_despawns_its_parent_and_so_its_siblings() {
    let mut game = Game::new();
    let parent = game.spawn(witnessed("parent")).id();
    let traitor = Behavior::new(move |me| {
        witness(me, "traitor").meanwhile(async move {
            me.sleep(ms(50)).await;
            me.with(|world| world.despawn(parent));
        })
    });
    game.spawn((ChildOf(parent), traitor));
    game.spawn((ChildOf(parent), witnessed("sibling")));
    game.frame(0);
    assert_eq!(
        game.frame(1000),
        ["parent exits, gone", "traitor exits, gone", "sibling exits, gone"]
    );
}

#[test]
fn a_command_queued_by_a_behavior_is_applied_by_the_end_of_the_run() {
    let (mut game, victim) = with_victim(Game::new());
    game.frame(0);
    game.actor(move |me| async move {
        me.with(|world| world.commands().entity(victim).despawn());
        never().await
    });
    assert_eq!(game.frame(0), ["victim exits, gone"]);
}

#[test]
fn exit_actions_despawn_and_spawn() {
    let mut game = Game::new();
    let pet = game.spawn(witnessed("pet")).id();
    let owner = game.actor(move |me| async move {
        let _exit = me.defer(|world| {
            world.despawn(pet);
            world.spawn(witnessed("ghost"));
        });
        never().await
    });
    game.frame(0);
    game.despawn(owner);
    assert_eq!(game.log(), ["pet exits, gone", "ghost starts"]);
    assert_eq!(game.frame(100), ["ghost wakes"]);
}

#[test]
fn an_exit_action_despawns_the_entity_whose_component_is_being_replaced() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        let _exit = me.defer(|world| assert!(world.despawn(me.entity())));
        never().await
    });
    game.frame(0);
    game.entity_mut(actor).insert(witnessed("successor"));
    assert_eq!(game.frame(1000), NOTHING);
    assert!(game.get_entity(actor).is_err());
}

#[test]
fn a_batch_on_the_world_is_complete_at_the_next_flush_and_one_in_a_system_at_once() {
    let mut game = Game::new();
    let actor = game.spawn(witnessed("first")).id();
    game.frame(0);
    game.insert_batch([(actor, witnessed("second"))]);
    assert_eq!(game.log(), NOTHING);
    game.flush();
    assert_eq!(game.log(), ["first exits, present"]);

    game.frame(0);
    let exclusive = move |world: &mut World| world.insert_batch([(actor, witnessed("third"))]);
    let id = game.register_system(exclusive);
    game.run_system(id).unwrap();
    assert_eq!(game.log(), ["second exits, present"]);

    game.frame(0);
    let queued = move |mut it: Commands| it.insert_batch([(actor, witnessed("fourth"))]);
    let id = game.register_system(queued);
    game.run_system(id).unwrap();
    assert_eq!(game.log(), ["third exits, present"]);
}

#[test]
fn a_batch_between_updates_is_complete_before_the_next_system() {
    let mut game = Game::new();
    game.app.add_systems(First, |mut log: ResMut<Log>| log.0.push("system".into()));
    let actor = game.spawn(witnessed("first")).id();
    game.frame(0);
    game.insert_batch([(actor, witnessed("second"))]);
    game.app.update();
    assert_eq!(game.log(), ["first exits, present", "system", "second starts"]);
}
