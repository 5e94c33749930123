//! Polling a child with another clock, or with the step's input hidden.

use std::pin::Pin;
use std::task::{Context, Poll};

use super::annex::{Annex, ForeignProgress};
use super::ledger::Mode;
use super::probe::{Note, OpenNode};
use super::record::{self, ledger};
use super::{NEVER, Nanos, Wants, pending};

/// What a child is shown of the step.
#[derive(Clone, Copy)]
pub(crate) struct View {
    now: Nanos,
    mode: Mode,
}

impl View {
    #[inline(always)]
    pub(crate) fn current() -> Self {
        ledger(|ledger| Self { now: ledger.now.get(), mode: ledger.mode.get() })
    }

    #[inline(always)]
    pub(crate) fn at(self, now: Nanos) -> Self {
        Self { now, ..self }
    }

    #[inline(always)]
    pub(crate) fn without_input(self) -> Self {
        Self { mode: self.mode - Mode::EVENT - Mode::FRAME, ..self }
    }

    #[inline(always)]
    pub(crate) fn freezing(self) -> Self {
        Self { mode: self.without_input().mode | Mode::FREEZING, ..self }
    }

    /// Runs `poll` under this view. The child's earliest deadline is on the child's clock, so it is
    /// returned for the caller to translate, and not noted.
    #[inline(always)]
    pub(crate) fn show<R>(self, poll: impl FnOnce() -> R) -> (R, Nanos) {
        let _restore = Restore {
            view: Self::current(),
            deadline: ledger(|ledger| ledger.deadline.replace(NEVER)),
        };
        self.install();
        let result = poll();
        (result, ledger(|ledger| ledger.deadline.get()))
    }

    #[inline(always)]
    fn install(self) {
        ledger(|ledger| {
            ledger.now.set(self.now);
            ledger.set_mode(self.mode);
        });
    }
}

/// A guard, because user code may catch a child's panic and go on with the step.
struct Restore {
    view: View,
    deadline: Nanos,
}

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        self.view.install();
        ledger(|ledger| ledger.deadline.set(self.deadline));
    }
}

/// Whether a foreign combinator has polled one of our waits in this step.
#[inline]
pub(crate) fn has_foreign_waits() -> bool {
    ledger(|ledger| ledger.wants.get().has(Wants::FOREIGN))
}

/// Makes foreign combinators poll our waits again, for a view that changes within a step.
pub(crate) fn rouse() {
    if has_foreign_waits() {
        record::with_annex(Annex::rouse);
    }
}

/// Polls `body`. If the view `is_passing`, the driver's own re-polls would come too late for it, so
/// foreign combinators that stopped half way are polled again here.
#[inline(always)]
pub(crate) fn poll_completely<F: Future>(
    mut body: Pin<&mut F>,
    context: &mut Context<'_>,
    is_passing: bool,
) -> Poll<F::Output> {
    // A foreign combinator further out would swallow the wakes that say so.
    let own_waker = if is_passing { pending::bypass_foreign(context.waker()) } else { None };
    let mut context = Context::from_waker(own_waker.as_ref().unwrap_or(context.waker()));
    let mut repoll = None::<OpenNode>;
    loop {
        let result = body.as_mut().poll(&mut context);
        let again = is_passing && result.is_pending() && wants_repoll();
        if let Some(node) = repoll {
            node.discard();
            if !again {
                // The wakes that were taken may have been meant for another branch.
                record::with_annex(|annex| annex.waker().wake_by_ref());
            }
        }
        if !again {
            return result;
        }
        repoll = Some(OpenNode::new(|| Note::OpenDraft));
    }
}

fn wants_repoll() -> bool {
    if ledger(|ledger| ledger.wants.get().has(Wants::MUST_ASK_AGAIN)) {
        // All will ask again, and an earlier poll's deadline may be that of a loser.
        ledger(|ledger| ledger.deadline.set(NEVER));
    }
    has_foreign_waits()
        && matches!(record::with_annex(Annex::foreign_progress), Some(ForeignProgress::PollAgain))
}

/// Runs `poll`, and tells whether it left a condition of its own that needs another look. If so,
/// the caller must poll again.
pub(crate) fn watching_conditions<R>(poll: impl FnOnce() -> R) -> (R, bool) {
    struct Merge {
        outer: Wants,
    }

    impl Drop for Merge {
        fn drop(&mut self) {
            ledger(|ledger| {
                ledger.wants.update(|inner| (inner - Wants::OUTER_CONDITIONS) | self.outer)
            });
        }
    }

    let merge = Merge { outer: ledger(|ledger| ledger.wants.get()) };
    let has_outer = merge.outer.has(Wants::CONDITIONS | Wants::OUTER_CONDITIONS);
    let stand_in = if has_outer { Wants::OUTER_CONDITIONS } else { Wants::NONE };
    ledger(|ledger| ledger.wants.set((merge.outer - Wants::INPUTS - Wants::STALE) | stand_in));
    let result = poll();
    let inner = ledger(|ledger| ledger.wants.get());
    let unsettled = inner.has(Wants::STALE) && inner.has(Wants::CONDITIONS);
    if !has_outer {
        // Only the caller's next poll has anything to look at.
        ledger(|ledger| ledger.wants.set(inner - Wants::STALE));
    }
    (result, unsettled)
}
