//! Which types of signal reach the stage, and in which order their copies are delivered.

use std::any::TypeId;
use std::collections::VecDeque;

use bevy_ecs::prelude::*;

use crate::signal::{Route, Stage};

/// Takes the oldest signal from the queue of one type, and shows it to the stage.
pub(crate) type Delivery = fn(&mut Stage, &mut World);

#[derive(Resource, Default)]
pub(crate) struct Mail {
    registered: Vec<(TypeId, Route)>,
    pub(crate) collectors: Vec<fn(&mut World)>,
    pub(crate) deliveries: VecDeque<Delivery>,
}

impl Mail {
    pub(crate) fn carries<T: 'static>(&self, route: Route) -> bool {
        self.registered.contains(&(TypeId::of::<T>(), route))
    }

    /// Returns whether the type is new.
    pub(crate) fn register<T: 'static>(&mut self, route: Route) -> bool {
        let is_new = !self.carries::<T>(route);
        if is_new {
            self.registered.push((TypeId::of::<T>(), route));
        }
        is_new
    }
}

/// Copies the messages that were written since the last call.
pub(crate) fn collect(world: &mut World) {
    for index in 0..world.resource::<Mail>().collectors.len() {
        world.resource::<Mail>().collectors[index](world);
    }
}

/// Delivers what has arrived so far. What that causes waits for the next call, so no exchange of
/// signals can hang a frame.
pub(crate) fn deliver(stage: &mut Stage, world: &mut World) {
    for _ in 0..world.resource::<Mail>().deliveries.len() {
        if let Some(delivery) = world.resource_mut::<Mail>().deliveries.pop_front() {
            delivery(stage, world);
        }
    }
}
