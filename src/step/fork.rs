//! Polling several children in one step.

use std::task::Poll;

use super::probe::{self, ForkKind, Note};
use super::record::ledger;
use super::{Nanos, Site, Wants, journal};

/// A combinator's poll in progress. It is `pub` only because sealed traits mention it.
#[derive(Clone, Copy, Debug)]
pub struct Fork(());

impl Fork {
    /// Says which child is polled next, for inspection.
    #[inline(always)]
    pub(crate) fn branch(self, index: usize) {
        probe::tell(|| Note::BeginBranch { index });
    }

    /// Says that the child just polled has ended, while the others go on.
    #[inline(always)]
    pub(crate) fn branch_ended(self) {
        probe::tell(|| Note::DiscardBranch);
    }

    /// Takes back all the children shown so far, for a combinator that starts over.
    #[inline(always)]
    pub(crate) fn clear_branches(self) {
        probe::tell(|| Note::ClearFork);
    }
}

/// Runs `poll`. If that ends the combinator, what its other children asked for is withdrawn, so
/// that a loser costs no further step.
#[inline(always)]
pub(crate) fn fork<T>(kind: ForkKind, site: &Site, poll: impl FnOnce(Fork) -> Poll<T>) -> Poll<T> {
    probe::tell(|| Note::OpenFork { kind, site });
    let before = Asked::so_far();
    let result = poll(Fork(()));
    if result.is_ready() {
        before.restore();
        probe::tell(|| Note::DiscardFork);
        // The others leave a child pending only if a wait has ended since, which has its own entry.
        if matches!(kind, ForkKind::First | ForkKind::Unless | ForkKind::FastForwardOn) {
            journal::note_win(site);
        }
    } else {
        probe::tell(|| Note::KeepFork);
    }
    result
}

/// What the waits polled so far have asked for.
#[derive(Clone, Copy)]
pub(crate) struct Asked {
    wants: Wants,
    deadline: Nanos,
}

impl Asked {
    #[inline(always)]
    pub(crate) fn so_far() -> Self {
        ledger(|ledger| Self { wants: ledger.wants.get(), deadline: ledger.deadline.get() })
    }

    #[inline(always)]
    pub(crate) fn restore(self) {
        ledger(|ledger| {
            let wants = ledger.wants.get();
            // A borrowed `FuturesUnordered` outlives the loser, and asks again only if it is woken.
            let again = if wants.has(Wants::FOREIGN) { Wants::MUST_ASK_AGAIN } else { Wants::NONE };
            ledger.wants.set((wants - Wants::INPUTS) | (self.wants & Wants::INPUTS) | again);
            ledger.deadline.set(self.deadline);
        });
    }
}
