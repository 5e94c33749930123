//! Global events, other entities' events, and keyed messages.

use std::any::TypeId;
use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;

use crate::support::*;

#[derive(Event, Clone)]
struct Dawn(u32);

#[derive(Message, Clone, PartialEq)]
struct Step(u32);

#[test]
fn global_and_entity_events_come_once_each_in_the_order_of_their_triggers() {
    let mut game = Game::new();
    game.app.add_global_behavior_event::<Dawn>();
    let button = game.spawn_empty().id();
    let other = game.spawn_empty().id();
    let actor = game.actor(move |me| async move {
        loop {
            first! {
                dawn = me.on_global::<Dawn>() => log(&me, format!("dawn {}", dawn.0)),
                hit = me.on_entity::<Hit>(button) => log(&me, format!("button {}", hit.damage)),
                hit = me.on::<Hit>() => log(&me, format!("own {}", hit.damage)),
            }
        }
    });
    game.frame(0);
    game.hit(actor, 1);
    game.trigger(Dawn(2));
    game.hit(other, 3);
    game.hit(button, 4);
    game.hit(button, 5);
    game.trigger(Dawn(6));
    assert_eq!(game.frame(0), ["own 1", "dawn 2", "button 4", "button 5", "dawn 6"]);
}

#[test]
fn a_click_comes_before_the_despawn_that_followed_it() {
    let mut game = Game::new();
    let button = game.spawn_empty().id();
    game.stage().spawn(move |cx| async move {
        log(&cx, cx.on_entity::<Hit>(button).unless(cx.despawned(button)).await.is_some());
    });
    game.frame(0);
    game.hit(button, 1);
    game.despawn(button);
    assert_eq!(game.frame(0), ["true"]);
}

#[test]
fn what_a_behavior_sends_reaches_observers_at_once_and_behaviors_in_the_next_run() {
    let mut game = Game::new();
    game.add_observer(|_: On<Hit>, mut it: Commands| {
        it.queue(|world: &mut World| note(world, "observed"))
    });
    let target = game.spawn(witnessed("target")).id();
    game.actor(move |me| async move {
        me.trigger(Hit { entity: target, damage: 1 });
        me.write_message(Ping(1));
        log(&me, "sent");
    });
    assert_eq!(game.frame(0), ["target starts", "observed", "sent"]);
    assert_eq!(game.frame(0), ["target is hit", "target is pinged"]);
}

#[test]
fn an_unregistered_type_says_what_to_call() {
    let mut game = Game::new();
    game.actor(|me| me.on_global::<Dawn>());
    game.actor(|me| async move { me.write_message(Step(1)) });
    let [wait, write] = &game.faulty_frame(0)[..] else { panic!("expected two faults") };
    assert!(wait.fault.message.contains("add_global_behavior_event::<app::observers::Dawn>"));
    assert!(write.fault.message.contains("add_message::<app::observers::Step>"));
}

#[test]
fn a_keyed_message_steps_only_those_who_wait_for_it() {
    let mut game = Game::new();
    game.app.add_keyed_behavior_message::<Step>();
    let polls = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&polls);
    let count = poll_fn(move |_| (counted.fetch_add(1, Ordering::Relaxed), Poll::<()>::Pending).1);
    game.actor(|me| all((count, me.on::<Hit>(), me.message::<Ping>())));
    game.actor(|me| async move {
        log(&me, me.message::<Step>().await.0);
        me.event(Step(3)).await;
        let any = me.wait(|signal| signal.message::<Step>().cloned());
        log(&me, me.listen_on(TypeId::of::<Step>(), any).await.0);
    });
    game.frame(10);
    polls.store(0, Ordering::Relaxed);
    game.write_message_batch([1, 2, 3, 4].map(Step));
    assert_eq!(game.frame(10), ["1", "4"]);
    assert_eq!(polls.load(Ordering::Relaxed), 0);
}

#[test]
fn a_keyed_message_is_filtered_like_any_other() {
    let mut game = Game::new();
    game.app.add_keyed_behavior_message::<Step>();
    game.actor(|me| async move {
        let step = me.filter(|it| it.message() != Some(&Step(1)), me.message::<Step>());
        log(&me, step.await.0);
    });
    game.write_message_batch([1, 2].map(Step));
    assert_eq!(game.frame(0), ["2"]);
}

#[test]
fn a_message_that_is_registered_in_both_ways_reaches_everyone_once() {
    let mut game = Game::new();
    game.app.add_keyed_behavior_message::<Ping>();
    game.actor(|me| me.each(|_, world| note(world, "heard")));
    game.write_message(Ping(1));
    assert_eq!(game.frame(0), ["heard"]);
}
