//! The core's states, inboxes, tokens and small worlds, in components and resources.

use std::fmt::Debug;

use behaviors::__private::{named_by, untraced};
use behaviors::BehaviorExt;
use behaviors::actor::{Inbox, Tokens};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::actor::Actor;
use crate::cx::{Cx, missing_resource};
use crate::layers::Layer;
use crate::marking::{mark, unmarked};
use crate::on_write::on_write;
use crate::signal::Signal;
use crate::watched;

impl Actor {
    /// Keeps the component `state` on the entity for as long as `body` runs. When that ends or freezes,
    /// the entity gets back the value that it had, or none. So states nest, and systems read a plain enum.
    ///
    /// This is [`in_state`](behaviors::Cx::in_state) for a component. Trees and faults name it by its
    /// `Debug`. Of several that run side by side with one type, the entity has the one that was set last.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// #[derive(Component, Clone, Debug)]
    /// enum Doing { Nothing, Crafting }
    ///
    /// async fn craft(me: Actor) {
    ///     me.being(Doing::Crafting, me.sleep(Duration::from_secs(4))).await;
    /// }
    /// ```
    #[track_caller]
    pub fn being<S: Component + Clone + Debug, F: IntoFuture>(
        self,
        state: S,
        body: F,
    ) -> impl Future<Output = F::Output> {
        let body = named_by(state.clone(), body);
        let layer = Layer::new();
        self.during(
            move |world| layer.cover(world, self.entity, state.clone()),
            move |world| layer.lift::<S>(world, (self.entity, self.id())),
            body,
        )
    }

    /// Runs the future that `body` makes, and meanwhile keeps the entity's events of type `E` until the
    /// body takes them. This is [`inbox`](behaviors::Cx::inbox) for one type.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// use behaviors_bevy::behaviors::actor::{Inbox, Reply};
    /// # #[derive(EntityEvent, Clone)] struct Order { entity: Entity, reply: Reply<&'static str> }
    ///
    /// async fn baker(me: Actor, orders: Inbox<Order>) {
    ///     loop {
    ///         let order = orders.next().await;
    ///         me.sleep(Duration::from_secs(1)).await;
    ///         order.reply.send("bread");
    ///     }
    /// }
    ///
    /// let shop = Behavior::new(|me| me.inbox_of(move |orders| baker(me, orders)));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`on`](Self::on) does.
    #[track_caller]
    pub fn inbox_of<E: EntityEvent + Clone, F: IntoFuture>(
        self,
        body: impl FnOnce(Inbox<E>) -> F,
    ) -> impl Future<Output = F::Output> {
        self.expect_event::<E>();
        self.inbox(|signal| signal.event().cloned(), body)
    }

    /// Runs a behavior that knows no engine: its world is the entity's `P`, and its events are what
    /// `pick` makes of signals. It ends with `None` once it finds the component gone.
    ///
    /// `P` is marked as changed when the behavior writes, and not when it only reads or waits. A
    /// component with a summary tick is marked on every step.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Key { entity: Entity, key: char }
    /// #[derive(Component)]
    /// struct Lock { is_open: bool }
    ///
    /// async fn lock(cx: behaviors::Cx<char, Lock>) {
    ///     cx.event('7').await;
    ///     cx.with(|lock| lock.is_open = true);
    /// }
    ///
    /// let safe = Behavior::new(|me| me.focus_component(|signal| Some(signal.event::<Key>()?.key), lock));
    /// ```
    #[track_caller]
    pub fn focus_component<E: 'static, P: Component<Mutability = Mutable>, F: IntoFuture>(
        self,
        pick: impl Fn(&Signal) -> Option<E>,
        body: impl FnOnce(behaviors::Cx<E, P>) -> F,
    ) -> impl Future<Output = Option<F::Output>> {
        let mind = self.translate(pick, move |cx| {
            cx.focus(move |world| world.get_mut::<P>(self.entity).map(unmarked), body)
        });
        let show_write = move |world: &mut World| {
            mark(world.get_mut::<P>(self.entity));
            watched::note_write::<P>(world, self.entity);
        };
        // Unlike `with`, an exit action is safe during a panic.
        on_write(move || untraced(|| drop(self.defer(show_write))), mind)
    }
}

impl Cx {
    /// [`holding`](behaviors::Cx::holding) for tokens in a resource. That is marked as changed when
    /// this joins the queue and when it leaves.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::{behaviors::actor::Tokens, prelude::*}, bevy_ecs::prelude::*, std::time::Duration};
    /// #[derive(Resource)]
    /// struct Benches(Tokens);
    ///
    /// async fn craft(cx: Cx) {
    ///     cx.holding_resource(|it: &mut Benches| &mut it.0, cx.sleep(Duration::from_secs(4))).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the resource is missing.
    #[track_caller]
    pub fn holding_resource<R: Resource<Mutability = Mutable>, F: IntoFuture>(
        self,
        tokens: impl Fn(&mut R) -> &mut Tokens,
        body: F,
    ) -> impl Future<Output = F::Output> {
        let holding = self.holding(
            move |world| match world.get_resource_mut::<R>() {
                Some(resource) => tokens(unmarked(resource)),
                None => missing_resource(std::any::type_name::<R>()),
            },
            body,
        );
        let show_change = |world: &mut World| mark(world.get_resource_mut::<R>());
        self.during(show_change, show_change, holding)
    }

    /// [`holding`](behaviors::Cx::holding) for tokens in a component of `owner`. It ends with `None` as
    /// soon as that component is gone, whether it has a token or waits for one. The component is marked as
    /// changed when this joins the queue and when it leaves.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::{behaviors::actor::Tokens, prelude::*}, bevy_ecs::prelude::*};
    /// # async fn lunge(_: Actor) {}
    /// #[derive(Component)]
    /// struct Attackers(Tokens);
    ///
    /// async fn attack(me: Actor, prey: Entity) {
    ///     me.holding_component(prey, |it: &mut Attackers| &mut it.0, lunge(me)).await;
    /// }
    /// ```
    #[track_caller]
    pub fn holding_component<C: Component<Mutability = Mutable>, F: IntoFuture>(
        self,
        owner: Entity,
        tokens: impl Fn(&mut C) -> &mut Tokens,
        body: F,
    ) -> impl Future<Output = Option<F::Output>> {
        let is_gone = self.removed::<C>(owner);
        let holding = self.holding(move |world| tokens_of(world, owner, &tokens), body);
        let show_change = move |world: &mut World| mark(world.get_mut::<C>(owner));
        self.during(show_change, show_change, holding).unless(is_gone)
    }
}

/// Stands in for tokens that are gone, until those who held them or waited for them have left.
#[derive(Resource)]
struct NoTokens(Tokens);

fn tokens_of<C: Component<Mutability = Mutable>>(
    world: &mut World,
    owner: Entity,
    tokens: impl Fn(&mut C) -> &mut Tokens,
) -> &mut Tokens {
    if world.get::<C>(owner).is_none() {
        return &mut world.get_resource_or_insert_with(|| NoTokens(Tokens::new(0))).into_inner().0;
    }
    tokens(unmarked(world.get_mut::<C>(owner).expect("it has just been found")))
}
