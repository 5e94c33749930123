//! The component in which a behavior's progress is saved and loaded.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::LazyLock;

use behaviors::never;
use behaviors::save::Progress;
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

/// How far the [resumable](crate::Behavior::resumable) behavior in `Slot` has come, with the feature
/// `save`.
///
/// An entity has it during [`save_behaviors`](crate::save_behaviors), which has an example, also if
/// the behavior has ended. After a load, the behavior takes it off its entity as it starts. Serde stores
/// it exactly as the core's [`Progress`].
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

/// The progress of a behavior that has ended. The name of its one step is part of the stored format.
pub(crate) static ENDED: LazyLock<Progress> = LazyLock::new(|| {
    let mut behavior = behaviors::Behavior::<(), ()>::resume(&Progress::default(), async |cx| {
        cx.checkpoint("behaviors_bevy::ended", async {}).await;
        never().await;
    });
    _ = behavior.start(&mut ());
    behavior.save_progress(&()).expect("it has no state, and `()` can be stored").0
});

/// Reaches the progress component of one slot, whose type is not known here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProgressSlot {
    pub(crate) get: fn(&World, Entity) -> Option<&Progress>,
    pub(crate) put: fn(&mut World, Entity, Progress),
    pub(crate) take: fn(&mut World, Entity) -> Option<Progress>,
}

impl ProgressSlot {
    /// For a behavior that starts in this slot and keeps no progress.
    pub(crate) fn warn_if_loaded(self, world: &World, entity: Entity, site: &Location<'_>) {
        if (self.get)(world, entity).is_some_and(|progress| *progress != *ENDED) {
            log::warn!(
                "entity {entity} has a `BehaviorProgress`, but the behavior made at {site} ignores \
                 it and starts from its top: make it with `Behavior::resumable`"
            );
        }
    }

    pub(crate) fn of<Slot: 'static>() -> Self {
        Self {
            get: |world, entity| Some(&world.get::<BehaviorProgress<Slot>>(entity)?.progress),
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
