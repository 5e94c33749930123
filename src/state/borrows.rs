//! Whose step it is, and which references into it are out (rules 3 and 4 of `raw`).
//!
//! One word holds the behavior's id and, in the id's spare low bits, the kind of the only borrow. So
//! the usual access checks both with one comparison. A second borrow moves all of them to a counter.

use std::cell::Cell;

use super::id::BehaviorId;
use super::misuse;

const KIND_MASK: u64 = BehaviorId::SPACING - 1;
/// In place of a kind: see the counter.
const COUNTED: u64 = 4;

#[derive(Clone, Copy)]
pub(crate) enum BorrowKind {
    /// Of the event or the extras.
    Other = 1,
    Read = 2,
    Write = 3,
}

impl BorrowKind {
    /// What a borrow adds to the counter. Borrows live on a stack, so no field can overflow.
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

pub(crate) struct Borrows {
    /// Zero between steps.
    word: Cell<u64>,
    count: Cell<u64>,
}

impl Borrows {
    pub(crate) const fn idle() -> Self {
        Self { word: Cell::new(0), count: Cell::new(0) }
    }

    pub(crate) fn swap(&self, other: &Self) {
        self.word.swap(&other.word);
        self.count.swap(&other.count);
    }

    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.word.get() != 0
    }

    #[inline]
    pub(crate) fn holder(&self) -> Option<BehaviorId> {
        BehaviorId::from_word(self.word.get() & !KIND_MASK)
    }

    /// Whether `id` is stepping, and has no borrow out.
    #[inline]
    pub(crate) fn is_free_for(&self, id: BehaviorId) -> bool {
        self.word.get() == id.word()
    }

    /// Whether anyone is stepping, with no borrow out.
    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.is_open() && self.word.get() & KIND_MASK == 0
    }

    #[inline]
    pub(crate) fn has_any_out(&self) -> bool {
        self.word.get() & KIND_MASK != 0
    }

    pub(crate) fn is_world_borrowed(&self) -> bool {
        BorrowKind::Write.conflicts_with(self.total())
    }

    /// The sum of the weights of the borrows that are out.
    fn total(&self) -> u64 {
        match self.word.get() & KIND_MASK {
            COUNTED => self.count.get(),
            sole => BorrowKind::weight(sole),
        }
    }

    /// Makes another scope of the same step the holder.
    #[inline]
    pub(crate) fn hand_to(&self, id: BehaviorId) {
        self.word.set(id.word() | self.word.get() & KIND_MASK);
    }

    #[inline]
    pub(crate) fn open(&self, id: BehaviorId) {
        self.replace_or_abort(0, id.word());
    }

    #[inline]
    pub(crate) fn close(&self, id: BehaviorId) {
        self.replace_or_abort(id.word(), 0);
    }

    /// Counts the first borrow. It must be free for `id`.
    #[inline]
    pub(crate) fn add_sole(&self, id: BehaviorId, kind: BorrowKind) {
        self.word.set(id.word() + kind as u64);
    }

    /// Counts a borrow if `id` is stepping and no other is in its way, and returns whether it did.
    pub(crate) fn add_another(&self, id: BehaviorId, kind: BorrowKind) -> bool {
        let total = self.total();
        if self.holder() != Some(id) || kind.conflicts_with(total) {
            return false;
        }
        self.count.set(total + BorrowKind::weight(kind as u64));
        self.word.set(id.word() | COUNTED);
        true
    }

    /// Whether no other borrow has been out beside this one.
    #[inline]
    pub(crate) fn is_sole(&self, id: BehaviorId, kind: BorrowKind) -> bool {
        self.word.get() == id.word() + kind as u64
    }

    #[inline]
    pub(crate) fn remove_sole(&self, id: BehaviorId) {
        self.word.set(id.word());
    }

    pub(crate) fn remove_counted(&self, id: BehaviorId, kind: BorrowKind) {
        let count = self.count.get().wrapping_sub(BorrowKind::weight(kind as u64));
        let rest = if count == 0 { 0 } else { COUNTED };
        self.replace_or_abort(id.word() | COUNTED, id.word() | rest);
        self.count.set(count);
    }

    #[inline]
    fn replace_or_abort(&self, expected: u64, new: u64) {
        if self.word.get() != expected {
            misuse::abort_on_crossed_stacks();
        }
        self.word.set(new);
    }
}
