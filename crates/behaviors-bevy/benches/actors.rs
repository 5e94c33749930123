//! Mostly sleeping actors, against the system that ticks a `Timer` component on each.
//!
//! Each actor waits for its own period, adds one to its counter and repeats. A whole `App::update`
//! is timed on both sides. Spawning is not.

#[path = "../../../benches/support/mod.rs"]
mod support;

use std::time::Duration;

use behaviors_bevy::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Timer, TimerMode};
use support::{Run, compare, is_selected, timed};

const ACTORS: usize = 10_000;
const FRAMES: usize = 600;
const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Component, Default)]
struct Count(u32);

#[derive(Component)]
struct Cooldown(Timer);

#[derive(Component)]
struct Health(u32);

#[derive(EntityEvent, Clone)]
struct Kill(Entity);

#[derive(Message, Clone)]
struct Chatter;

fn chatter(mut chatter: MessageWriter<Chatter>) {
    chatter.write(Chatter);
}

fn tick_cooldowns(time: Res<Time>, mut actors: Query<(&mut Cooldown, &mut Count)>) {
    for (mut cooldown, mut count) in &mut actors {
        if cooldown.0.tick(time.delta()).just_finished() {
            count.0 += cooldown.0.times_finished_this_tick();
        }
    }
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

async fn count(me: Actor, period: Duration) {
    loop {
        me.sleep(period).await;
        me.write(|count: &mut Count| count.0 += 1);
    }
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

/// Periods are spread from a fifth of `mean` to nine fifths.
fn run<B: Bundle>(mut app: App, mean: Duration, actor: impl Fn(Duration) -> B) -> Run {
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let mut random = fastrand::Rng::with_seed(1);
    let mut spawn = |_| {
        let period = mean.mul_f64(0.2 + 1.6 * random.f64());
        app.world_mut().spawn((Count::default(), Health(1), actor(period))).id()
    };
    let actors: Vec<Entity> = (0..ACTORS).map(&mut spawn).collect();
    // The first update builds the schedules and starts the behaviors. No time passes in it.
    app.update();
    let mut run = timed(|| {
        (0..FRAMES).for_each(|_| app.update());
        0
    });
    let counts = actors.iter().map(|&actor| app.world().get::<Count>(actor).unwrap().0);
    run.checksum =
        counts.fold(0, |sum: u64, count| sum.wrapping_mul(31).wrapping_add(count.into()));
    run
}

fn race<F: Future<Output = ()> + Send + 'static>(
    title: &str,
    mean: Duration,
    behavior: impl Fn(Actor, Duration) -> F + Copy + Send + 'static,
    extend_behaviors: fn(&mut App) -> &mut App,
    extend_timers: fn(&mut App) -> &mut App,
) {
    let behaviors = || {
        let mut app = App::new();
        extend_behaviors(app.add_plugins(BehaviorPlugin::default()));
        run(app, mean, |period| Behavior::new(move |me| behavior(me, period)))
    };
    let timers = || {
        let mut app = App::new();
        extend_timers(app.add_systems(Update, tick_cooldowns));
        run(app, mean, |period| Cooldown(Timer::new(period, TimerMode::Repeating)))
    };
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
