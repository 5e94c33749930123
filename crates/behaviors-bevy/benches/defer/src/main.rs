//! The crowd as behaviors, as tasks of bevy_defer and as timers, all on one build of Bevy.

#[expect(dead_code, reason = "no workload here reads `Health`")]
#[path = "../../crowd/mod.rs"]
mod crowd;
#[path = "../../../../../benches/support/mod.rs"]
mod support;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_defer::{AccessResult, AsyncExtension, AsyncPlugin, AsyncWorld};
use bevy_diagnostic::FrameCount;
use bevy_ecs::prelude::*;
use crowd::{Count, FRAMES, count, run, with_behaviors, with_timers};
use support::{Run, compare, is_selected};

#[derive(Component)]
struct Period(Duration);

/// Its sleeps count from the frame, so a plain loop would drift and do less work than the others.
async fn count_in_a_task(actor: Entity, period: Duration) -> AccessResult {
    let mut deadline = Duration::ZERO;
    loop {
        deadline += period;
        AsyncWorld.sleep(deadline.saturating_sub(AsyncWorld.now())).await;
        AsyncWorld.entity(actor).component::<Count>().get_mut(|count| count.0 += 1)?;
    }
}

fn spawn_tasks(world: &mut World) {
    let mut actors = world.query::<(Entity, &Period)>();
    let actors: Vec<_> = actors.iter(world).map(|(actor, period)| (actor, period.0)).collect();
    for (actor, period) in actors {
        world.spawn_task(count_in_a_task(actor, period));
    }
}

fn with_tasks(mean: Duration) -> Run {
    let mut app = App::new();
    app.add_plugins(AsyncPlugin::default_settings())
        .init_resource::<FrameCount>()
        .add_systems(Startup, spawn_tasks);
    run(app, mean, Period)
}

fn main() {
    for (title, millis) in [("sleeping, 2.5 s", 2500), ("frantic, 0.1 s", 100)] {
        let mean = Duration::from_millis(millis);
        let behaviors = || with_behaviors(mean, count, |app| app);
        let (tasks, timers) = (|| with_tasks(mean), || with_timers(mean, |app| app));
        if is_selected(title) {
            compare(
                title,
                (FRAMES, "frame"),
                &[("behaviors", &behaviors), ("bevy_defer", &tasks), ("timers", &timers)],
            );
        }
    }
}
