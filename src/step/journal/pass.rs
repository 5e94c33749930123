//! Which poll an entry was written in, so that a replay does not take it in an earlier one.
//!
//! A *pass* is one poll of the whole behavior (depth 0), or one poll of the body of a combinator
//! that may poll it several times in a step (depth 1 and on).

use std::task::Poll;

use smallvec::SmallVec;

use super::book::Book;
use super::lending::{is_recorded, with_book};
use crate::step::record::ledger;

/// The passes that were in progress at some moment, outermost first.
#[derive(Default)]
pub(super) struct Passes {
    step: u64,
    inner: SmallVec<[u64; 2]>,
}

impl Passes {
    /// The depth of the outermost of these passes that has begun since `earlier`.
    pub(super) fn begun_since(&self, earlier: &Self) -> Option<u32> {
        if self.step != earlier.step {
            return Some(0);
        }
        let shared = self.inner.iter().zip(&earlier.inner).take_while(|(a, b)| a == b).count();
        (shared < self.inner.len()).then_some(shared as u32 + 1)
    }
}

impl Book {
    #[inline(always)]
    pub(super) fn passes(&self) -> Passes {
        let inner = if self.inner_passes.is_empty() {
            SmallVec::new()
        } else {
            self.inner_passes[..].into()
        };
        Passes { step: ledger(|ledger| ledger.step.get()), inner }
    }

    fn begin_pass(&mut self) {
        self.passes_begun += 1;
        self.inner_passes.push(self.passes_begun);
    }
}

/// Runs `poll`, which polls a body once or more, with [`next_pass`] in between.
#[inline(always)]
pub(crate) fn in_passes<R>(poll: impl FnOnce() -> R) -> R {
    struct Leave;

    impl Drop for Leave {
        fn drop(&mut self) {
            with_book(|book| book.inner_passes.pop());
        }
    }

    let _leave = if is_recorded() { with_book(Book::begin_pass).map(|()| Leave) } else { None };
    poll()
}

#[inline(always)]
pub(crate) fn next_pass() {
    if is_recorded() {
        with_book(|book| book.inner_passes.pop().map(|_| book.begin_pass()));
    }
}

/// Stands for [`in_passes`] in a replay: polls the body for as long as that takes entries.
#[cold]
pub(crate) fn replay_passes<T>(mut poll: impl FnMut() -> Poll<T>) -> Poll<T> {
    let progress = || with_book(|book| book.next);
    loop {
        let before = progress();
        let result = in_passes(&mut poll);
        if result.is_ready() || progress() == before {
            return result;
        }
    }
}
