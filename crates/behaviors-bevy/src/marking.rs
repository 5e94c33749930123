//! Lending a component to the core, which takes `&mut` even to look, without tripping change detection.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

/// Leaves the change tick as it was. A summary tick must never go back, so a component with one is marked.
pub(crate) fn unmarked<C: Component>(mut component: Mut<'_, C>) -> &mut C {
    // `bypass_change_detection` lends for too short a time.
    if !C::HAS_SUMMARY_TICK {
        let changed = component.last_changed();
        component.set_ticks(changed, changed);
    }
    component.into_inner()
}

pub(crate) fn mark<C: Component<Mutability = Mutable>>(component: Option<Mut<'_, C>>) {
    if let Some(mut component) = component {
        component.set_changed();
    }
}
