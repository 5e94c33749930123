//! Which behaviors belong to which entity.

use behaviors::BehaviorId;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::{Entity, EntityHashMap};
use smallvec::SmallVec;

/// One behavior of an entity, and the component that attached it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    pub(crate) id: BehaviorId,
    pub(crate) component: ComponentId,
}

#[derive(Debug, Default)]
pub(crate) struct Cast {
    roles: EntityHashMap<SmallVec<[Role; 1]>>,
    /// Kept until faults are reported, because an exit action can panic after its entity has gone.
    departed: Vec<(BehaviorId, Entity)>,
}

impl Cast {
    /// In the order in which they were attached.
    pub(crate) fn roles(&self, entity: Entity) -> &[Role] {
        self.roles.get(&entity).map_or(&[], |roles| roles)
    }

    pub(crate) fn find(&self, entity: Entity, id: BehaviorId) -> Option<Role> {
        self.roles(entity).iter().copied().find(|role| role.id == id)
    }

    pub(crate) fn join(&mut self, entity: Entity, role: Role) {
        self.roles.entry(entity).or_default().push(role);
    }

    pub(crate) fn leave(&mut self, entity: Entity, component: ComponentId) -> Option<BehaviorId> {
        let roles = self.roles.get_mut(&entity)?;
        let Role { id, .. } = roles.remove(roles.iter().position(|it| it.component == component)?);
        if roles.is_empty() {
            self.roles.remove(&entity);
        }
        self.departed.push((id, entity));
        Some(id)
    }

    /// The entity of a behavior that has left since `forget_departed`.
    pub(crate) fn former_entity(&self, id: BehaviorId) -> Option<Entity> {
        self.departed.iter().find_map(|&(departed, entity)| (departed == id).then_some(entity))
    }

    pub(crate) fn forget_departed(&mut self) {
        self.departed.clear();
    }
}
