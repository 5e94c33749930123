//! Which name a panic passed through last. This works with inspection off, and costs nothing until
//! there is a panic.

use std::cell::Cell;

use super::Name;
use crate::step::record::ledger;
use crate::step::{BehaviorId, current_id};

thread_local! {
    static BLAMED: Cell<Option<(BehaviorId, u64, Name)>> = const { Cell::new(None) };
}

pub(crate) struct Blame<'a>(&'a Name);

impl Blame<'_> {
    /// Runs `run`, and remembers `name` if it unwinds.
    #[inline(always)]
    pub(crate) fn on_panic<R>(name: &Name, run: impl FnOnce() -> R) -> R {
        let blame = Blame(name);
        let result = run();
        std::mem::forget(blame);
        result
    }
}

impl Drop for Blame<'_> {
    #[cold]
    fn drop(&mut self) {
        let blamed = current_id().map(|id| (id, ledger(|it| it.step.get()), self.0.clone()));
        // The thread may be shutting down, and then nobody is left to ask.
        let _ = BLAMED.try_with(|cell| cell.set(blamed));
    }
}

/// The outermost name that a panic unwound through in this step of `id`.
pub(in crate::step) fn take_blamed_name(id: BehaviorId, step: u64) -> Option<Name> {
    let (blamed, blamed_step, name) = BLAMED.try_with(Cell::take).ok()??;
    ((blamed, blamed_step) == (id, step)).then_some(name)
}
