//! What a stage keeps of a behavior that panicked.

use std::fmt;

use crate::inspect::Trace;
use crate::state::{BehaviorId, Panic, misuse};
use crate::step::TaskHeader;

/// A panic that ended one behavior of a stage. Its exit actions have run, and the others go on.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut stage = Stage::<()>::new();
/// let id = stage.spawn(|_| async { panic!("no path") }.named("guard"));
/// stage.start(&mut ());
/// let fault = &stage.take_faults()[0];
/// assert_eq!((fault.id, fault.name.as_deref(), &*fault.message), (id, Some("guard"), "no path"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The behavior, which is no longer on the stage.
    pub id: BehaviorId,
    /// The outermost [`named`](crate::BehaviorExt::named) around the code that panicked.
    pub name: Option<String>,
    /// All the names around it, those of [`in_state`](crate::Cx::in_state) included, outermost first.
    pub path: Vec<String>,
    /// What its states had done up to then, if it was inspected.
    pub trace: Option<Trace>,
    /// The panic's message.
    pub message: String,
    /// How many later faults were not kept, because 1,024 were already waiting to be taken.
    pub dropped_after: u64,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "behavior {}", self.id.number())?;
        if let Some(name) = &self.name {
            write!(f, " ({name})")?;
        }
        write!(f, " panicked: {}", self.message)?;
        if self.dropped_after > 0 {
            write!(f, " ({} later faults were dropped)", self.dropped_after)?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}

/// The earliest faults are the ones kept, since later ones tend to follow from them.
const MAX_FAULTS: usize = 1024;

#[derive(Default)]
pub(super) struct Faults(Vec<Fault>);

impl Faults {
    #[cold]
    pub(super) fn record<E: ?Sized, W: ?Sized>(&mut self, header: &TaskHeader<E, W>, panic: Panic) {
        // The first panic wins, also over one that an exit action is holding back.
        drop(header.take_held_panic());
        let (id, path) = (header.id(), header.take_blamed_path());
        if let Some(last) = self.0.get_mut(MAX_FAULTS - 1) {
            last.dropped_after += 1;
            return;
        }
        let message = misuse::panic_message(&*panic);
        let (name, trace) = (path.first().cloned(), header.read_observer(Trace::up_to_last_step));
        self.0.push(Fault { id, name, path, trace, message, dropped_after: 0 });
    }

    #[cfg(feature = "save")]
    pub(super) fn first(&self) -> Option<&Fault> {
        self.0.first()
    }

    pub(super) fn take(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.0)
    }
}
