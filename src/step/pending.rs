//! How a wait tells new input from old, and how it says what it still needs.

use std::task::{Context, Poll, Waker};

use super::ledger::Mode;
use super::probe::{self, Leaf, Note};
use super::record::{self, ledger};
use super::waker::LentWaker;
use super::{NEVER, Nanos, Wants, now};

/// The last step in which a wait was polled.
#[derive(Debug)]
pub(crate) struct Stamp(u64);

impl Stamp {
    /// Later than any step, so that the first poll sees no input.
    pub(crate) const NOT_BEGUN: Self = Self(u64::MAX);
    /// Earlier than any step.
    pub(crate) const BEGUN: Self = Self(0);

    #[inline(always)]
    pub(crate) fn has_begun(&self) -> bool {
        self.0 != Self::NOT_BEGUN.0
    }

    /// Whether this step's input is news: the wait began before it, and has not yet seen it.
    #[inline(always)]
    pub(crate) fn renew(&mut self) -> bool {
        let step = ledger(|ledger| ledger.step.get());
        std::mem::replace(&mut self.0, step) < step
    }

    /// Like `renew`, and the input is a frame.
    #[inline(always)]
    pub(crate) fn renew_on_frame(&mut self) -> bool {
        self.renew() && ledger(|ledger| ledger.mode.get().has(Mode::FRAME))
    }
}

/// Ends the poll of a wait that goes on waiting. `describe` runs only off the fast path.
#[inline(always)]
pub(crate) fn pend<T>(
    context: &Context<'_>,
    wants: Wants,
    deadline: Nanos,
    describe: impl FnOnce() -> Leaf,
) -> Poll<T> {
    ledger(|ledger| ledger.want(wants));
    note_deadline(deadline);
    // This fails for an inspected behavior too, so one test covers both rare cases.
    if !record::is_lent(context.waker()) {
        park_and_describe(context.waker(), describe(), deadline);
    }
    Poll::Pending
}

/// Asks for steps on behalf of a combinator, which has no line of its own in the tree.
#[inline(always)]
pub(crate) fn note(context: &Context<'_>, wants: Wants) {
    ledger(|ledger| ledger.want(wants));
    if !record::is_lent(context.waker()) {
        park(context.waker());
    }
}

#[inline(always)]
pub(crate) fn note_deadline(deadline: Nanos) {
    if deadline != NEVER {
        ledger(|ledger| ledger.want_deadline(deadline));
    }
}

#[cold]
#[inline(never)]
fn park_and_describe(waker: &Waker, leaf: Leaf, deadline: Nanos) {
    park(waker);
    let left = (deadline != NEVER).then(|| deadline.saturating_sub(now()));
    probe::tell(|| Note::Wait { leaf, left });
}

/// If `waker` is foreign, parks it and returns the behavior's own.
#[inline]
pub(super) fn bypass_foreign(waker: &Waker) -> Option<Waker> {
    let is_foreign = !record::is_lent(waker) && park(waker);
    is_foreign.then(|| record::with_annex(|annex| annex.waker().clone()))?
}

/// Returns whether `waker` was foreign, and so needed parking.
#[cold]
#[inline(never)]
fn park(waker: &Waker) -> bool {
    let parked = record::with_lazy_annex(|annex| {
        let is_foreign = !LentWaker::new(annex).get().will_wake(waker);
        if is_foreign {
            annex.get_or_init(Box::default).park(waker);
            ledger(|ledger| ledger.want(Wants::FOREIGN));
        }
        is_foreign
    });
    parked == Some(true)
}
