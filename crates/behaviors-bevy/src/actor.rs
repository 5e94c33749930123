//! The token of a behavior on an entity: its components and its events.

use std::any::type_name;
use std::ops::Deref;
use std::panic::Location;
use std::time::Duration;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::cx::Cx;
use crate::{handover, watched};

/// A behavior's way to its own entity. It dereferences to [`Cx`], which has everything else.
///
/// It is `Copy`, so pass it by value to every `async fn` and closure.
///
/// | From | Come |
/// |---|---|
/// | [`Cx`] | [`message`](Cx::message), [`event`](Cx::event), [`read_resource`](Cx::read_resource), [`write_resource`](Cx::write_resource), [`spawn`](Cx::spawn), [`run_system`](Cx::run_system), [`trigger`](Cx::trigger) and what else concerns other entities |
/// | [`behaviors::Cx`] | [`sleep`](behaviors::Cx::sleep), [`timeout`](behaviors::Cx::timeout), [`until`](behaviors::Cx::until), [`during`](behaviors::Cx::during), [`defer`](behaviors::Cx::defer) and the other waits |
///
/// [`get`](behaviors::Cx::get) and [`with`](behaviors::Cx::with) give the whole world, not a component.
/// [`id`](behaviors::Cx::id) is the behavior's; for the entity's, use [`entity`](Self::entity).
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
/// # #[derive(EntityEvent, Clone)] struct Hit { entity: Entity, damage: i32 }
/// # #[derive(Component)] struct Health(i32);
/// async fn barrel(me: Actor) {
///     while me.read(|health: &Health| health.0 > 0) {
///         let hit = me.on::<Hit>().await;
///         me.write(|health: &mut Health| health.0 -= hit.damage);
///     }
///     me.despawn();
/// }
/// ```
///
/// # Panics
///
/// Its methods borrow the world, so they panic inside a callback that was given the world mutably.
/// There, use that world and [`entity`](Self::entity).
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub(crate) cx: Cx,
    pub(crate) entity: Entity,
}

impl Deref for Actor {
    type Target = Cx;

    fn deref(&self) -> &Cx {
        &self.cx
    }
}

impl Actor {
    /// The entity. In an exit action, it may have been despawned.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Resource)] struct Party(Vec<Entity>);
    /// async fn companion(me: Actor) {
    ///     me.write_resource(|party: &mut Party| party.0.push(me.entity()));
    ///     let _leave = me.defer(|world| world.resource_mut::<Party>().0.retain(|&it| it != me.entity()));
    ///     never().await;
    /// }
    /// ```
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// Reads one of the entity's components, without marking it as changed.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # #[derive(Component)] struct Gun { reload: Duration }
    /// async fn reload(me: Actor) {
    ///     me.sleep(me.read(|gun: &Gun| gun.reload)).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the component is missing. To handle that, use [`try_read`](Self::try_read).
    #[inline]
    #[track_caller]
    pub fn read<C: Component, T>(self, read: impl FnOnce(&C) -> T) -> T {
        let Some(value) = self.try_read(read) else { self.missing(type_name::<C>()) };
        value
    }

    /// Reads one of the entity's components, or returns `None` if it is missing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Armor(u32);
    /// fn armor(me: Actor) -> u32 {
    ///     me.try_read(|armor: &Armor| armor.0).unwrap_or(0)
    /// }
    /// ```
    #[inline]
    #[track_caller]
    pub fn try_read<C: Component, T>(self, read: impl FnOnce(&C) -> T) -> Option<T> {
        self.get(|world| world.get(self.entity).map(read))
    }

    /// Changes one of the entity's components, and marks it as changed.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// async fn drink_potion(me: Actor) {
    ///     me.write(|health: &mut Health| health.0 += 20);
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the component is missing. To handle that, use [`try_write`](Self::try_write).
    #[inline]
    #[track_caller]
    pub fn write<C: Component<Mutability = Mutable>, T>(
        self,
        write: impl FnOnce(&mut C) -> T,
    ) -> T {
        let Some(value) = self.try_write(write) else { self.missing(type_name::<C>()) };
        value
    }

    /// Changes one of the entity's components, or returns `None` if it is missing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Shield(u32);
    /// async fn recharge(me: Actor) {
    ///     me.try_write(|shield: &mut Shield| shield.0 = 100);
    /// }
    /// ```
    #[inline]
    #[track_caller]
    pub fn try_write<C: Component<Mutability = Mutable>, T>(
        self,
        write: impl FnOnce(&mut C) -> T,
    ) -> Option<T> {
        self.with(|world| {
            let value = write(world.get_mut::<C>(self.entity)?.into_inner());
            watched::note_write::<C>(world, self.entity);
            Some(value)
        })
    }

    /// Inserts components, at once. Does nothing if the entity is gone.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Wings;
    /// # async fn butterfly(_: Actor) {}
    /// async fn hatch(me: Actor) {
    ///     me.insert((Wings, Behavior::new(butterfly)));
    /// }
    /// ```
    #[track_caller]
    pub fn insert(self, bundle: impl Bundle) {
        self.with(|world| self.edit(world, |mut entity| _ = entity.insert(bundle)));
    }

