//! Which names a panic passed through. This works with inspection off, and costs nothing until there
//! is a panic.

use std::cell::Cell;

use crate::raw::{current_id, pass};
use crate::state::{BehaviorId, Name};

/// What a state is called. It is asked only for a tree, a trace or a fault.
pub(crate) trait Label {
    fn name(&self) -> Name;
}

impl Label for Name {
    fn name(&self) -> Name {
        self.clone()
    }
}

#[derive(Default)]
struct Blamed {
    /// The behavior and its pass.
    moment: Option<(BehaviorId, u64)>,
    innermost_first: Vec<Name>,
    has_unwound: bool,
}

thread_local! {
    static BLAMED: Cell<Blamed> = Cell::default();
}

/// Runs `run`, and remembers the name if it unwinds.
#[inline]
pub(crate) fn blaming<L: Label, R>(label: &L, run: impl FnOnce() -> R) -> R {
    struct OnPanic<'a, L: Label>(&'a L);

    impl<L: Label> Drop for OnPanic<'_, L> {
        fn drop(&mut self) {
            blame(self.0, true);
        }
    }

    let on_panic = OnPanic(label);
    let result = run();
    std::mem::forget(on_panic);
    result
}

/// Remembers the name of a state in which an exit action's panic is being held back.
pub(crate) fn blame_exit(label: &dyn Label) {
    blame(label, false);
}

#[cold]
fn blame(label: &dyn Label, unwinds: bool) {
    let (moment, name) = (current_id().zip(Some(pass(|pass| pass.number.get()))), label.name());
    // The thread may be shutting down, and then nobody is left to ask.
    let _ = BLAMED.try_with(|cell| {
        let earlier = Some(cell.take()).filter(|it| it.moment == moment && moment.is_some());
        let mut blamed = earlier.unwrap_or(Blamed { moment, ..Blamed::default() });
        // The first panic wins.
        if unwinds || !blamed.has_unwound {
            blamed.innermost_first.push(name);
            blamed.has_unwound = unwinds;
        }
        cell.set(blamed);
    });
}

/// The names around a panic in this pass of `id`, outermost first.
pub(super) fn take_blamed_path(id: BehaviorId, pass: u64) -> Vec<String> {
    let blamed = BLAMED.try_with(Cell::take).ok().filter(|it| it.moment == Some((id, pass)));
    blamed.unwrap_or_default().innermost_first.into_iter().rev().map(Name::into_owned).collect()
}
