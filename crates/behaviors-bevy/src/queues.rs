//! Copies of messages and entity events, in one unboxed queue for each type.
//!
//! A behavior holds the whole world while it sees a signal, so the signal cannot stay in there.

use std::collections::VecDeque;
use std::mem;

use behaviors::BehaviorId;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;

use crate::mail::{Delivery, Mail};
use crate::signal::{Envelope, Route, Stage};
use crate::stage::BehaviorStage;

#[derive(Resource)]
struct MessageQueue<M: Message> {
    cursor: MessageCursor<M>,
    copies: VecDeque<M>,
    envelope: Envelope<M>,
}

#[derive(Resource)]
struct EventQueue<E: EntityEvent> {
    copies: VecDeque<(BehaviorId, E)>,
    envelope: Envelope<E>,
}

pub(crate) fn register_message<M: Message + Clone>(world: &mut World) {
    let mut mail = world.get_resource_or_init::<Mail>();
    if mail.register::<M>(Route::Message) {
        mail.collectors.push(collect_messages::<M>);
        let cursor = MessageCursor::<M>::default();
        world.insert_resource(MessageQueue {
            cursor,
            copies: VecDeque::new(),
            envelope: Envelope::NEW,
        });
    }
}

pub(crate) fn register_event<E: EntityEvent + Clone>(world: &mut World) {
    if world.get_resource_or_init::<Mail>().register::<E>(Route::Event) {
        world.insert_resource(EventQueue::<E> { copies: VecDeque::new(), envelope: Envelope::NEW });
        world.add_observer(collect_event::<E>);
    }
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
    stage.feed(&signal, world);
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
