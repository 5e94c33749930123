//! The lives of entities and components: waits that cost nothing until something changes.

use std::sync::OnceLock;

use behaviors::__private::untraced;
use bevy_ecs::prelude::*;

use crate::actor::Actor;
use crate::cx::Cx;
use crate::topics::Topic;
use crate::watched;

/// Stands for an entity itself among the things that can be watched.
struct Life;

/// An exit action that `find_repeats` does not list.
struct Untraced<Guard>(Option<Guard>);

impl<Guard> Drop for Untraced<Guard> {
    fn drop(&mut self) {
        untraced(|| self.0 = None);
    }
}

impl Cx {
    /// Ends when `entity`'s `C` is next changed or inserted, by Bevy's change detection. A removal or a
    /// despawn does not end it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// # async fn flash(_: Actor) {}
    /// async fn health_bar(me: Actor, owner: Entity) {
    ///     loop {
    ///         me.changed::<Health>(owner).await;
    ///         flash(me).await;
    ///     }
    /// }
    /// ```
    #[track_caller]
    pub fn changed<C: Component>(self, entity: Entity) -> impl Future<Output = ()> {
        let at_first = OnceLock::new();
        let has_changed = move |world: &World| {
            let ticks = world.get_entity(entity).ok().and_then(|it| it.get_change_ticks::<C>());
            let changed = ticks.map(|ticks| ticks.changed);
            let at_first = at_first.get_or_init(|| {
                // All of a run's changes would otherwise have the same tick.
                world.as_unsafe_world_cell_readonly().increment_change_tick();
                changed
            });
            changed.is_some() && changed != *at_first
        };
        self.look_on_change::<C, _>(entity, self.until(has_changed))
    }

    /// Ends as soon as `entity` has no `C` or is gone, which may be at once.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Locked;
    /// # async fn enter(_: Actor) {}
    /// async fn visit(me: Actor, door: Entity) {
    ///     me.removed::<Locked>(door).await;
    ///     enter(me).await;
    /// }
    /// ```
    #[track_caller]
    pub fn removed<C: Component>(self, entity: Entity) -> impl Future<Output = ()> {
        self.look_on_change::<C, _>(entity, self.until(move |it| it.get::<C>(entity).is_none()))
    }

    /// Ends as soon as `entity` is gone, which may be at once.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # async fn chase(_: Actor, _: Entity) {}
    /// async fn hunt(me: Actor, prey: Entity) {
    ///     chase(me, prey).unless(me.despawned(prey)).await;
    /// }
    /// ```
    #[track_caller]
    pub fn despawned(self, entity: Entity) -> impl Future<Output = ()> {
        if !self.get(|world| watched::is_watched::<Life>(world, entity)) {
            self.set_up(|world| watched::watch::<Life>(world, entity));
        }
        let is_gone = move |world: &World| world.get_entity(entity).is_err();
        self.look_on(Topic::of::<Life>(entity), self.until(is_gone))
    }

    /// Runs `body`, and has all its conditions looked at only when `entity`'s `C` is changed, inserted
    /// or removed. This is [`look_on`](behaviors::Cx::look_on) for a component. Nest it for several.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::{prelude::*, priority}, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// # async fn flee(_: Actor) {}
    /// # async fn graze(_: Actor) {}
    /// async fn deer(me: Actor) -> Never {
    ///     let live = priority! { me, |health: &Health| health.0 < 10 => flee(me), _ => graze(me) };
    ///     me.look_on_change::<Health, _>(me.entity(), live).await
    /// }
    /// ```
    #[track_caller]
    pub fn look_on_change<C: Component, F: IntoFuture>(
        self,
        entity: Entity,
        body: F,
    ) -> impl Future<Output = F::Output> {
        if !self.get(|world| watched::is_watched::<C>(world, entity)) {
            self.set_up(|world| watched::watch_component::<C>(world, entity));
        }
        self.look_on(Topic::of::<C>(entity), body)
    }

    /// Spawns `bundle`, runs the future that `body` makes of the new entity, and despawns it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Button;
    /// # #[derive(EntityEvent, Clone)] struct Click(Entity);
    /// async fn prompt(cx: Cx) {
    ///     cx.owning(Button, |button| cx.on_entity::<Click>(button)).await;
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// The entity is despawned with its children, after the body's exit actions. A freeze leaves it.
    pub async fn owning<F: IntoFuture>(
        self,
        bundle: impl Bundle,
        body: impl FnOnce(Entity) -> F,
    ) -> F::Output {
        let entity = self.set_up(|world| world.spawn(bundle).id());
        let _despawn = Untraced(Some(self.defer(move |world| _ = world.try_despawn(entity))));
        body(entity).await
    }
}

impl Actor {
    /// [`when`](Self::when) for a crowd: it looks when it begins, and then only when `C` has changed.
    /// So `holds` should depend on nothing else.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Component)] struct Health(i32);
    /// # async fn wander(_: Actor) {}
    /// async fn sheep(me: Actor) {
    ///     wander(me).unless(me.watch(|health: &Health| health.0 <= 0)).await;
    ///     me.despawn();
    /// }
    /// ```
    #[track_caller]
    pub fn watch<C: Component>(self, holds: impl Fn(&C) -> bool) -> impl Future<Output = ()> {
        self.look_on_change::<C, _>(self.entity, self.when(holds))
    }
}
