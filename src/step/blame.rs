//! Which name a panic passed through last. This works with inspection off, and costs nothing until
//! there is a panic.

use std::cell::Cell;

use crate::raw::{current_id, pass};
use crate::state::{BehaviorId, Name};

thread_local! {
    static BLAMED: Cell<Option<(BehaviorId, u64, Name)>> = const { Cell::new(None) };
}

/// Runs `run`, and remembers `name` if it unwinds.
#[inline(always)]
pub(crate) fn blaming<R>(name: &Name, run: impl FnOnce() -> R) -> R {
    struct OnPanic<'a>(&'a Name);

    impl Drop for OnPanic<'_> {
        fn drop(&mut self) {
            blame(self.0);
        }
    }

    let on_panic = OnPanic(name);
    let result = run();
    std::mem::forget(on_panic);
    result
}

#[cold]
pub(crate) fn blame(name: &Name) {
    let blamed = current_id().map(|id| (id, pass(|pass| pass.number.get()), name.clone()));
    // The thread may be shutting down, and then nobody is left to ask.
    let _ = BLAMED.try_with(|cell| cell.set(blamed));
}

/// The outermost name that a panic unwound through in this pass of `id`.
pub(super) fn take_blamed_name(id: BehaviorId, pass: u64) -> Option<Name> {
    let (blamed, blamed_pass, name) = BLAMED.try_with(Cell::take).ok()??;
    ((blamed, blamed_pass) == (id, pass)).then_some(name)
}