    /// Removes those components of `B` that the entity has, at once.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Locked;
    /// async fn unlock(me: Actor) {
    ///     me.remove::<Locked>();
    /// }
    /// ```
    #[track_caller]
    pub fn remove<B: Bundle>(self) {
        self.with(|world| self.edit(world, |mut entity| _ = entity.remove::<B>()));
    }

    /// Despawns the entity and its children, at once. Does nothing if it is gone.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, std::time::Duration};
    /// async fn corpse(me: Actor) {
    ///     me.sleep(Duration::from_secs(30)).await;
    ///     me.despawn();
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// This behavior runs on to its next wait, and is cancelled there.
    #[track_caller]
    pub fn despawn(self) {
        self.with(|world| self.edit(world, |entity| entity.despawn()));
    }

    /// Ends with the next event of type `E` that is aimed at the entity.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Touch(Entity);
    /// async fn bubble(me: Actor) {
    ///     me.on::<Touch>().await;
    ///     me.despawn();
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `E` was not registered with
    /// [`add_behavior_event`](crate::BehaviorAppExt::add_behavior_event).
    #[doc(alias = "observe")]
    #[track_caller]
    pub fn on<E: EntityEvent + Clone>(self) -> impl Future<Output = E> {
        self.on_where(|_| true)
    }

    /// Ends with the next event of type `E` that is aimed at the entity and that `accept` accepts.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Hit { entity: Entity, damage: i32 }
    /// async fn boulder(me: Actor) {
    ///     me.on_where(|hit: &Hit| hit.damage >= 50).await;
    ///     me.despawn();
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`on`](Self::on) does.
    #[track_caller]
    pub fn on_where<E: EntityEvent + Clone>(
        self,
        accept: impl Fn(&E) -> bool,
    ) -> impl Future<Output = E> {
        self.expect_event::<E>();
        self.wait(move |signal| signal.event().filter(|event| accept(event)).cloned())
    }

    /// Ends as soon as the entity has a `C` for which `holds` is true, which may be at once. This is
    /// [`until`](behaviors::Cx::until) for one component, so it looks on every run. In a crowd, use
    /// [`watch`](Self::watch).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// # async fn fight(_: Actor) {}
    /// # async fn flee(_: Actor) {}
    /// async fn coward(me: Actor) {
    ///     fight(me).unless(me.when(|health: &Health| health.0 < 10)).await;
    ///     flee(me).await;
    /// }
    /// ```
    #[track_caller]
    pub fn when<C: Component>(self, holds: impl Fn(&C) -> bool) -> impl Future<Output = ()> {
        self.until(move |world| world.get(self.entity).is_some_and(&holds))
    }

    /// Keeps `bundle` on the entity for exactly as long as `body` runs. This is
    /// [`during`](behaviors::Cx::during) for components: they are removed on a freeze, and a fresh
    /// clone is inserted on resume. Values that the entity had before are not restored. Nothing
    /// is counted, so of two that overlap with one component, the first to end removes it.
    /// What they `#[require]` stays, unless `bundle` names it too.
    ///
    /// **No system sees a marker whose body ends in the run in which it began**, as a short sleep in a
    /// long frame does. Where one must, use [`showing`](Self::showing).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # #[derive(Component, Clone)] struct Invulnerable;
    /// async fn dodge(me: Actor) {
    ///     me.having(Invulnerable, me.sleep(Duration::from_millis(400))).await;
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// The components are removed, unless the entity is gone. Those that were inserted anew with this
    /// behavior's successor stay.
    #[track_caller]
    pub fn having<B: Bundle + Clone, F: IntoFuture>(
        self,
        bundle: B,
        body: F,
    ) -> impl Future<Output = F::Output> {
        self.during(
            move |world| handover::hold(world, self.entity, bundle.clone()),
            move |world| handover::release::<B>(world, (self.entity, self.id()), None),
            body,
        )
    }

    /// Changes one component over `duration`. This is [`tween`](behaviors::Cx::tween) for it:
    /// `apply` is called with 0 at the start, on each frame, and with exactly 1 at the end.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # #[derive(Component)] struct Opacity(f32);
    /// async fn fade_out(me: Actor) {
    ///     me.animate(Duration::from_secs(1), |opacity: &mut Opacity, t| opacity.0 = 1.0 - t).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the entity is there and the component is missing.
    #[track_caller]
    pub fn animate<C: Component<Mutability = Mutable>>(
        self,
        duration: Duration,
        apply: impl Fn(&mut C, f32),
    ) -> impl Future<Output = ()> {
        let site = Location::caller();
        self.tween(duration, move |world, progress| {
            self.edit(world, |entity| match entity.into_mut::<C>() {
                Some(component) => apply(component.into_inner(), progress),
                None => {
                    let (entity, component) = (self.entity, type_name::<C>());
                    panic!("entity {entity} has no `{component}` to animate at {site}")
                }
            });
        })
    }

    fn edit(self, world: &mut World, edit: impl FnOnce(EntityWorldMut<'_>)) {
        if let Ok(entity) = world.get_entity_mut(self.entity) {
            edit(entity);
        }
    }

    #[cold]
    #[track_caller]
    fn missing(self, component: &str) -> ! {
        let entity = self.entity;
        if self.get(|world| world.get_entity(entity).is_err()) {
            panic!("entity {entity} was despawned, so it has no `{component}`: despawn it last");
        }
        panic!("entity {entity} has no `{component}`: insert one, or use `try_read` or `try_write`")
    }
}
