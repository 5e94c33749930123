//! Queries that also find disabled entities, whose behaviors run on.

use std::mem;

use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter};

/// `Allow<Disabled>` would not do, since an app can have disabling components of its own.
pub(crate) fn unfiltered<D: QueryData, F: QueryFilter>(world: &mut World) -> QueryState<D, F> {
    let mut filters = DefaultQueryFilters::empty();
    let mut swap = |world: &mut World| {
        if let Some(mut current) = world.get_resource_mut::<DefaultQueryFilters>() {
            mem::swap(current.bypass_change_detection(), &mut filters);
        }
    };
    swap(world);
    let query = QueryState::new(world);
    swap(world);
    query
}
