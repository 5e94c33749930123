//! The component in which a behavior's progress is saved and loaded.

use std::fmt;
use std::marker::PhantomData;

use behaviors::save::Progress;
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

/// How far the [resumable](crate::Behavior::resumable) behavior in `Slot` has come, with the feature
/// `save`.
///
/// An entity has it during [`save_behaviors`](crate::save_behaviors), which has an example. After a
/// load, the behavior takes it off its entity as it starts. Serde stores it exactly as the core's
/// [`Progress`].
///
/// With the feature `reflect` it is an opaque `Reflect` type, so scenes include it. The plugin registers
/// the default slot's. For another, derive `TypePath` on the slot and register `BehaviorProgress<Slot>`.
#[derive(Component, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(opaque))]
#[cfg_attr(feature = "reflect", reflect(Component, Clone, Debug, Serialize, Deserialize))]
// Scenes store this path, so it must not follow the file.
#[cfg_attr(feature = "reflect", type_path = "behaviors_bevy")]
#[serde(transparent, bound = "")]
pub struct BehaviorProgress<Slot: 'static = ()> {
    progress: Progress,
    #[serde(skip)]
    slot: PhantomData<fn() -> Slot>,
}

impl<Slot> Clone for BehaviorProgress<Slot> {
    fn clone(&self) -> Self {
        Self { progress: self.progress.clone(), slot: PhantomData }
    }
}

impl<Slot> fmt::Debug for BehaviorProgress<Slot> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.progress.fmt(f)
    }
}

/// Reaches the progress component of one slot, whose type is not known here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProgressSlot {
    pub(crate) put: fn(&mut World, Entity, Progress),
    pub(crate) take: fn(&mut World, Entity) -> Option<Progress>,
}

impl ProgressSlot {
    pub(crate) fn of<Slot: 'static>() -> Self {
        Self {
            put: |world, entity, progress| {
                if let Ok(mut entity) = world.get_entity_mut(entity) {
                    entity.insert(BehaviorProgress::<Slot> { progress, slot: PhantomData });
                }
            },
            take: |world, entity| {
                Some(world.get_entity_mut(entity).ok()?.take::<BehaviorProgress<Slot>>()?.progress)
            },
        }
    }
}
