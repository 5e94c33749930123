//! Messages and entity events.

use crate::support::*;

async fn log_pings(me: Actor, name: &'static str) {
    loop {
        let Ping(number) = me.message().await;
        log(&me, format!("{name}{number}"));
    }
}

#[test]
fn each_waiter_and_each_system_sees_each_message_once() {
    let mut game = Game::new();
    let reader = |name: &'static str| {
        move |mut pings: MessageReader<Ping>, mut log: ResMut<Log>| {
            log.0.extend(pings.read().map(|ping| format!("{name}{}", ping.0)));
        }
    };
    game.app
        .add_systems(
            Update,
            (reader("x").before(BehaviorSystems), reader("y").after(BehaviorSystems)),
        )
        .add_behavior_message::<Ping>();
    game.actor(|me| log_pings(me, "a"));
    game.actor(|me| log_pings(me, "b"));
    game.write_message_batch([Ping(1), Ping(2)]);
    assert_eq!(game.frame(10), ["x1", "x2", "a1", "b1", "a2", "b2", "y1", "y2"]);
    for _ in 0..3 {
        assert_eq!(game.frame(10), NOTHING);
    }
}

#[test]
fn no_message_is_lost_or_repeated_however_often_the_schedule_runs() {
    let mut random = fastrand::Rng::with_seed(6);
    for mut game in [Game::new(), Game::fixed()] {
        let mut written = 0;
        let write = move |mut pings: MessageWriter<Ping>, mut count: Local<u32>| {
            pings.write(Ping(*count));
            *count += 1;
        };
        game.app.add_systems(PostUpdate, write);
        game.actor(|me| log_pings(me, ""));
        let mut seen = Vec::new();
        for _ in 0..500 {
            match random.u8(..20) {
                0 => game.clock().pause(),
                1..4 => game.clock().unpause(),
                _ => {}
            }
            seen.extend(game.frame([0, 1, 1, 2, 10, 35][random.usize(..6)]));
            written += 1;
        }
        game.clock().unpause();
        seen.extend(game.frame(10));
        assert_eq!(seen, (0..written).map(|number| number.to_string()).collect::<Vec<_>>());
    }
}

#[test]
fn signals_wait_out_a_pause_in_fixed_update_and_arrive_during_it_in_update() {
    let signals = ["actor is hit", "actor is pinged"];
    for (mut game, during, after) in
        [(Game::new(), &signals[..], &[][..]), (Game::fixed(), &[], &signals)]
    {
        let actor = game.spawn(witnessed("actor")).id();
        game.frame(10);
        game.clock().pause();
        game.write_message(Ping(0));
        game.hit(actor, 1);
        assert_eq!((0..5).flat_map(|_| game.frame(1000)).collect::<Vec<_>>(), during);
        game.clock().unpause();
        assert_eq!(game.frame(50), after);
    }
}

#[test]
fn a_message_that_nobody_waits_for_is_dropped() {
    let mut game = Game::new();
    game.actor(|me| async move {
        me.sleep(ms(100)).await;
        log_pings(me, "").await;
    });
    game.write_message(Ping(1));
    assert_eq!(game.frame(100), NOTHING);
    game.write_message(Ping(2));
    assert_eq!(game.frame(100), ["2"]);
}

#[test]
fn two_behaviors_signal_each_other_and_both_go_on() {
    let mut game = Game::new();
    game.actor(|p| async move {
        let call = async {
            p.with(|world| world.write_message(Ping(0)));
            never().await
        };
        call.unless(p.message::<Stop>()).await;
        log(&p, "P goes on");
    });
    game.actor(|q| async move {
        q.message::<Ping>().await;
        q.with(|world| world.write_message(Stop));
        log(&q, "Q goes on");
    });
    assert_eq!(game.frame(10), NOTHING);
    assert_eq!(game.frame(10), ["Q goes on"]);
    assert_eq!(game.frame(10), ["P goes on"]);
}

#[test]
fn an_endless_exchange_takes_one_hop_a_run() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        loop {
            let Hit { entity, damage } = me.on().await;
            log(&me, damage);
            me.with(|world| world.trigger(Hit { entity, damage: damage + 1 }));
        }
    });
    game.hit(actor, 1);
    assert_eq!([game.frame(10), game.frame(10), game.frame(10)], [["1"], ["2"], ["3"]]);
}

