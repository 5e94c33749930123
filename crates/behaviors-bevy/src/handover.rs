//! Components that were inserted after a behavior was cancelled, and before it could exit.
//!
//! They are its successor's, so its own `having` must leave them.

use std::any::TypeId;

use behaviors::BehaviorId;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use smallvec::SmallVec;

type Components = SmallVec<[ComponentId; 4]>;

#[derive(Resource, Default)]
pub(crate) struct Handovers {
    observed_bundles: Vec<TypeId>,
    leaving: EntityHashMap<SmallVec<[(BehaviorId, Components); 1]>>,
}

impl Handovers {
    pub(crate) fn begin(&mut self, entity: Entity, id: BehaviorId) {
        if !self.observed_bundles.is_empty() {
            self.leaving.entry(entity).or_default().push((id, Components::new()));
        }
    }

    pub(crate) fn end(&mut self, entity: Entity) {
        self.leaving.remove(&entity);
    }

    fn of(&mut self, entity: Entity) -> impl Iterator<Item = &mut Components> {
        self.leaving.get_mut(&entity).into_iter().flatten().map(|(_, inserted)| inserted)
    }
}

/// Inserts what a behavior will take back.
pub(crate) fn hold<B: Bundle>(world: &mut World, entity: Entity, bundle: B) {
    observe::<B>(world);
    let Ok(mut holder) = world.get_entity_mut(entity) else { return };
    holder.insert(bundle);
    // A behavior that has cancelled itself runs on to its next wait, and what it holds there is its own.
    if world.resource::<Handovers>().leaving.contains_key(&entity) {
        let own = components::<B>(world);
        let mut handovers = world.resource_mut::<Handovers>();
        handovers.of(entity).for_each(|inserted| inserted.retain(|it| !own.contains(it)));
    }
}

/// Takes back what [`hold`] inserted, and puts `outer` in its place.
pub(crate) fn release<B: Bundle>(
    world: &mut World,
    (entity, id): (Entity, BehaviorId),
    outer: Option<B>,
) {
    let mut leaving = world.resource::<Handovers>().leaving.get(&entity).into_iter().flatten();
    let inserted = leaving.find(|(leaver, inserted)| *leaver == id && !inserted.is_empty());
    if let Some((_, inserted)) = inserted.cloned() {
        let mut own = components::<B>(world);
        if own.iter().any(|it| inserted.contains(it)) {
            own.retain(|it| !inserted.contains(it));
            if let Ok(mut holder) = world.get_entity_mut(entity) {
                holder.remove_by_ids(&own);
            }
            return;
        }
    }
    match outer {
        Some(outer) => hold(world, entity, outer),
        None => _ = world.get_entity_mut(entity).map(|mut holder| _ = holder.remove::<B>()),
    }
}

fn components<B: Bundle>(world: &mut World) -> Components {
    world.register_bundle::<B>().explicit_components().into()
}

/// Change ticks would not do: they cannot tell an insertion from a write.
fn observe<B: Bundle>(world: &mut World) {
    let observed = &mut world.resource_mut::<Handovers>().into_inner().observed_bundles;
    if observed.contains(&TypeId::of::<B>()) {
        return;
    }
    observed.push(TypeId::of::<B>());
    // An observer of no component would see every insertion.
    if !components::<B>(world).is_empty() {
        world.add_observer(|on: On<Insert<B>>, mut handovers: ResMut<Handovers>| {
            let components = on.trigger().components;
            handovers.of(on.entity).for_each(|inserted| inserted.extend_from_slice(components));
        });
    }
}
