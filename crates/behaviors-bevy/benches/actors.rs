//! Mostly sleeping actors, against the system that ticks a `Timer` component on each.

mod crowd;
#[path = "../../../benches/support/mod.rs"]
mod support;

use std::time::Duration;

use behaviors_bevy::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use crowd::{Cooldown, FRAMES, Health, count, with_behaviors, with_timers};
use support::{compare, is_selected};

#[derive(EntityEvent, Clone)]
struct Kill(Entity);

#[derive(Message, Clone)]
struct Chatter;

fn chatter(mut chatter: MessageWriter<Chatter>) {
    chatter.write(Chatter);
}

fn stop_the_dead(actors: Query<(Entity, &Health), With<Cooldown>>, mut commands: Commands) {
    for (entity, health) in &actors {
        if health.0 == 0 {
            commands.entity(entity).remove::<Cooldown>();
        }
    }
}

fn stop_the_killed(kill: On<Kill>, mut commands: Commands) {
    commands.entity(kill.0).remove::<Cooldown>();
}

async fn count_until_killed(me: Actor, period: Duration) {
    count(me, period).unless(me.on::<Kill>()).await;
}

async fn count_while_alive(me: Actor, period: Duration) {
    count(me, period).unless(me.when(|health: &Health| health.0 == 0)).await;
}

async fn count_while_watched(me: Actor, period: Duration) {
    count(me, period).unless(me.watch(|health: &Health| health.0 == 0)).await;
}

fn race<F: Future<Output = ()> + Send + 'static>(
    title: &str,
    mean: Duration,
    behavior: impl Fn(Actor, Duration) -> F + Copy + Send + 'static,
    extend_behaviors: fn(&mut App) -> &mut App,
    extend_timers: fn(&mut App) -> &mut App,
) {
    let behaviors = || with_behaviors(mean, behavior, extend_behaviors);
    let timers = || with_timers(mean, extend_timers);
    if is_selected(title) {
        compare(title, (FRAMES, "frame"), &[("behaviors", &behaviors), ("timers", &timers)]);
    }
}

fn disturb_timers(app: &mut App) -> &mut App {
    app.add_observer(stop_the_killed).add_message::<Chatter>().add_systems(First, chatter)
}

fn main() {
    let millis = Duration::from_millis;
    race("sleeping, 2.5 s", millis(2500), count, |app| app, |app| app);
    race("busy, 0.5 s", millis(500), count, |app| app, |app| app);
    race("frantic, 0.1 s", millis(100), count, |app| app, |app| app);
    race(
        "listening, 2.5 s",
        millis(2500),
        count_until_killed,
        |app| app.add_behavior_event::<Kill>(),
        |app| app.add_observer(stop_the_killed),
    );
    race(
        "disturbed, 2.5 s",
        millis(2500),
        count_until_killed,
        |app| {
            app.add_behavior_event::<Kill>()
                .add_keyed_behavior_message::<Chatter>()
                .add_systems(First, chatter)
        },
        disturb_timers,
    );
    race(
        "broadcast, 2.5 s",
        millis(2500),
        count_until_killed,
        |app| {
            app.add_behavior_event::<Kill>()
                .add_behavior_message::<Chatter>()
                .add_systems(First, chatter)
        },
        disturb_timers,
    );
    race(
        "watching, 2.5 s",
        millis(2500),
        count_while_watched,
        |app| app,
        |app| app.add_systems(Update, stop_the_dead),
    );
    race(
        "polling, 2.5 s",
        millis(2500),
        count_while_alive,
        |app| app,
        |app| app.add_systems(Update, stop_the_dead),
    );
}
