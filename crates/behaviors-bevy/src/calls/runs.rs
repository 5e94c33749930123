//! Waits that count runs or real time, and so go on while the game is paused.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use behaviors::all;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};

use crate::actor::Actor;
use crate::cx::Cx;
use crate::handover;
use crate::locker::Locker;
use crate::then::Then;
use crate::topics::{Topic, Topics};

impl Cx {
    /// Ends as the next run of [`BehaviorSystems`](crate::BehaviorSystems) begins, so the other
    /// systems of its schedule have had a turn. A [`frame`](behaviors::Cx::frame) may end in this run.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct NeedsPath;
    /// # #[derive(Component, Clone)] struct Path;
    /// async fn plan(me: Actor) -> Option<Path> {
    ///     me.insert(NeedsPath);
    ///     me.next_run().await;
    ///     me.try_read(Path::clone)
    /// }
    /// ```
    #[doc(alias("yield_now", "next_frame"))]
    #[track_caller]
    pub fn next_run(self) -> impl Future<Output = ()> {
        let begun = OnceLock::new();
        self.until_at_a_run(move |world| {
            *begun.get_or_init(|| runs_ended(world)) < runs_ended(world)
        })
    }

    /// Ends at the first run at which `duration` has passed on `Time<Real>`, whatever the pause and
    /// the speed of the game. Time for which it is frozen does not count. It takes a step on every run.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_time::{Time, Virtual}, std::time::Duration};
    /// async fn hit_stop(cx: Cx) {
    ///     cx.write_resource(Time::<Virtual>::pause);
    ///     cx.sleep_real(Duration::from_millis(80)).await;
    ///     cx.write_resource(Time::<Virtual>::unpause);
    /// }
    /// ```
    #[track_caller]
    pub fn sleep_real(self, duration: Duration) -> impl Future<Output = ()> {
        let state = Mutex::new((duration, None));
        self.until_at_a_run(move |world| {
            let run = runs_ended(world);
            let now = world.resource::<Time<Real>>().elapsed();
            let (left, last_look) = &mut *state.lock().unwrap();
            // Only a freeze makes it miss a run.
            if let Some((last_run, then)) = last_look.replace((run, now))
                && run - last_run <= 1
            {
                *left = left.saturating_sub(now.saturating_sub(then));
            }
            left.is_zero()
        })
    }

    #[track_caller]
    fn until_at_a_run(self, holds: impl Fn(&World) -> bool) -> impl Future<Output = ()> {
        let holds_or_asks_again = move |world: &World| {
            let is_over = holds(world);
            if !is_over {
                world.resource::<Topics>().await_run();
            }
            is_over
        };
        self.look_on(Topic::Run, self.until(holds_or_asks_again))
    }
}

impl Actor {
    /// [`having`](Self::having) for a marker that systems must see. If `body` ends in the run in which
    /// `bundle` was inserted, this keeps it and waits for the [next](Cx::next_run).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # #[derive(Component, Clone)] struct Hitbox;
    /// async fn jab(me: Actor) {
    ///     me.showing(Hitbox, me.sleep(Duration::from_millis(100))).await;
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// A cancellation or a freeze removes the components at once, seen or not.
    #[track_caller]
    pub fn showing<B: Bundle + Clone, F: IntoFuture>(
        self,
        bundle: B,
        body: F,
    ) -> impl Future<Output = F::Output> {
        let inserted = Locker::new();
        let is_seen =
            move |world: &World| inserted.get(world).is_some_and(|&it| it < runs_ended(world));
        let shown = self.during(
            move |world| {
                handover::hold(world, self.entity, bundle.clone());
                inserted.put(world, runs_ended(world));
            },
            move |world| {
                inserted.take(world);
                handover::release::<B>(world, (self.entity, self.id()), None);
            },
            all((body, self.until_at_a_run(is_seen))),
        );
        Then::new(self.cx, shown, |_, (output, ())| output)
    }
}

fn runs_ended(world: &World) -> u64 {
    world.resource::<Topics>().runs_ended
}
