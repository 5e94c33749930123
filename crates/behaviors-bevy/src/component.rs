//! The component that ties a behavior's life to its entity's.

use std::fmt;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::Mutex;

use behaviors::__private::cancel_alone;
use behaviors::BehaviorId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::actor::Actor;
use crate::attachments::Attachment;
use crate::cx::Cx;
use crate::handover::Handovers;
#[cfg(feature = "save")]
use crate::progress::ProgressSlot;
use crate::signal::{Handle, Signal};
use crate::stage::{self, BehaviorStage};
use crate::task::run_on_entity;

type Launch = Box<dyn FnOnce(&Handle, Start) -> BehaviorId + Send>;

/// Where a behavior is to run.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub(crate) entity: Entity,
    #[cfg(feature = "save")]
    pub(crate) progress: ProgressSlot,
}

impl Start {
    pub(crate) fn actor(self, core: behaviors::Cx<Signal, World>) -> Actor {
        Actor { cx: Cx { core }, entity: self.entity }
    }
}

/// Runs a behavior for as long as this component is on its entity.
///
/// It starts at the next run of [`BehaviorSystems`](crate::BehaviorSystems) or, if a behavior
/// inserts it, after that one's step. When it ends or panics, the component is removed. An entity
/// carries one behavior for each [`Slot`](Self::in_slot).
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
/// async fn spark(me: Actor, life: Duration) {
///     me.sleep(life).await;
///     me.despawn();
/// }
///
/// fn strike(mut commands: Commands) {
///     commands.spawn(Behavior::new(|me| spark(me, Duration::from_millis(300))));
/// }
/// ```
///
/// # Cancellation
///
/// Despawning the entity, or removing or replacing the component, cancels the behavior. It takes no
/// further step, and its exit actions run once, with the world, as soon as the change is complete.
/// So after a despawn they find the entity gone. If a behavior makes the change, they run after its
/// step. One that cancels itself in this way runs on to its next wait. `World::insert_batch` and its
/// like leave a change incomplete until the next [`World::flush`].
///
/// A running behavior cannot move. A component that is taken off an entity is spent: inserting it
/// again logs an error and starts nothing.
///
/// # Panics
///
/// Inserting it panics if the app has no [`BehaviorPlugin`](crate::BehaviorPlugin) yet.
#[derive(Component)]
// Assigning through a `&mut` would bypass the hooks.
#[component(immutable, on_insert = attach::<Slot>, on_discard = detach)]
#[must_use = "this does nothing unless it is inserted on an entity"]
pub struct Behavior<Slot: 'static = ()> {
    launch: Mutex<Option<Launch>>,
    site: &'static Location<'static>,
    slot: PhantomData<fn() -> Slot>,
}

impl Behavior {
    /// Makes the component. `make` runs in the behavior's first step. Its output is dropped, except
    /// that an `Err` of Bevy's [`Result`] goes to the app's error handler, as a system's does.
    /// That holds for a `Result` of `()` or `Never`, also under `unless` or `timeout`. For one that
    /// cannot be looked into, such as a `Result<u32>`, a warning is logged: use
    /// [`reporting`](Cx::reporting) there.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # async fn patrol(_: Actor) {}
    /// #[derive(Component)]
    /// #[require(Behavior = Behavior::new(patrol))]
    /// struct Guard;
    /// ```
    #[track_caller]
    pub fn new<F>(make: impl FnOnce(Actor) -> F + Send + 'static) -> Self
    where
        F: IntoFuture<IntoFuture: Send + 'static> + 'static,
    {
        #[cfg(feature = "save")]
        let site = Location::caller();
        Self::launched_by(Box::new(move |handle, start| {
            handle.spawn(move |core| {
                #[cfg(feature = "save")]
                core.get(|world| start.progress.warn_if_loaded(world, start.entity, site));
                run_on_entity(start.actor(core), make)
            })
        }))
    }

    #[track_caller]
    pub(crate) fn launched_by(launch: Launch) -> Self {
        Self { launch: Mutex::new(Some(launch)), site: Location::caller(), slot: PhantomData }
    }

    /// Makes this a component of its own type, which can be inserted, replaced and removed without
    /// touching the entity's other behaviors. Any type can name a slot.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # async fn patrol(_: Actor) {}
    /// # async fn shoot(_: Actor) {}
    /// struct Weapon;
    ///
    /// fn spawn_guard(mut commands: Commands) {
    ///     commands.spawn((Behavior::new(patrol), Behavior::new(shoot).in_slot::<Weapon>()));
    /// }
    ///
    /// fn disarm(guard: Entity, mut commands: Commands) {
    ///     commands.entity(guard).remove::<Behavior<Weapon>>();
    /// }
    /// ```
    pub fn in_slot<Slot>(self) -> Behavior<Slot> {
        Behavior { launch: self.launch, site: self.site, slot: PhantomData }
    }
}

impl<Slot> fmt::Debug for Behavior<Slot> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Behavior<{}>", std::any::type_name::<Slot>())
    }
}

fn attach<Slot: 'static>(mut world: DeferredWorld, context: HookContext) {
    let HookContext { entity, component_id: component, .. } = context;
    let behavior = world.get::<Behavior<Slot>>(entity);
    let Some((launch, site)) =
        behavior.and_then(|it| Some((it.launch.lock().ok()?.take()?, it.site)))
    else {
        log::error!("the `Behavior` inserted on entity {entity} is spent: make a new one");
        return;
    };
    let mut stage = world
        .get_resource_mut::<BehaviorStage>()
        .expect("add `BehaviorPlugin` to the app before inserting a `Behavior`");
    let start = Start {
        entity,
        #[cfg(feature = "save")]
        progress: ProgressSlot::of::<Slot>(),
    };
    let id = blaming(site, || launch(&stage.handle, start));
    let attachment = Attachment {
        id,
        component,
        #[cfg(feature = "save")]
        progress: start.progress,
    };
    stage.attachments.attach(entity, attachment);
}

/// The stage stops a runaway chain of spawns by a panic that names its caller, and a hook cannot
/// pass on the user's line.
fn blaming(site: &Location, spawn: impl FnOnce() -> BehaviorId) -> BehaviorId {
    catch_unwind(AssertUnwindSafe(spawn)).unwrap_or_else(|panic| {
        match panic.downcast_ref::<String>().and_then(|message| message.split_once(": ")) {
            Some((_, reason)) => panic!("runaway stage at {site}: {reason}"),
            None => resume_unwind(panic),
        }
    })
}

fn detach(mut world: DeferredWorld, context: HookContext) {
    let Some(mut stage) = world.get_resource_mut::<BehaviorStage>() else { return };
    let Some(id) = stage.attachments.detach(context.entity, context.component_id) else { return };
    stage.handle.cancel(id);
    // A running stage answers the request itself. An idle one may not run for long, as in a paused
    // `FixedUpdate`, and a hook has too little of the world for exit actions.
    let is_idle = stage.idle.is_some();
    world.resource_mut::<Handovers>().begin(context.entity, id);
    if is_idle {
        world.commands().queue(move |world: &mut World| {
            stage::lend(world, |stage, world| cancel_alone(stage, id, world));
        });
    }
}
