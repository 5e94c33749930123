//! Which behaviors have no entity. A flag in `Cx` would make every future of a crowd larger.

use std::collections::HashSet;

use behaviors::BehaviorId;
use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
pub(crate) struct Entityless(pub(crate) HashSet<BehaviorId>);
