//! The token of every behavior: messages and resources.

use std::any::{TypeId, type_name};
use std::ops::Deref;
use std::panic::Location;

use behaviors::__private::{untraced, with_at};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::entityless::Entityless;
use crate::mail::Mail;
use crate::signal::{Route, Signal};

/// A behavior's way to messages, resources, the world and the clock.
///
/// It dereferences to the core's [`Cx`](behaviors::Cx), so `sleep`, `until`, `during` and all the
/// rest are there, and `get` and `with` give the whole [`World`]. It is `Copy`, and works only
/// inside the behavior that it was given to. A behavior on an entity gets an
/// [`Actor`](crate::Actor), which dereferences to this.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_app::AppExit, bevy_ecs::prelude::*, std::time::Duration};
/// # #[derive(Message, Clone)] struct Continue;
/// async fn game_over(cx: Cx) {
///     if cx.timeout(Duration::from_secs(10), cx.message::<Continue>()).await.is_none() {
///         cx.write_message(AppExit::Success);
///     }
/// }
/// ```
///
/// # Panics
///
/// Its methods borrow the world, so they panic inside a callback that was given the world mutably.
/// Like any panic in a behavior, that becomes a [`BehaviorFault`](crate::BehaviorFault).
#[derive(Clone, Copy, Debug)]
pub struct Cx {
    pub(crate) core: behaviors::Cx<Signal, World>,
}

impl Deref for Cx {
    type Target = behaviors::Cx<Signal, World>;

    fn deref(&self) -> &Self::Target {
        &self.core
    }
}

impl Cx {
    /// Ends with the next message of type `M`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Message, Clone)] struct Coin(u32);
    /// async fn collect_a_hundred(cx: Cx) {
    ///     let mut gold = 0;
    ///     while gold < 100 {
    ///         gold += cx.message::<Coin>().await.0;
    ///     }
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `M` was not registered with
    /// [`add_behavior_message`](crate::BehaviorAppExt::add_behavior_message).
    #[track_caller]
    pub fn message<M: Message + Clone>(self) -> impl Future<Output = M> {
        self.message_where(|_| true)
    }

    /// Ends with the next message of type `M` that `accept` accepts.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Message, Clone)] struct Noise { volume: u8 }
    /// async fn doze(cx: Cx) {
    ///     cx.message_where(|noise: &Noise| noise.volume > 7).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`message`](Self::message) does.
    #[track_caller]
    pub fn message_where<M: Message + Clone>(
        self,
        accept: impl Fn(&M) -> bool,
    ) -> impl Future<Output = M> {
        assert!(
            self.receives::<M>(Route::Message),
            "this wait would never end: call `app.add_behavior_message::<{}>()`",
            type_name::<M>()
        );
        let wait = self.wait(move |signal| signal.message().filter(|it| accept(it)).cloned());
        self.listen_on(TypeId::of::<M>(), wait)
    }

    /// Ends at the next message, or event aimed at this behavior's entity, that equals `value`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// #[derive(Message, Clone, PartialEq)]
    /// enum Menu { Open, Close }
    ///
    /// async fn visit_the_menu(cx: Cx) {
    ///     cx.event(Menu::Open).await;
    ///     cx.event(Menu::Close).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `T` was not registered through [`BehaviorAppExt`](crate::BehaviorAppExt), or is an entity
    /// event and the behavior has no entity.
    #[track_caller]
    pub fn event<T: PartialEq + 'static>(self, value: T) -> impl Future<Output = ()> {
        self.event_if(value, |_| true)
    }

    /// Ends at the next [`event`](Self::event) that comes while `allowed` holds.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Message, Clone, PartialEq)] struct Fire;
    /// # #[derive(Resource)] struct Ammo(u32);
    /// async fn shot(cx: Cx) {
    ///     cx.event_if(Fire, |world| world.resource::<Ammo>().0 > 0).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`event`](Self::event) does.
    #[track_caller]
    pub fn event_if<T: PartialEq + 'static>(
        self,
        value: T,
        allowed: impl Fn(&World) -> bool,
    ) -> impl Future<Output = ()> {
        let is_message = self.receives::<T>(Route::Message);
        assert!(
            is_message || self.receives::<T>(Route::Event),
            "this wait would never end: register `{}` with `add_behavior_message` or \
             `add_behavior_event`",
            type_name::<T>()
        );
        assert!(
            is_message || self.read_resource(|it: &Entityless| !it.0.contains(&self.id())),
            "this wait would never end: `{}` is an entity event, and this behavior has no entity",
            type_name::<T>()
        );
        let wait = self.wait(move |it| (it.equals(&value) && self.get(&allowed)).then_some(()));
        self.listen_on(TypeId::of::<T>(), wait)
    }

    /// Reads a resource, without marking it as changed.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*, std::time::Duration};
    /// # #[derive(Resource)] struct Difficulty { reload: Duration }
    /// async fn reload(cx: Cx) {
    ///     cx.sleep(cx.read_resource(|difficulty: &Difficulty| difficulty.reload)).await;
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the resource is missing. To handle that, use `cx.get(|world| …)`.
    #[track_caller]
    pub fn read_resource<R: Resource, T>(self, read: impl FnOnce(&R) -> T) -> T {
        let Some(value) = self.get(|world| world.get_resource().map(read)) else {
            missing_resource(type_name::<R>())
        };
        value
    }

    /// Changes a resource, and marks it as changed.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Resource)] struct Score(u32);
    /// async fn reward(cx: Cx) {
    ///     cx.write_resource(|score: &mut Score| score.0 += 100);
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the resource is missing. To handle that, use `cx.with(|world| …)`.
    #[track_caller]
    pub fn write_resource<R: Resource<Mutability = Mutable>, T>(
        self,
        write: impl FnOnce(&mut R) -> T,
    ) -> T {
        let value =
            self.with(|world| world.get_resource_mut::<R>().map(|it| write(it.into_inner())));
        let Some(value) = value else { missing_resource(type_name::<R>()) };
        value
    }

    /// Spawns an entity, at once. Its behaviors start after this step, at the same instant.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # async fn orbit(_: Actor) {}
    /// async fn planet(me: Actor) {
    ///     me.spawn((Name::new("moon"), ChildOf(me.entity()), Behavior::new(orbit)));
    /// }
    /// ```
    #[track_caller]
    pub fn spawn(self, bundle: impl Bundle) -> Entity {
        self.with(|world| world.spawn(bundle).id())
    }

    /// A write of this crate's own, which a load rightly makes again.
    #[track_caller]
    pub(crate) fn set_up<T>(self, write: impl FnOnce(&mut World) -> T) -> T {
        let site = Location::caller();
        untraced(|| with_at(self.core, site, write))
    }

    #[track_caller]
    pub(crate) fn expect_event<E: EntityEvent>(self) {
        assert!(
            self.receives::<E>(Route::Event),
            "this wait would never end: call `app.add_behavior_event::<{}>()`",
            type_name::<E>()
        );
    }

    #[track_caller]
    pub(crate) fn receives<T: 'static>(self, route: Route) -> bool {
        self.get(|world| world.resource::<Mail>().carries::<T>(route))
    }
}

#[cold]
#[track_caller]
pub(crate) fn missing_resource(resource: &str) -> ! {
    panic!("the world has no resource `{resource}`: insert it before the behavior runs")
}
