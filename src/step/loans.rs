//! Whose step it is, and which references into it are out (rules 3 and 4 of the parent module).
//!
//! One word holds the behavior's id and, in the id's spare low bits, the kind of the only loan. So
//! the usual access checks both with one comparison. A second loan moves all of them to a counter.

use std::cell::Cell;

use super::record::{exchange, loans};
use super::{BehaviorId, Site, misuse};

const KIND_MASK: u64 = BehaviorId::SPACING - 1;
/// In place of a kind: see the counter.
const COUNTED: u64 = 4;

#[derive(Clone, Copy)]
pub(super) enum LoanKind {
    /// Of the event or the annex.
    Other = 1,
    Read = 2,
    Write = 3,
}

impl LoanKind {
    /// What a loan adds to the counter. Loans live on a stack, so no field can overflow.
    const fn weight(kind: u64) -> u64 {
        [0, 1, 1 << 32, 1 << 63][kind as usize]
    }

    fn conflicts_with(self, count: u64) -> bool {
        match self {
            Self::Other => false,
            Self::Read => count >= Self::weight(Self::Write as u64),
            Self::Write => count >= Self::weight(Self::Read as u64),
        }
    }
}

pub(super) struct Loans {
    /// Zero between steps.
    word: Cell<u64>,
    count: Cell<u64>,
}

impl Loans {
    pub(super) const fn idle() -> Self {
        Self { word: Cell::new(0), count: Cell::new(0) }
    }

    pub(super) fn swap(&self, other: &Self) {
        exchange(&self.word, &other.word);
        exchange(&self.count, &other.count);
    }

    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.word.get() != 0
    }

    #[inline(always)]
    pub(super) fn holder(&self) -> Option<BehaviorId> {
        BehaviorId::from_word(self.word.get() & !KIND_MASK)
    }

    #[inline(always)]
    pub(super) fn is_held_by(&self, id: BehaviorId) -> bool {
        self.word.get() ^ id.word() <= KIND_MASK
    }

    #[cfg(feature = "save")]
    #[inline(always)]
    pub(super) fn any_is_out(&self) -> bool {
        self.word.get() & KIND_MASK != 0
    }

    #[inline(always)]
    pub(super) fn open(&self, id: BehaviorId) {
        self.replace_or_abort(0, id.word());
    }

    #[inline(always)]
    pub(super) fn close(&self, id: BehaviorId) {
        self.replace_or_abort(id.word(), 0);
    }

    #[inline(always)]
    fn replace_or_abort(&self, expected: u64, new: u64) {
        if self.word.get() != expected {
            misuse::abort_on_crossed_stacks();
        }
        self.word.set(new);
    }

    /// The sum of the weights of the loans that are out.
    fn total(&self) -> u64 {
        match self.word.get() & KIND_MASK {
            COUNTED => self.count.get(),
            kind => LoanKind::weight(kind),
        }
    }

    fn count_one_more(&self, id: BehaviorId, kind: LoanKind) {
        self.count.set(self.total() + LoanKind::weight(kind as u64));
        self.word.set(id.word() | COUNTED);
    }
}

/// Proof that `id` is stepping. The step cannot end while this lives.
pub(super) struct Loan {
    id: BehaviorId,
    kind: LoanKind,
}

impl Loan {
    #[inline(always)]
    #[track_caller]
    pub(super) fn new(id: BehaviorId, kind: LoanKind, site: Site) -> Self {
        if loans(|loans| loans.word.get()) == id.word() {
            loans(|loans| loans.word.set(id.word() + kind as u64));
        } else {
            lend_again(id, kind, site);
        }
        Self { id, kind }
    }

    /// A loan for a wait, which has no business inside another. With no second way in, the compiler
    /// can drop the check on the way out. `site` is a reference so that it is read only in a panic.
    #[inline(always)]
    pub(super) fn sole(id: BehaviorId, kind: LoanKind, site: &Site) -> Self {
        if loans(|loans| loans.word.get()) != id.word() {
            refuse_wait(id, site);
        }
        loans(|loans| loans.word.set(id.word() + kind as u64));
        Self { id, kind }
    }

    pub(super) fn of_stepping_behavior() -> Option<Self> {
        let (id, kind) = (loans(Loans::holder)?, LoanKind::Other);
        loans(|loans| loans.count_one_more(id, kind));
        Some(Self { id, kind })
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn lend_again(id: BehaviorId, kind: LoanKind, site: Site) {
    if !loans(|loans| loans.is_held_by(id)) {
        misuse::outside_its_behavior(site);
    }
    if kind.conflicts_with(loans(Loans::total)) {
        misuse::world_is_borrowed(site);
    }
    loans(|loans| loans.count_one_more(id, kind));
}

#[cold]
#[inline(never)]
fn refuse_wait(id: BehaviorId, site: Site) -> ! {
    if loans(|loans| loans.is_held_by(id)) {
        misuse::polled_inside_a_callback(site)
    }
    misuse::outside_its_behavior(site)
}

impl Drop for Loan {
    #[inline(always)]
    fn drop(&mut self) {
        if loans(|loans| loans.word.get()) == self.id.word() + self.kind as u64 {
            loans(|loans| loans.word.set(self.id.word()));
        } else {
            return_counted(self.id, self.kind);
        }
    }
}

#[cold]
#[inline(never)]
fn return_counted(id: BehaviorId, kind: LoanKind) {
    loans(|loans| {
        let count = loans.count.get().wrapping_sub(LoanKind::weight(kind as u64));
        loans.replace_or_abort(
            id.word() | COUNTED,
            id.word() | if count == 0 { 0 } else { COUNTED },
        );
        loans.count.set(count);
    });
}
