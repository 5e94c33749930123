//! The event type of the stage.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use behaviors::{SendStage, SendStageHandle};
use bevy_ecs::prelude::*;

pub(crate) type Stage = SendStage<Signal, World>;
pub(crate) type Handle = SendStageHandle<Signal, World>;

/// A message or an entity event, as the core's `wait`, `each` and `filter` see it.
///
/// Most behaviors never name it: [`Cx::message`](crate::Cx::message) and
/// [`Actor::on`](crate::Actor::on) are shorter, and also check that the type was registered.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
/// # #[derive(EntityEvent, Clone)] struct Hit(Entity);
/// async fn invulnerable(me: Actor, body: impl Future<Output = ()>) {
///     me.filter(|signal| signal.event::<Hit>().is_none(), body).await;
/// }
/// ```
pub struct Signal {
    route: Route,
    /// An `Option` of the type, so that the box can be used again.
    value: Box<dyn Any>,
}

/// Makes signals of one type, all in one box.
pub(crate) struct Envelope<T>(Option<Box<Option<T>>>);

impl<T: 'static> Envelope<T> {
    pub(crate) const NEW: Self = Self(None);

    pub(crate) fn seal(&mut self, route: Route, value: T) -> Signal {
        let mut boxed = self.0.take().unwrap_or_default();
        *boxed = Some(value);
        Signal { route, value: boxed }
    }

    pub(crate) fn take_back(&mut self, signal: Signal) {
        self.0 = signal.value.downcast().ok();
        self.0.iter_mut().for_each(|boxed| **boxed = None);
    }
}

/// One type can be both a message and an entity event, and must not be taken for the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    Message,
    /// Aimed at the entity of the behavior that sees it.
    Event,
    /// Aimed at an entity that the behavior listens to.
    Overheard,
    Global,
}

/// The key of those who listen for each `E` that is aimed at one entity, or for all.
pub(crate) struct Channel<E>(Option<Entity>, PhantomData<fn() -> E>);

impl<E> Channel<E> {
    pub(crate) fn at(target: Option<Entity>) -> Self {
        Self(target, PhantomData)
    }
}

impl<E> Hash for Channel<E> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Signal {
    /// The message, if this is one of type `M`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Message, Clone)] struct Chat(String);
    /// async fn next_number(cx: Cx) -> u32 {
    ///     cx.wait(|signal| signal.message::<Chat>()?.0.parse().ok()).await
    /// }
    /// ```
    pub fn message<M: Message>(&self) -> Option<&M> {
        self.by(Route::Message)
    }

    /// The event, if this is one of type `E`. It is aimed at the entity of the behavior that sees it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Hit { entity: Entity, damage: u32 }
    /// async fn next_damage(me: Actor) -> u32 {
    ///     me.wait(|signal| Some(signal.event::<Hit>()?.damage)).await
    /// }
    /// ```
    pub fn event<E: EntityEvent>(&self) -> Option<&E> {
        self.by(Route::Event)
    }

    pub(crate) fn by<T: 'static>(&self, route: Route) -> Option<&T> {
        self.value().filter(|_| self.route == route)
    }

    pub(crate) fn equals<T: PartialEq + 'static>(&self, value: &T) -> bool {
        self.value() == Some(value)
    }

    fn value<T: 'static>(&self) -> Option<&T> {
        self.value.downcast_ref::<Option<T>>()?.as_ref()
    }
}

impl fmt::Debug for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signal").field("route", &self.route).finish_non_exhaustive()
    }
}
