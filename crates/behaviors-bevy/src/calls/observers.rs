//! Events beyond a behavior's own entity: hearing them, sending them, and asking with them.

use std::any::type_name;
use std::panic::Location;

use behaviors::__private::with_at;
use behaviors::actor::Reply;
use bevy_ecs::prelude::*;

use crate::cx::Cx;
use crate::signal::{Channel, Route};
use crate::{queues, watched};

impl Cx {
    /// Ends with the next event of type `E`, whatever it is aimed at.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(Event, Clone)] struct Dawn;
    /// async fn vampire(me: Actor) {
    ///     me.on_global::<Dawn>().await;
    ///     me.despawn();
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `E` was not registered with
    /// [`add_global_behavior_event`](crate::BehaviorAppExt::add_global_behavior_event).
    #[track_caller]
    pub fn on_global<E: Event + Clone>(self) -> impl Future<Output = E> {
        assert!(
            self.receives::<E>(Route::Global),
            "this wait would never end: call `app.add_global_behavior_event::<{}>()`",
            type_name::<E>()
        );
        self.listen_on(Channel::<E>::at(None), self.wait(|it| it.by(Route::Global).cloned()))
    }

    /// Ends with the next event of type `E` that is aimed at `entity`. If that is despawned, none comes.
    ///
    /// Events are overheard from the first such wait for that entity on. One that was triggered before
    /// it is missed, even in the same frame.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Click(Entity);
    /// async fn confirm(cx: Cx, yes: Entity, no: Entity) -> bool {
    ///     first! {
    ///         _ = cx.on_entity::<Click>(yes) => true,
    ///         _ = cx.on_entity::<Click>(no) => false,
    ///     }
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`Actor::on`](crate::Actor::on) does.
    #[track_caller]
    pub fn on_entity<E: EntityEvent + Clone>(self, entity: Entity) -> impl Future<Output = E> {
        self.expect_event::<E>();
        if !self.get(|world| watched::is_watched::<Channel<E>>(world, entity)) {
            self.set_up(|world| queues::overhear::<E>(world, entity));
        }
        let wait = self.wait(|signal| signal.by(Route::Overheard).cloned());
        self.listen_on(Channel::<E>::at(Some(entity)), wait)
    }

    /// Triggers an event. Observers run and their commands are applied at once, and behaviors get it
    /// in the next run.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// # #[derive(EntityEvent, Clone)] struct Hit { entity: Entity, damage: i32 }
    /// fn bite(me: Actor, prey: Entity) {
    ///     me.trigger(Hit { entity: prey, damage: 3 });
    /// }
    /// ```
    #[track_caller]
    pub fn trigger<'a, E: Event<Trigger<'a>: Default>>(self, event: E) {
        self.with(|world| trigger(world, event));
    }

    /// Writes a message. Behaviors get it in the next run.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_app::AppExit};
    /// fn quit(cx: Cx) {
    ///     cx.write_message(AppExit::Success);
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `M` was not added to the app.
    #[track_caller]
    pub fn write_message<M: Message>(self, message: M) {
        let written =
            self.with(|world| Some(world.get_resource_mut::<Messages<M>>()?.write(message)));
        assert!(
            written.is_some(),
            "this message would be lost: call `app.add_message::<{}>()`",
            type_name::<M>()
        );
    }

    /// Triggers the event that `question` makes of a [`Reply`] when first polled, and waits for the answer.
    /// An observer or a behavior may give that. It ends with `None` as soon as nobody can any more.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
    /// use behaviors_bevy::behaviors::actor::Reply;
    ///
    /// #[derive(EntityEvent, Clone)]
    /// struct Price { entity: Entity, reply: Reply<u32> }
    ///
    /// async fn haggle(me: Actor, shop: Entity) -> Option<u32> {
    ///     me.ask(|reply| Price { entity: shop, reply }).await
    /// }
    /// ```
    #[track_caller]
    pub fn ask<'a, T: 'static, E: Event<Trigger<'a>: Default>>(
        self,
        question: impl FnOnce(Reply<T>) -> E,
    ) -> impl Future<Output = Option<T>> {
        let ((reply, answer), site) = (Reply::pair(), Location::caller());
        async move {
            let event = question(reply);
            with_at(self.core, site, |world| trigger(world, event));
            answer.await
        }
    }
}

fn trigger<'a, E: Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.trigger(event);
    world.flush();
}
