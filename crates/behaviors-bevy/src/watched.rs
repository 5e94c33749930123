//! Noticing what happens to the entities and components that behaviors watch.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::topics::{self, Topic, Topics};
use crate::unfiltered::unfiltered;

/// Marks an entity whose `T` some behavior has waited for. A despawn touches its topic.
#[derive(Component)]
#[component(on_remove = touch_and_stay::<T>)]
pub(crate) struct Watched<T: 'static>(PhantomData<fn() -> T>);

/// Spares each write a look-up in programs that watch no component.
static IS_ANY_COMPONENT_WATCHED: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_watched<T: 'static>(world: &World, entity: Entity) -> bool {
    world.get::<Watched<T>>(entity).is_some()
}

pub(crate) fn watch<T: 'static>(world: &mut World, entity: Entity) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(Watched::<T>(PhantomData));
    }
}

pub(crate) fn watch_component<C: Component>(world: &mut World, entity: Entity) {
    watch::<C>(world, entity);
    if world.resource::<Topics>().scans::<Watched<C>>() {
        return;
    }
    IS_ANY_COMPONENT_WATCHED.store(true, Ordering::Relaxed);
    world.add_observer(|on: On<Insert<C>>, world: DeferredWorld| tell::<C>(world, on.entity));
    world.add_observer(|on: On<Remove<C>>, world: DeferredWorld| tell::<C>(world, on.entity));
    let mut changed = unfiltered::<Entity, (With<Watched<C>>, Changed<C>)>(world);
    let mut last_scan = world.increment_change_tick();
    world.resource_mut::<Topics>().add_scan::<Watched<C>>(Box::new(move |world, stage| {
        world.last_change_tick_scope(last_scan, |world| {
            changed.iter(world).for_each(|entity| stage.touch(Topic::of::<C>(entity)));
        });
        last_scan = world.increment_change_tick();
    }));
}

/// Shows a behavior's write to the watchers now, where the scan would wait for the next run.
#[inline]
pub(crate) fn note_write<C: Component>(world: &mut World, entity: Entity) {
    if IS_ANY_COMPONENT_WATCHED.load(Ordering::Relaxed) {
        tell::<C>(world.into(), entity);
    }
}

fn tell<C: Component>(mut world: DeferredWorld, entity: Entity) {
    if is_watched::<C>(&world, entity) {
        topics::touch(&mut world, Topic::of::<C>(entity));
    }
}

fn touch_and_stay<T: 'static>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    topics::touch(&mut world, Topic::of::<T>(entity));
    // `clear` and `retain` remove it from an entity that lives on.
    world.commands().queue(move |world: &mut World| watch::<T>(world, entity));
}