#[test]
fn events_reach_only_their_entity_in_the_order_of_their_triggers() {
    #[derive(EntityEvent, Clone)]
    struct Heal(Entity);

    let mut game = Game::new();
    game.app.add_behavior_event::<Heal>().add_behavior_event::<Hit>();
    game.add_observer(|hit: On<Hit>, mut log: ResMut<Log>| {
        log.0.push(format!("seen {}", hit.damage))
    });
    let [a, b] = ["a", "b"].map(|name| {
        game.actor(move |me| async move {
            loop {
                first! {
                    hit = me.on::<Hit>() => log(&me, format!("{name} hit {}", hit.damage)),
                    _ = me.on::<Heal>() => log(&me, format!("{name} healed")),
                }
            }
        })
    });
    let bystander = game.spawn_empty().id();
    game.hit(b, 1);
    game.trigger(Heal(a));
    game.hit(bystander, 2);
    game.hit(a, 3);
    assert_eq!(game.frame(10), ["seen 1", "seen 2", "seen 3", "b hit 1", "a healed", "a hit 3"]);
}

#[test]
fn a_propagating_event_reaches_each_entity_on_its_way() {
    #[derive(EntityEvent, Clone)]
    #[entity_event(propagate, auto_propagate)]
    struct Click(Entity);

    let mut game = Game::new();
    game.app.add_behavior_event::<Click>();
    let [button, panel] = ["button", "panel"].map(|name| {
        game.actor(move |me| {
            forever(move || async move {
                me.on::<Click>().await;
                log(&me, name);
            })
        })
    });
    game.entity_mut(panel).add_child(button);
    game.trigger(Click(button));
    assert_eq!(game.frame(10), ["button", "panel"]);
}

#[test]
fn a_type_that_is_both_a_message_and_an_event_keeps_the_two_apart() {
    #[derive(EntityEvent, Message, Clone)]
    struct Press(Entity);

    let mut game = Game::new();
    game.app.add_behavior_event::<Press>().add_behavior_message::<Press>();
    let actor = game.actor(|me| async move {
        loop {
            first! {
                _ = me.on::<Press>() => log(&me, "event"),
                _ = me.message::<Press>() => log(&me, "message"),
            }
        }
    });
    game.write_message(Press(actor));
    game.trigger(Press(actor));
    assert_eq!(game.frame(10), ["event", "message"]);
}

#[test]
fn waits_pick_among_signals() {
    let mut game = Game::new();
    let actor = game.actor(|me| async move {
        log(&me, me.on_where(|hit: &Hit| hit.damage > 1).await.damage);
        me.event(Hit { entity: me.entity(), damage: 4 }).await;
        log(&me, me.on::<Hit>().await.damage);
        log(&me, me.message_where(|ping: &Ping| ping.0 > 10).await.0);
        me.event_if(Stop, |world| world.get::<Stunned>(me.entity()).is_some()).await;
        log(&me, "stopped");
    });
    (1..=6).for_each(|damage| game.hit(actor, damage));
    game.write_message_batch([Ping(10), Ping(11)]);
    game.write_message(Stop);
    assert_eq!(game.frame(10), ["2", "5", "11"]);
    game.entity_mut(actor).insert(Stunned);
    game.write_message(Stop);
    assert_eq!(game.frame(10), ["stopped"]);
}

#[test]
fn the_waits_of_the_core_see_signals() {
    let mut game = Game::new();
    let actor = game.actor(|me| {
        let describe = me.each(|signal, world| {
            note(
                world,
                format!(
                    "{:?} {:?}",
                    signal.message::<Ping>(),
                    signal.event::<Hit>().map(|hit| hit.damage)
                ),
            );
        });
        me.filter(|signal| signal.message() != Some(&Ping(1)), describe)
    });
    game.hit(actor, 7);
    game.write_message_batch([Ping(1), Ping(2)]);
    assert_eq!(game.frame(10), ["None Some(7)", "Some(Ping(2)) None"]);
}

#[test]
fn types_can_be_registered_before_the_plugin() {
    let mut app = App::new();
    app.add_behavior_message::<Ping>().add_behavior_event::<Hit>().init_resource::<Log>();
    let actor = app.world_mut().spawn_empty().trigger(|entity| Hit { entity, damage: 1 }).id();
    app.add_plugins((bevy_time::TimePlugin, BehaviorPlugin::default()));
    app.world_mut().entity_mut(actor).insert(witnessed("actor"));
    app.world_mut().write_message(Ping(0));
    app.update();
    assert_eq!(app.world().resource::<Log>().0, ["actor starts", "actor is pinged"]);
}

#[test]
fn a_new_behavior_hears_the_messages_of_its_first_run_unless_it_waits_for_a_frame() {
    let mut game = Game::new();
    game.write_message(Ping(1));
    game.actor(|me| log_pings(me, "eager"));
    game.actor(|me| async move {
        me.frame().await;
        log_pings(me, "patient").await;
    });
    assert_eq!(game.frame(10), ["eager1"]);
    game.write_message(Ping(2));
    assert_eq!(game.frame(10), ["eager2", "patient2"]);
}
