//! What an inspected behavior writes down as it is polled. `crate::inspect` presents it.

mod blame;
mod hooks;
mod log;
mod notes;
mod outline;

pub(crate) use blame::Blame;
pub(super) use blame::take_blamed_name;
pub(crate) use hooks::{OpenNode, Presence, tell};
pub use log::Change;
pub(crate) use log::{Entry, Log, State, StateKey};
pub(crate) use notes::Note;
pub(super) use notes::{Listener, Opened};
pub use outline::{ForkKind, WaitKind};
pub(crate) use outline::{Label, Leaf, Line};

use super::Nanos;
use outline::Outline;

pub(crate) type Name = std::borrow::Cow<'static, str>;

pub(crate) struct Probe {
    outline: Outline,
    log: Log,
    /// The behavior's own clock at its latest step.
    stepped_at: Nanos,
}

impl Probe {
    pub(super) fn new(history: usize, now: Nanos) -> Self {
        Self { outline: Outline::default(), log: Log::new(history, now), stepped_at: now }
    }

    /// The tree of the latest step, depth first. `None` before the first step and after the last.
    pub(crate) fn lines(&self) -> Option<&[Line]> {
        self.outline.shown()
    }

    pub(crate) fn stepped_at(&self) -> Nanos {
        self.stepped_at
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }
}
