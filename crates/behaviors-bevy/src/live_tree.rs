//! What an entity's behaviors are doing, for a debug overlay.

use std::fmt;

use behaviors::BehaviorId;
use behaviors::inspect::Tree;
use bevy_ecs::prelude::*;

use crate::stage::BehaviorStage;
use crate::unfiltered::unfiltered;

/// Put this on an entity to see what its behaviors are doing, as of the last run of
/// [`BehaviorSystems`](crate::BehaviorSystems).
///
/// `Display` draws the trees with one node a line, and `{:#}` without source locations. Inspection
/// allocates on each run, and only for entities that have this component.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
/// fn select(entity: Entity, mut commands: Commands) {
///     commands.entity(entity).insert(LiveTree::default());
/// }
///
/// fn overlay(selected: Query<(Entity, &LiveTree)>) {
///     for (entity, tree) in &selected {
///         println!("{entity}\n{tree}");
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct LiveTree {
    trees: Vec<Tree>,
}

impl LiveTree {
    /// One tree for each behavior of the entity, in the order in which they were attached.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors_bevy::prelude::*;
    /// fn is_asleep(live: &LiveTree) -> bool {
    ///     live.trees().iter().any(|tree| tree.states().contains(&"asleep"))
    /// }
    /// ```
    pub fn trees(&self) -> &[Tree] {
        &self.trees
    }
}

impl fmt::Display for LiveTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trees.iter().try_for_each(|tree| tree.fmt(f))
    }
}

/// The entities that have a [`LiveTree`], and the behaviors that are inspected for them.
pub(crate) struct Inspection {
    watched: QueryState<Entity, With<LiveTree>>,
    inspected: Vec<BehaviorId>,
}

impl FromWorld for Inspection {
    fn from_world(world: &mut World) -> Self {
        Self { watched: unfiltered(world), inspected: Vec::new() }
    }
}

impl Inspection {
    /// Makes the stage inspect exactly the behaviors of entities with a [`LiveTree`].
    pub(crate) fn choose(&mut self, world: &mut World) {
        let attachments = &world.resource::<BehaviorStage>().attachments;
        let attached = self.watched.iter(world).flat_map(|entity| attachments.of(entity));
        let mut wanted: Vec<_> = attached.map(|attachment| attachment.id).collect();
        wanted.sort_unstable();
        if wanted == self.inspected {
            return;
        }
        let Some(stage) = &mut world.resource_mut::<BehaviorStage>().into_inner().idle else {
            return;
        };
        for &id in self.inspected.iter().filter(|id| wanted.binary_search(id).is_err()) {
            stage.stop_inspecting(id);
        }
        for &id in wanted.iter().filter(|id| self.inspected.binary_search(id).is_err()) {
            stage.inspect(id, 0);
        }
        self.inspected = wanted;
    }

    pub(crate) fn update_trees(&mut self, world: &mut World) {
        for entity in self.watched.iter(world).collect::<Vec<_>>() {
            let BehaviorStage { idle: Some(stage), attachments, .. } = world.resource() else {
                return;
            };
            let trees = attachments.of(entity).iter().filter_map(|it| stage.tree(it.id)).collect();
            if let Some(mut live) = world.get_mut::<LiveTree>(entity) {
                live.set_if_neq(LiveTree { trees });
            }
        }
    }
}
