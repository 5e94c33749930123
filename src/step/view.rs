//! Polling a child with another clock, or with the step's input hidden.

use super::annex::Annex;
use super::ledger::Mode;
use super::record::{self, ledger};
use super::{NEVER, Nanos, Wants};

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
            ledger.mode.set(self.mode);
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

/// Makes foreign combinators poll our waits again, for a view that changes within a step.
pub(crate) fn rouse() {
    if ledger(|ledger| ledger.wants.get().has(Wants::FOREIGN)) {
        record::with_annex(Annex::rouse);
    }
}

/// Runs `poll`, and tells whether it left a condition of its own that needs another look. If so,
/// the caller must poll again, and what this poll asked for is forgotten.
pub(crate) fn watching_conditions<R>(poll: impl FnOnce() -> R) -> (R, bool) {
    struct Merge(Wants);

    impl Drop for Merge {
        fn drop(&mut self) {
            ledger(|ledger| {
                if self.0.has(Wants::CONDITIONS) && ledger.wants.get().has(Wants::WROTE) {
                    ledger.want(Wants::STALE);
                }
                ledger.want(self.0);
            });
        }
    }

    let _outer = Merge(ledger(|ledger| ledger.wants.replace(ledger.wants.get() & Wants::FOREIGN)));
    let result = poll();
    let inner = ledger(|ledger| ledger.wants.get());
    let unsettled = inner.has(Wants::STALE) && inner.has(Wants::CONDITIONS);
    if unsettled {
        ledger(|ledger| ledger.wants.set(inner - Wants::INPUTS - Wants::STALE));
    }
    (result, unsettled)
}
