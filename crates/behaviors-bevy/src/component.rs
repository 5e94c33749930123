//! The component that ties a behavior's life to its entity's.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Mutex;

use behaviors::BehaviorId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::actor::Actor;
use crate::attachments::Attachment;
use crate::cx::Cx;
use crate::fault;
use crate::signal::Handle;
use crate::stage::{self, BehaviorStage};

type Launch = Box<dyn FnOnce(&Handle, Entity) -> BehaviorId + Send>;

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
/// step. One that cancels itself in this way runs on to its next wait.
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
    slot: PhantomData<fn() -> Slot>,
}

impl Behavior {
    /// Makes the component. `make` runs in the behavior's first step. Its output is dropped, except
    /// that an `Err` of Bevy's [`Result`] goes to the app's error handler, as a system's does.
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
    pub fn new<F>(make: impl FnOnce(Actor) -> F + Send + 'static) -> Self
    where
        F: IntoFuture<IntoFuture: Send + 'static> + 'static,
    {
        let launch: Launch = Box::new(|handle, entity| {
            handle.spawn(move |core| {
                run_on_entity(Actor { cx: Cx { core, has_entity: true }, entity }, make)
            })
        });
        Self { launch: Mutex::new(Some(launch)), slot: PhantomData }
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
        Behavior { launch: self.launch, slot: PhantomData }
    }
}

impl<Slot> fmt::Debug for Behavior<Slot> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Behavior<{}>", std::any::type_name::<Slot>())
    }
}

async fn run_on_entity<F: IntoFuture + 'static>(me: Actor, make: impl FnOnce(Actor) -> F) {
    let attachment = move |world: &World| {
        world.get_resource::<BehaviorStage>()?.attachments.find(me.entity, me.id())
    };
    // The stage starts a behavior even if its cancellation is queued right behind.
    if me.get(attachment).is_none() {
        return;
    }
    let _remove_component = me.defer(move |world| {
        if let Some(attachment) = attachment(world)
            && let Ok(mut entity) = world.get_entity_mut(me.entity)
        {
            entity.remove_by_id(attachment.component);
        }
    });
    fault::handle_output::<F>(me.cx, make(me).await);
}

fn attach<Slot: 'static>(mut world: DeferredWorld, context: HookContext) {
    let HookContext { entity, component_id: component, .. } = context;
    let behavior = world.get::<Behavior<Slot>>(entity);
    let Some(launch) = behavior.and_then(|it| it.launch.lock().ok()?.take()) else {
        log::error!("the `Behavior` inserted on entity {entity} is spent: make a new one");
        return;
    };
    let mut stage = world
        .get_resource_mut::<BehaviorStage>()
        .expect("add `BehaviorPlugin` to the app before inserting a `Behavior`");
    let id = launch(&stage.handle, entity);
    stage.attachments.attach(entity, Attachment { id, component });
}

fn detach(mut world: DeferredWorld, context: HookContext) {
    let Some(mut stage) = world.get_resource_mut::<BehaviorStage>() else { return };
    let Some(id) = stage.attachments.detach(context.entity, context.component_id) else { return };
    stage.handle.cancel(id);
    // A running stage answers the request itself. An idle one may not run for long, as in a paused
    // `FixedUpdate`, and a hook has too little of the world for exit actions.
    if stage.idle.is_some() {
        world.commands().queue(move |world: &mut World| {
            stage::lend(world, |stage, world| stage.cancel(id, world));
        });
    }
}
