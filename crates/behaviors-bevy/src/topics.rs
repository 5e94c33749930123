//! What quiet conditions wait for, and how word of it reaches them.

use std::any::TypeId;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::mail::Mail;
use crate::signal::{Handle, Stage};

/// The key of a `look_on`.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Topic {
    Run,
    /// Something of this type has happened to the entity.
    Of(Entity, TypeId),
    #[cfg(any(feature = "save", feature = "state"))]
    Resource(TypeId),
}

impl Topic {
    pub(crate) fn of<T: 'static>(entity: Entity) -> Self {
        Self::Of(entity, TypeId::of::<T>())
    }
}

/// Touches what has changed since its last call.
type Scan = Box<dyn FnMut(&mut World, &Stage) + Send + Sync>;

#[derive(Resource)]
pub(crate) struct Topics {
    handle: Handle,
    is_in_run: bool,
    pub(crate) runs_ended: u64,
    is_run_awaited: AtomicBool,
    between_runs: VecDeque<Topic>,
    scanned: Vec<TypeId>,
    scans: Vec<Scan>,
}

impl Topics {
    pub(crate) fn new(handle: Handle) -> Self {
        Self {
            handle,
            is_in_run: false,
            runs_ended: 0,
            is_run_awaited: AtomicBool::new(false),
            between_runs: VecDeque::new(),
            scanned: Vec::new(),
            scans: Vec::new(),
        }
    }

    /// Has [`Topic::Run`] touched as the next run begins.
    pub(crate) fn await_run(&self) {
        self.is_run_awaited.store(true, Ordering::Relaxed);
    }

    pub(crate) fn scans<T: 'static>(&self) -> bool {
        self.scanned.contains(&TypeId::of::<T>())
    }

    /// Has `scan` called as each run begins.
    pub(crate) fn add_scan<T: 'static>(&mut self, scan: Scan) {
        self.scanned.push(TypeId::of::<T>());
        self.scans.push(scan);
    }
}

/// Between runs a touch takes its turn among the entity events. Given to the stage, it would step
/// behaviors at the next cancellation.
pub(crate) fn touch(world: &mut DeferredWorld, topic: Topic) {
    let Some(mut topics) = world.get_resource_mut::<Topics>() else { return };
    if topics.is_in_run {
        return topics.handle.touch(topic);
    }
    topics.between_runs.push_back(topic);
    world.resource_mut::<Mail>().deliveries.push_back(|stage, world| {
        if let Some(topic) = world.resource_mut::<Topics>().between_runs.pop_front() {
            stage.touch(topic);
        }
    });
}

pub(crate) fn begin_run(stage: &Stage, world: &mut World) {
    let mut topics = world.resource_mut::<Topics>();
    topics.is_in_run = true;
    if take(topics.is_run_awaited.get_mut()) {
        stage.touch(Topic::Run);
    }
    if !topics.scans.is_empty() {
        let mut scans = take(&mut topics.scans);
        scans.iter_mut().for_each(|scan| scan(world, stage));
        world.resource_mut::<Topics>().scans = scans;
    }
}

pub(crate) fn end_run(world: &mut World) {
    let mut topics = world.resource_mut::<Topics>();
    topics.is_in_run = false;
    topics.runs_ended += 1;
}
