//! The states of one type that an entity is in. It shows the latest, and they may end in any order.

use std::sync::atomic::{AtomicU64, Ordering};

use behaviors::BehaviorId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use crate::handover;

/// From the oldest up, each with the value that it covers.
type Stack<S> = SmallVec<[(Layer, Option<S>); 4]>;

#[derive(Resource)]
struct Stacks<S: Component>(EntityHashMap<Stack<S>>);

/// One state. Whoever covers with it must lift it, in an exit action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layer(u64);

impl Layer {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub(crate) fn cover<S: Component + Clone>(self, world: &mut World, entity: Entity, state: S) {
        let covered = world.get::<S>(entity).cloned();
        let mut stacks = world.get_resource_or_insert_with(|| Stacks(EntityHashMap::new()));
        stacks.0.entry(entity).or_default().push((self, covered));
        handover::hold(world, entity, state);
    }

    pub(crate) fn lift<S: Component>(self, world: &mut World, holder: (Entity, BehaviorId)) {
        let Some(mut stacks) = world.get_resource_mut::<Stacks<S>>() else { return };
        let Some(stack) = stacks.0.get_mut(&holder.0) else { return };
        let Some(index) = stack.iter().position(|(layer, _)| *layer == self) else { return };
        let (_, covered) = stack.remove(index);
        if let Some((_, covered_by_next)) = stack.get_mut(index) {
            *covered_by_next = covered;
            return;
        }
        if stack.is_empty() {
            stacks.0.remove(&holder.0);
        }
        handover::release(world, holder, covered);
    }
}
