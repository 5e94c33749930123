//! Waits for changes, removals and despawns, and entities that a body owns.

use bevy_ecs::entity_disabling::Disabled;

use crate::support::*;

fn set_health(game: &mut Game, entity: Entity, health: i32) {
    game.get_mut::<Health>(entity).unwrap().0 = health;
}

#[test]
fn a_watch_looks_only_when_its_component_has_changed() {
    let mut game = Game::new();
    let looks = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let seen = looks.clone();
    let actor = game.actor(|me| {
        me.watch(move |health: &Health| (seen.lock().unwrap().push(health.0), health.0 == 0).1)
    });
    let other = game.actor(|me| me.watch(|health: &Health| health.0 == 0));
    game.frame(10);
    game.write_message(Ping(1));
    set_health(&mut game, other, 3);
    game.frame(10);
    set_health(&mut game, actor, 5);
    game.frame(10);
    game.frame(10);
    game.entity_mut(actor).insert(Disabled);
    set_health(&mut game, actor, 0);
    game.frame(10);
    assert_eq!(*looks.lock().unwrap(), [10, 5, 0]);
    assert!(!game.has::<Behavior>(actor) && game.has::<Behavior>(other));
}

#[test]
fn a_watch_sees_a_behavior_s_write_at_its_instant_and_any_other_by_the_next_run() {
    let mut game = Game::new();
    let mortal = |hurt: fn(Actor)| {
        move |me: Actor| async move {
            let live = async {
                me.sleep(ms(10)).await;
                hurt(me);
                never().await
            };
            live.unless(me.watch(|health: &Health| health.0 == 0)).await;
            log(&me, me.now().as_millis());
        }
    };
    game.actor(mortal(|me| me.write(|health: &mut Health| health.0 = 0)));
    game.actor(mortal(|me| me.insert(Health(0))));
    game.actor(mortal(|me| me.with(|it| it.get_mut::<Health>(me.entity()).unwrap().0 = 0)));
    assert_eq!([game.frame(50), game.frame(50)], [&["10", "10"][..], &["50"]]);
}

#[test]
fn each_change_after_the_wait_began_is_seen_once() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        me.write(|health: &mut Health| health.0 = 9);
        loop {
            me.changed::<Health>(me.entity()).await;
            log(&me, me.read(|health: &Health| health.0));
        }
    });
    assert_eq!([game.frame(10), game.frame(10)], [NOTHING, NOTHING]);
    set_health(&mut game, actor, 8);
    assert_eq!([game.frame(10), game.frame(10)], [&["8"][..], &[]]);
    game.entity_mut(actor).remove::<Health>();
    assert_eq!(game.frame(10), NOTHING);
    game.entity_mut(actor).insert(Health(7));
    assert_eq!([game.frame(10), game.frame(10)], [&["7"][..], &[]]);
    game.actor(move |me| async move {
        for health in [6, 5] {
            me.sleep(ms(1)).await;
            me.with(|world| _ = world.entity_mut(actor).insert(Health(health)));
        }
    });
    assert_eq!([game.frame(10), game.frame(10)], [&["6", "5"][..], &[]]);
}

#[test]
fn a_removal_and_a_despawn_are_seen_in_a_run_also_after_a_clear() {
    let mut game = Game::new();
    let [door, gone] = [(); 2].map(|()| game.spawn((Stunned, Health(1))).id());
    let bystander = game.spawn(witnessed("bystander")).id();
    game.despawn(gone);
    game.stage().spawn(move |cx| async move {
        all((cx.despawned(gone), cx.removed::<Stunned>(gone), cx.removed::<Doing>(door))).await;
        log(&cx, "at once");
        all((cx.despawned(door), async {
            cx.removed::<Stunned>(door).await;
            log(&cx, "removed");
            cx.removed::<Health>(door).await;
            log(&cx, "cleared");
        }))
        .await;
        log(&cx, "despawned");
    });
    assert_eq!(game.frame(0), ["bystander starts", "at once"]);
    game.entity_mut(door).remove::<Stunned>();
    game.despawn(bystander);
    assert_eq!(game.log(), ["bystander exits, gone"]);
    assert_eq!(game.frame(0), ["removed"]);
    game.entity_mut(door).clear();
    assert_eq!(game.frame(0), ["cleared"]);
    game.despawn(door);
    assert_eq!(game.frame(0), ["despawned"]);
}

#[test]
fn an_owned_entity_ends_with_its_body_in_any_way() {
    let mut game = Game::new();
    let stunned = |game: &mut Game| game.query::<&Stunned>().iter(game).count();
    game.actor(|me| me.owning(Stunned, move |_| me.sleep(ms(10))));
    let cancelled = game.actor(|me| me.owning(Stunned, |_| never()));
    game.actor(|me| {
        me.owning(Stunned, move |owned| async move {
            me.sleep(ms(10)).await;
            me.with(|world| world.despawn(owned));
        })
    });
    game.frame(0);
    assert_eq!(stunned(&mut game), 3);
    game.despawn(cancelled);
    assert_eq!(stunned(&mut game), 2);
    game.frame(10);
    assert_eq!(stunned(&mut game), 0);
}
