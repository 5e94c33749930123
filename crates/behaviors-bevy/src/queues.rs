//! Copies of messages and entity events, in one unboxed queue for each type.
//!
//! A behavior holds the whole world while it sees a signal, so the signal cannot stay in there.

use std::any::TypeId;
use std::collections::VecDeque;
use std::mem;

use behaviors::BehaviorId;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::mail::{Delivery, Mail};
use crate::signal::{Channel, Envelope, Route, Stage};
use crate::stage::BehaviorStage;
use crate::watched;

/// Which behaviors are shown the messages of a type. Of two registrations the wider counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Audience {
    Listeners,
    Everyone,
}

#[derive(Resource)]
struct MessageQueue<M: Message> {
    audience: Audience,
    cursor: MessageCursor<M>,
    copies: VecDeque<M>,
    envelope: Envelope<M>,
}

#[derive(Resource)]
struct EventQueue<E: EntityEvent> {
    copies: VecDeque<(BehaviorId, E)>,
    envelope: Envelope<E>,
}

/// Events for the listeners of a [`Channel`]: that of their target, or the global one.
#[derive(Resource)]
struct ChannelQueue<E: Event> {
    copies: VecDeque<(Option<Entity>, E)>,
    envelope: Envelope<E>,
}

pub(crate) fn register_message<M: Message + Clone>(world: &mut World, audience: Audience) {
    let mut mail = world.get_resource_or_init::<Mail>();
    if mail.register::<M>(Route::Message) {
        mail.collectors.push(collect_messages::<M>);
        let cursor = MessageCursor::<M>::default();
        world.insert_resource(MessageQueue {
            audience,
            cursor,
            copies: VecDeque::new(),
            envelope: Envelope::NEW,
        });
    }
    let mut queue = world.resource_mut::<MessageQueue<M>>();
    queue.audience = queue.audience.max(audience);
}

pub(crate) fn register_event<E: EntityEvent + Clone>(world: &mut World) {
    if world.get_resource_or_init::<Mail>().register::<E>(Route::Event) {
        world.insert_resource(EventQueue::<E> { copies: VecDeque::new(), envelope: Envelope::NEW });
        world.add_observer(collect_event::<E>);
    }
}

pub(crate) fn register_global_event<E: Event + Clone>(world: &mut World) {
    if register_channel::<E>(world, Route::Global) {
        world.add_observer(|on: On<E>, world: DeferredWorld| post(world, None, on.event()));
    }
}

/// From now on, the events of type `E` that are aimed at `entity` also go to its channel.
pub(crate) fn overhear<E: EntityEvent + Clone>(world: &mut World, entity: Entity) {
    watched::watch::<Channel<E>>(world, entity);
    if register_channel::<E>(world, Route::Overheard) {
        world.add_observer(|on: On<E>, world: DeferredWorld| {
            let target = on.event().event_target();
            if watched::is_watched::<Channel<E>>(&world, target) {
                post(world, Some(target), on.event());
            }
        });
    }
}

/// Returns whether the route is new.
fn register_channel<E: Event>(world: &mut World, route: Route) -> bool {
    let new = || ChannelQueue::<E> { copies: VecDeque::new(), envelope: Envelope::NEW };
    world.get_resource_or_insert_with(new);
    world.get_resource_or_init::<Mail>().register::<E>(route)
}

fn post<E: Event + Clone>(mut world: DeferredWorld, target: Option<Entity>, event: &E) {
    world.resource_mut::<ChannelQueue<E>>().copies.push_back((target, event.clone()));
    world.resource_mut::<Mail>().deliveries.push_back(deliver_on_channel::<E>);
}

fn deliver_on_channel<E: Event>(stage: &mut Stage, world: &mut World) {
    let mut queue = world.resource_mut::<ChannelQueue<E>>();
    let Some((target, event)) = queue.copies.pop_front() else { return };
    let signal = queue.envelope.seal(target.map_or(Route::Global, |_| Route::Overheard), event);
    stage.feed_on(Channel::<E>::at(target), &signal, world);
    world.resource_mut::<ChannelQueue<E>>().envelope.take_back(signal);
}

fn collect_messages<M: Message + Clone>(world: &mut World) {
    let mut cursor = world.resource::<MessageQueue<M>>().cursor.clone();
    if world.get_resource::<Messages<M>>().is_none_or(|messages| cursor.is_empty(messages)) {
        return;
    }
    let mut copies = mem::take(&mut world.resource_mut::<MessageQueue<M>>().copies);
    let unread = cursor.read(world.resource::<Messages<M>>());
    let deliveries = std::iter::repeat_n(deliver_message::<M> as Delivery, unread.len());
    copies.extend(unread.cloned());
    let mut queue = world.resource_mut::<MessageQueue<M>>();
    (queue.cursor, queue.copies) = (cursor, copies);
    world.resource_mut::<Mail>().deliveries.extend(deliveries);
}

fn deliver_message<M: Message>(stage: &mut Stage, world: &mut World) {
    let mut queue = world.resource_mut::<MessageQueue<M>>();
    let Some(message) = queue.copies.pop_front() else { return };
    let signal = queue.envelope.seal(Route::Message, message);
    match queue.audience {
        Audience::Everyone => stage.feed(&signal, world),
        Audience::Listeners => stage.feed_on(TypeId::of::<M>(), &signal, world),
    }
    world.resource_mut::<MessageQueue<M>>().envelope.take_back(signal);
}

/// Addresses the event now, so that a behavior attached later does not get it.
fn collect_event<E: EntityEvent + Clone>(
    on: On<E>,
    stage: If<Res<BehaviorStage>>,
    mut queue: ResMut<EventQueue<E>>,
    mut mail: ResMut<Mail>,
) {
    for attachment in stage.attachments.of(on.event().event_target()) {
        queue.copies.push_back((attachment.id, on.event().clone()));
        mail.deliveries.push_back(deliver_event::<E>);
    }
}

fn deliver_event<E: EntityEvent>(stage: &mut Stage, world: &mut World) {
    let mut queue = world.resource_mut::<EventQueue<E>>();
    let Some((id, event)) = queue.copies.pop_front() else { return };
    let signal = queue.envelope.seal(Route::Event, event);
    stage.send(id, &signal, world);
    world.resource_mut::<EventQueue<E>>().envelope.take_back(signal);
}
