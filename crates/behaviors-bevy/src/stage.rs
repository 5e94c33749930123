//! The resource that holds the stage, and the system that runs it.

use behaviors::BehaviorId;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::attachments::Attachments;
use crate::cx::Cx;
use crate::entityless::Entityless;
use crate::fault::BehaviorFault;
use crate::handover::Handovers;
use crate::mail;
use crate::options::Options;
use crate::output::handle_output;
use crate::signal::{Handle, Stage};
use crate::topics::{self, Topics};

/// The resource on which all behaviors run. Use it for those that belong to no entity.
///
/// It stays in the world while behaviors run, so they can use it too. Do not take it out, as
/// `resource_scope` does: a [`Behavior`](crate::Behavior) needs it to start and to be cancelled.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
/// # #[derive(Resource)] struct Daylight(bool);
/// async fn day_and_night(cx: Cx) {
///     loop {
///         cx.sleep(Duration::from_secs(600)).await;
///         cx.write_resource(|daylight: &mut Daylight| daylight.0 = !daylight.0);
///     }
/// }
///
/// fn set_up(stage: Res<BehaviorStage>) {
///     stage.spawn(day_and_night);
/// }
/// ```
///
/// # Cancellation
///
/// Dropping the app runs the behaviors' destructors but not their exit actions.
#[derive(Resource, Debug)]
pub struct BehaviorStage {
    /// `None` while it is lent out beside the world.
    pub(crate) idle: Option<Box<Stage>>,
    pub(crate) handle: Handle,
    pub(crate) attachments: Attachments,
}

impl BehaviorStage {
    /// Adds a behavior that belongs to no entity. It starts at the next run of
    /// [`BehaviorSystems`](crate::BehaviorSystems) or, if a behavior spawns it, after that one's step.
    /// Its output is treated as in [`Behavior::new`](crate::Behavior::new).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors_bevy::prelude::*;
    /// # async fn fireworks(_: Cx) {}
    /// async fn victory(cx: Cx) {
    ///     cx.read_resource(|stage: &BehaviorStage| stage.spawn(fireworks));
    /// }
    /// ```
    #[track_caller]
    pub fn spawn<F>(&self, make: impl FnOnce(Cx) -> F + Send + 'static) -> BehaviorId
    where
        F: IntoFuture<IntoFuture: Send + 'static> + 'static,
    {
        self.handle.spawn(move |core| async move {
            let cx = Cx { core };
            cx.write_resource(|it: &mut Entityless| it.0.insert(cx.id()));
            let _forget =
                cx.defer(move |world| _ = world.resource_mut::<Entityless>().0.remove(&cx.id()));
            handle_output::<F>(cx, make(cx).await);
        })
    }

    /// Cancels a behavior. Its exit actions run by the next run of
    /// [`BehaviorSystems`](crate::BehaviorSystems). A stale id does nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// #[derive(Resource)]
    /// struct Tutorial(BehaviorId);
    ///
    /// fn skip_tutorial(stage: Res<BehaviorStage>, tutorial: Res<Tutorial>) {
    ///     stage.cancel(tutorial.0);
    /// }
    /// ```
    pub fn cancel(&self, id: BehaviorId) {
        self.handle.cancel(id);
    }

    pub(crate) fn init(world: &mut World) {
        if !world.contains_resource::<Self>() {
            let (stage, attachments) = (Box::new(Stage::new()), Attachments::default());
            world.insert_resource(Topics::new(stage.handle()));
            world.init_resource::<Handovers>();
            world.init_resource::<Entityless>();
            world.insert_resource(Self { handle: stage.handle(), idle: Some(stage), attachments });
        }
    }
}

pub(crate) fn run_behaviors(world: &mut World) {
    let time = world.get_resource::<Time>();
    let elapsed = time.expect("`BehaviorPlugin` needs a clock: add Bevy's `TimePlugin`").delta();
    mail::collect(world);
    lend(world, |stage, world| {
        topics::begin_run(stage, world);
        mail::deliver(stage, world);
        // A paused game has no frames, or whatever counts them would go on.
        if elapsed.is_zero() {
            stage.start(world)
        } else {
            stage.tick(elapsed, world)
        }
        topics::end_run(world);
    });
}

/// Makes host calls, then reports their faults. Does nothing from inside another such call.
pub(crate) fn lend(world: &mut World, calls: impl FnOnce(&mut Stage, &mut World)) {
    let idle =
        world.get_resource_mut::<BehaviorStage>().and_then(|mut resource| resource.idle.take());
    let Some(mut stage) = idle else { return };
    calls(&mut stage, world);
    let faults = stage.take_faults();
    let mut resource = world.resource_mut::<BehaviorStage>();
    resource.idle = Some(stage);
    let blame = |fault: behaviors::Fault| BehaviorFault {
        entity: resource.attachments.former_entity(fault.id),
        fault,
    };
    let faults: Vec<_> = faults.into_iter().map(blame).collect();
    for (_, entity) in resource.attachments.forget_detached() {
        world.resource_mut::<Handovers>().end(entity);
    }
    if !faults.is_empty() {
        report(world, faults);
    }
}

fn report(world: &mut World, faults: Vec<BehaviorFault>) {
    // First, since the error handler may panic.
    world.write_message_batch(faults.iter().cloned());
    for fault in faults {
        if world.resource::<Options>().faults_are_errors {
            let (name, last_run) = ("BehaviorSystems".into(), world.last_change_tick());
            world.fallback_error_handler()(fault.into(), ErrorContext::System { name, last_run });
        } else {
            log::error!("{fault}");
        }
    }
}
