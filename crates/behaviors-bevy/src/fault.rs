//! What becomes of a behavior's panic.

use std::fmt;

use behaviors::Fault;
use bevy_ecs::prelude::*;

/// The message that a behavior has panicked. The same text is logged as an error, or with
/// [`faults_as_errors`](crate::BehaviorPlugin::faults_as_errors) goes to the app's error handler.
///
/// The behavior's exit actions have run and its component is removed. The entity, the other
/// behaviors and the app go on, where panics unwind.
///
/// # Examples
///
/// ```
/// # use {behaviors_bevy::prelude::*, bevy_ecs::prelude::*};
/// fn despawn_broken_actors(mut faults: MessageReader<BehaviorFault>, mut commands: Commands) {
///     for entity in faults.read().filter_map(|fault| fault.entity) {
///         commands.entity(entity).try_despawn();
///     }
/// }
/// ```
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BehaviorFault {
    /// The behavior's entity, if it had one. It may have been despawned.
    pub entity: Option<Entity>,
    /// The behavior's id and name, and the panic's message.
    pub fault: Fault,
}

impl fmt::Display for BehaviorFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(f, "on entity {entity}, {}", self.fault),
            None => self.fault.fmt(f),
        }
    }
}

impl std::error::Error for BehaviorFault {}
