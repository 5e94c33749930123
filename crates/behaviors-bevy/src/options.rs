//! What the plugin was asked to do differently.

use bevy_ecs::prelude::*;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) faults_are_errors: bool,
    pub(crate) freezes_disabled: bool,
}
