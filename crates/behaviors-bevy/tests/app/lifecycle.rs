//! Starting, ending, order, slots, and behaviors without an entity.

use bevy_ecs::schedule::ScheduleLabel;

use crate::support::*;

struct Weapon;

#[test]
fn a_behavior_starts_in_the_next_run_and_its_component_goes_when_it_ends() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        log(&me, "start");
        me.sleep(ms(100)).await;
        log(&me, "end");
    });
    assert_eq!(game.log(), NOTHING);
    assert_eq!(game.frame(99), ["start"]);
    assert!(game.has::<Behavior>(actor));
    assert_eq!(game.frame(1), ["end"]);
    assert!(!game.has::<Behavior>(actor) && game.has::<Health>(actor));
}

#[test]
fn equal_sleeps_end_in_spawn_order_whatever_the_entities_and_archetypes() {
    let mut game = Game::new();
    let old: Vec<_> = (0..200).map(|_| game.actor(|_| never())).collect();
    game.frame(0);
    old.into_iter().for_each(|entity| assert!(game.despawn(entity)));
    let [low, middle, high] = [(); 3].map(|()| game.spawn_empty().id());
    game.entity_mut(high).insert(witnessed("a"));
    game.entity_mut(low).insert((Stunned, witnessed("b")));
    game.entity_mut(middle).insert(witnessed("c"));
    assert_eq!(game.frame(0), ["a starts", "b starts", "c starts"]);
    assert_eq!(game.frame(100), ["a wakes", "b wakes", "c wakes"]);
}

#[test]
fn slots_are_inserted_replaced_and_removed_independently() {
    let mut game = Game::new();
    let actor = game.spawn((witnessed("legs"), witnessed("gun").in_slot::<Weapon>())).id();
    game.hit(actor, 1);
    assert_eq!(game.frame(0), ["legs starts", "gun starts", "legs is hit", "gun is hit"]);

    game.entity_mut(actor).insert(witnessed("bow").in_slot::<Weapon>());
    assert_eq!(game.frame(100), ["gun exits, present", "bow starts", "legs wakes", "bow wakes"]);

    game.entity_mut(actor).remove::<Behavior>();
    game.hit(actor, 1);
    assert_eq!(game.frame(0), ["legs exits, present", "bow is hit"]);
}

#[test]
fn a_despawn_cancels_every_slot() {
    let mut game = Game::new();
    let actor = game.spawn((witnessed("legs"), witnessed("gun").in_slot::<Weapon>())).id();
    game.frame(0);
    game.despawn(actor);
    let mut exits = game.frame(1000);
    exits.sort();
    assert_eq!(exits, ["gun exits, gone", "legs exits, gone"]);
}

#[test]
fn the_end_of_one_slot_leaves_the_other() {
    let mut game = Game::new();
    let shot = Behavior::new(|me| me.sleep(ms(10))).in_slot::<Weapon>();
    let actor = game.spawn((witnessed("legs"), shot)).id();
    assert_eq!(game.frame(100), ["legs starts", "legs wakes"]);
    assert!(game.has::<Behavior>(actor) && !game.has::<Behavior<Weapon>>(actor));
}

#[test]
fn a_spawned_behavior_starts_at_the_instant_of_its_spawn() {
    async fn child(me: Actor) {
        log(&me, format!("child starts at {:?}", me.now()));
        me.sleep(ms(30)).await;
        me.spawn(witnessed("grandchild"));
    }
    let mut game = Game::new();
    game.actor(|me| async move {
        me.sleep(ms(30)).await;
        me.spawn(Behavior::new(child));
        log(&me, "parent ends");
    });
    assert_eq!(game.frame(159), ["parent ends", "child starts at 30ms", "grandchild starts"]);
    assert_eq!(game.frame(1), ["grandchild wakes"]);
}

#[test]
fn a_behavior_can_be_a_required_component() {
    #[derive(Component)]
    #[require(Behavior = witnessed("guard"))]
    struct Guard;

    let mut game = Game::new();
    game.spawn_batch([Guard, Guard]);
    assert_eq!(game.frame(0), ["guard starts", "guard starts"]);
}

#[test]
fn a_behavior_without_an_entity_runs_until_it_is_cancelled() {
    let mut game = Game::new();
    let entities = game.entities().count_spawned();
    let id = game.stage().spawn(|cx| async move {
        let _exit = cx.defer(|world| note(world, "exit"));
        loop {
            log(&cx, cx.message::<Ping>().await.0);
        }
    });
    assert_eq!(game.entities().count_spawned(), entities);
    game.write_message(Ping(1));
    assert_eq!(game.frame(10), ["1"]);
    game.write_message(Ping(2));
    game.stage().cancel(id);
    assert_eq!(game.frame(10), ["exit"]);
    game.stage().cancel(id);
    assert_eq!(game.frame(10), NOTHING);
}

#[test]
fn a_behavior_spawned_through_the_stage_outlives_its_spawner() {
    let mut game = Game::new();
    game.actor(|me| async move {
        let echo = |cx: Cx| async move {
            cx.sleep(ms(50)).await;
            log(&cx, "echo");
        };
        me.read_resource(|stage: &BehaviorStage| stage.spawn(echo));
        me.despawn();
    });
    assert_eq!(game.frame(50), ["echo"]);
}

#[test]
fn systems_are_ordered_around_behaviors() {
    let say = |line: &'static str| move |mut log: ResMut<Log>| log.0.push(line.into());
    for (mut game, schedule) in
        [(Game::new(), Update.intern()), (Game::fixed(), FixedUpdate.intern())]
    {
        let systems = (say("after").after(BehaviorSystems), say("before").before(BehaviorSystems));
        game.app.add_systems(schedule, systems);
        game.actor(|me| me.each_frame(|_, world| note(world, "behavior")));
        assert_eq!(game.frame(10), ["before", "behavior", "after"]);
    }
}

#[test]
fn a_future_woken_from_another_thread_goes_on_in_the_next_run() {
    let mut game = Game::new();
    let (sender, path) = futures::channel::oneshot::channel();
    game.actor(|me| async move { log(&me, path.await.unwrap()) });
    assert_eq!(game.frame(10), NOTHING);
    std::thread::spawn(|| sender.send("north")).join().unwrap().unwrap();
    assert_eq!(game.frame(10), ["north"]);
}

#[test]
#[should_panic = "add `BehaviorPlugin` to the app before inserting a `Behavior`"]
fn a_missing_plugin_is_named() {
    App::new().world_mut().spawn(witnessed("early"));
}

#[test]
#[should_panic = "add Bevy's `TimePlugin`"]
fn a_missing_clock_is_named() {
    App::new().add_plugins(BehaviorPlugin::default()).update();
}
