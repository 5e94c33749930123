//! What becomes of a behavior's panic or error.

use std::any::{Any, type_name};
use std::fmt;

use behaviors::Fault;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;

use crate::cx::Cx;

/// The message that a behavior has panicked. The same text is logged as an error.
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

/// Drops the output of a behavior's future `F`, unless it is an error that a system could return.
/// A bound would do for that, but would refuse the tuples and options that combinators end with.
pub(crate) fn handle_output<F: IntoFuture + 'static>(cx: Cx, output: F::Output) {
    let output: &mut dyn Any = &mut Some(output);
    if let Some(Err(error)) = output.downcast_mut::<Option<Result>>().and_then(Option::take) {
        let (handler, last_run) =
            cx.get(|world| (world.fallback_error_handler(), world.last_change_tick()));
        handler(error, ErrorContext::System { name: type_name::<F>().into(), last_run });
    }
}
