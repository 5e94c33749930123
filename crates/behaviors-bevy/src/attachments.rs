//! Which behaviors belong to which entity.

use behaviors::BehaviorId;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::{Entity, EntityHashMap};
use smallvec::SmallVec;

#[cfg(feature = "save")]
use crate::progress::ProgressSlot;

/// One behavior of an entity, and the component that attached it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attachment {
    pub(crate) id: BehaviorId,
    pub(crate) component: ComponentId,
    #[cfg(feature = "save")]
    pub(crate) progress: ProgressSlot,
}

#[derive(Debug, Default)]
pub(crate) struct Attachments {
    by_entity: EntityHashMap<SmallVec<[Attachment; 1]>>,
    /// Kept until faults are reported, because an exit action can panic after its entity has gone.
    detached: Vec<(BehaviorId, Entity)>,
}

impl Attachments {
    /// In the order in which they were attached.
    pub(crate) fn of(&self, entity: Entity) -> &[Attachment] {
        self.by_entity.get(&entity).map_or(&[], |attached| attached)
    }

    /// Of all entities, in the order in which they were attached.
    #[cfg(feature = "save")]
    pub(crate) fn in_order(&self) -> Vec<(Entity, Attachment)> {
        let each =
            self.by_entity.iter().flat_map(|(&it, all)| all.iter().map(move |&one| (it, one)));
        let mut all: Vec<_> = each.collect();
        all.sort_unstable_by_key(|(_, attachment)| attachment.id);
        all
    }

    pub(crate) fn find(&self, entity: Entity, id: BehaviorId) -> Option<Attachment> {
        self.of(entity).iter().copied().find(|attachment| attachment.id == id)
    }

    pub(crate) fn attach(&mut self, entity: Entity, attachment: Attachment) {
        self.by_entity.entry(entity).or_default().push(attachment);
    }

    pub(crate) fn detach(&mut self, entity: Entity, component: ComponentId) -> Option<BehaviorId> {
        let attached = self.by_entity.get_mut(&entity)?;
        let Attachment { id, .. } =
            attached.remove(attached.iter().position(|it| it.component == component)?);
        if attached.is_empty() {
            self.by_entity.remove(&entity);
        }
        self.detached.push((id, entity));
        Some(id)
    }

    /// The entity of a behavior that was detached since `forget_detached`.
    pub(crate) fn former_entity(&self, id: BehaviorId) -> Option<Entity> {
        self.detached.iter().find_map(|&(detached, entity)| (detached == id).then_some(entity))
    }

    pub(crate) fn forget_detached(&mut self) -> Vec<(BehaviorId, Entity)> {
        std::mem::take(&mut self.detached)
    }
}
