//! Freezing a whole behavior from outside, at no cost while nothing changes.

use std::pin::Pin;

use behaviors::BehaviorExt;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::actor::Actor;
use crate::cx::Cx;
use crate::stage::BehaviorStage;
use crate::topics::{self, Topic};

/// Boxed, so that behaviors that are never frozen are no larger for it.
pub(crate) type Body = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A `pause_while` in a `look_on` would also silence the conditions of `body`.
pub(crate) fn frozen_while(
    cx: Cx,
    topic: Topic,
    is_frozen: impl Fn(&World) -> bool + Copy + Send + 'static,
    body: Body,
) -> Body {
    let becomes = move |wanted| cx.look_on(topic, cx.until(move |it| is_frozen(it) == wanted));
    Box::pin(body.interrupted_by(move || becomes(true), move |()| becomes(false)))
}

/// Stands for `Disabled` in a topic, apart from a watch of that component.
struct Disabling;

pub(crate) fn frozen_while_disabled(me: Actor, body: Body) -> Body {
    let is_disabled = move |world: &World| world.get::<Disabled>(me.entity).is_some();
    frozen_while(me.cx, Topic::of::<Disabling>(me.entity), is_disabled, body)
}

pub(crate) fn observe_disabling(world: &mut World) {
    fn tell(mut world: DeferredWorld, entity: Entity) {
        let stage = world.get_resource::<BehaviorStage>();
        if stage.is_some_and(|stage| !stage.attachments.of(entity).is_empty()) {
            topics::touch(&mut world, Topic::of::<Disabling>(entity));
        }
    }

    world.add_observer(|on: On<Add<Disabled>>, world: DeferredWorld| tell(world, on.entity));
    world.add_observer(|on: On<Remove<Disabled>>, world: DeferredWorld| tell(world, on.entity));
}
