//! A crowd in which each actor waits for its own period, adds one to its counter and repeats.
//!
//! A whole `App::update` is timed. Spawning is not.

use std::time::Duration;

use behaviors_bevy::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Timer, TimerMode};

use crate::support::{Run, timed};

const ACTORS: usize = 10_000;
pub const FRAMES: usize = 600;
const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Component, Default)]
pub struct Count(pub u32);

#[derive(Component)]
pub struct Cooldown(Timer);

#[derive(Component)]
pub struct Health(pub u32);

fn tick_cooldowns(time: Res<Time>, mut actors: Query<(&mut Cooldown, &mut Count)>) {
    for (mut cooldown, mut count) in &mut actors {
        if cooldown.0.tick(time.delta()).just_finished() {
            count.0 += cooldown.0.times_finished_this_tick();
        }
    }
}

pub async fn count(me: Actor, period: Duration) {
    loop {
        me.sleep(period).await;
        me.write(|count: &mut Count| count.0 += 1);
    }
}

pub fn with_behaviors<F: Future<Output = ()> + Send + 'static>(
    mean: Duration,
    behavior: impl Fn(Actor, Duration) -> F + Copy + Send + 'static,
    extend: fn(&mut App) -> &mut App,
) -> Run {
    let mut app = App::new();
    extend(app.add_plugins(BehaviorPlugin::default()));
    run(app, mean, |period| Behavior::new(move |me| behavior(me, period)))
}

pub fn with_timers(mean: Duration, extend: fn(&mut App) -> &mut App) -> Run {
    let mut app = App::new();
    extend(app.add_systems(Update, tick_cooldowns));
    run(app, mean, |period| Cooldown(Timer::new(period, TimerMode::Repeating)))
}

/// Periods are spread from a fifth of `mean` to nine fifths.
pub fn run<B: Bundle>(mut app: App, mean: Duration, actor: impl Fn(Duration) -> B) -> Run {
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
