//! Counted references into the step in progress. The numbered rules are in the parent module.

use super::layers::{self, Hold, Refusal};
use super::record::{pass, record};
use crate::state::{BehaviorId, BorrowKind, LazyExtras, Mode, Site, misuse};

/// Reaches the extras of the stepping behavior. `None` outside a step.
pub(crate) fn with_lazy_extras<R>(access: impl FnOnce(&LazyExtras) -> R) -> Option<R> {
    let _borrow = Hold::new(BorrowKind::Other)?;
    let extras = record(|record| record.extras.get());
    // SAFETY: a step is in progress, so the pointer is live (rule 2); the borrow is counted (3, 4).
    Some(access(unsafe { &*extras }))
}

/// Proof that the record's pointers were those of `id` when it was made. The step cannot end while
/// this lives.
pub(super) struct Borrow {
    id: BehaviorId,
    kind: BorrowKind,
}

impl Borrow {
    #[inline]
    #[track_caller]
    pub(super) fn new(id: BehaviorId, kind: BorrowKind, site: Site) -> Self {
        if record(|record| record.borrows.is_free_for(id)) {
            record(|record| record.borrows.add_sole(id, kind));
        } else {
            borrow_again(id, kind, site);
        }
        Self { id, kind }
    }

    /// For a wait, which has no business inside another borrow. With no second way in, the compiler
    /// can drop the check on the way out. `site` is a reference so that it is read only in a panic.
    #[inline]
    pub(super) fn sole(id: BehaviorId, kind: BorrowKind, site: &Site) -> Self {
        if !record(|record| record.borrows.is_free_for(id)) {
            refuse_wait(id, site);
        }
        record(|record| record.borrows.add_sole(id, kind));
        Self { id, kind }
    }
}

impl Drop for Borrow {
    #[inline]
    fn drop(&mut self) {
        layers::give_back(self.id, self.kind);
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn borrow_again(id: BehaviorId, kind: BorrowKind, site: Site) {
    // With no layer, there is no other scope to switch from.
    if !layers::has_layers() && record(|record| record.borrows.add_another(id, kind)) {
        return;
    }
    let is_free = record(|record| record.borrows.is_free());
    // It moves the borrows that are out to the counter, where a switch leaves them alone.
    let _counted = if is_free { None } else { Hold::new(BorrowKind::Other) };
    match layers::switch(id) {
        Ok(()) if is_free => record(|record| record.borrows.add_sole(id, kind)),
        Ok(()) if record(|record| record.borrows.add_another(id, kind)) => {}
        Ok(()) | Err(Refusal::Borrowed) => misuse::world_is_borrowed(site),
        Err(Refusal::Unreachable) => misuse::outside_its_behavior(site),
        Err(Refusal::Gone) => misuse::part_is_gone(site),
    }
}

/// The slow way of [`Scope::check`](super::Scope::check).
#[cold]
#[inline(never)]
#[track_caller]
pub(super) fn reach(id: BehaviorId, site: &Site) -> bool {
    if !layers::is_reachable(id) {
        misuse::outside_its_behavior(site);
    }
    // The world of a replay is a stand-in, which says nothing about what is gone.
    let is_replaying = pass(|pass| pass.mode.get().contains(Mode::REPLAYING));
    is_replaying || !record(|record| record.borrows.is_free()) || layers::switch(id).is_ok()
}

#[cold]
#[inline(never)]
fn refuse_wait(id: BehaviorId, site: &Site) -> ! {
    if layers::is_reachable(id) {
        misuse::polled_inside_a_callback(site)
    }
    misuse::outside_its_behavior(site)
}
