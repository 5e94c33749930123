//! What an entity's behaviors are doing, for a debug overlay.

use std::fmt;

use behaviors::BehaviorId;
use behaviors::inspect::Tree;
use bevy_ecs::prelude::*;

use crate::stage::BehaviorStage;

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

/// Makes the stage inspect exactly the behaviors of entities with a [`LiveTree`].
pub(crate) fn choose_inspected(
    watched: Query<Entity, With<LiveTree>>,
    mut resource: ResMut<BehaviorStage>,
    mut inspected: Local<Vec<BehaviorId>>,
) {
    let BehaviorStage { idle: Some(stage), attachments, .. } = &mut *resource else { return };
    let attached = watched.iter().flat_map(|entity| attachments.of(entity));
    let mut wanted: Vec<_> = attached.map(|attachment| attachment.id).collect();
    wanted.sort_unstable();
    for &id in inspected.iter().filter(|id| wanted.binary_search(id).is_err()) {
        stage.stop_inspecting(id);
    }
    for &id in wanted.iter().filter(|id| inspected.binary_search(id).is_err()) {
        stage.inspect(id, 0);
    }
    *inspected = wanted;
}

pub(crate) fn update_live_trees(
    mut watched: Query<(Entity, &mut LiveTree)>,
    resource: Res<BehaviorStage>,
) {
    let Some(stage) = &resource.idle else { return };
    for (entity, mut live) in &mut watched {
        let trees = resource
            .attachments
            .of(entity)
            .iter()
            .filter_map(|attachment| stage.tree(attachment.id))
            .collect();
        live.set_if_neq(LiveTree { trees });
    }
}
