//! The core's states, inboxes, tokens and small worlds, in components and resources.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use behaviors::BehaviorExt;
use behaviors::actor::{Inbox, Tokens};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::actor::Actor;
use crate::cx::{Cx, missing_resource};
use crate::handover;
use crate::signal::Signal;

impl Actor {
    /// Keeps the component `state` on the entity for as long as `body` runs. When that ends or freezes,
    /// the entity gets back the value that it had, or none. So states nest, and systems read a plain enum.
    ///
    /// This is [`in_state`](behaviors::Cx::in_state) for a component. Trees and faults name it by its
    /// `Debug`. Give branches that run side by side a component each.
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
        let body = body.named(format!("{state:?}"));
        let displaced = Arc::new(Mutex::new(None));
        let outer = Arc::clone(&displaced);
        self.during(
            move |world| {
                *displaced.lock().unwrap() = world.get::<S>(self.entity).cloned();
                handover::hold(world, self.entity, state.clone());
            },
            move |world| {
                let outer = outer.lock().unwrap().take();
                handover::release(world, (self.entity, self.id()), outer);
            },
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
    /// Each step of the behavior marks `P` as changed, since it is lent mutably.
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
        self.translate(pick, move |cx| {
            cx.focus(move |world| world.get_mut::<P>(self.entity).map(Mut::into_inner), body)
        })
    }
}

impl Cx {
    /// [`holding`](behaviors::Cx::holding) for tokens in a resource.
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
        self.holding(
            move |world| match world.get_resource_mut::<R>() {
                Some(resource) => tokens(resource.into_inner()),
                None => missing_resource(std::any::type_name::<R>()),
            },
            body,
        )
    }

    /// [`holding`](behaviors::Cx::holding) for tokens in a component of `owner`. It ends with `None` as
    /// soon as that component is gone, whether it has a token or waits for one.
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
        self.holding(move |world| tokens_of(world, owner, &tokens), body).unless(is_gone)
    }
}

/// Stands in for tokens that are gone, until those who held them or waited for them have left.
#[derive(Resource)]
struct NoTokens(Tokens);

/// A `focus` would end by itself, but it marks the component as changed on every step.
fn tokens_of<C: Component<Mutability = Mutable>>(
    world: &mut World,
    owner: Entity,
    tokens: impl Fn(&mut C) -> &mut Tokens,
) -> &mut Tokens {
    if world.get::<C>(owner).is_none() {
        return &mut world.get_resource_or_insert_with(|| NoTokens(Tokens::new(0))).into_inner().0;
    }
    tokens(world.get_mut::<C>(owner).expect("it has just been found").into_inner())
}
