//! Which poll an entry was written in, so that a replay does not take it in an earlier one.
//!
//! The passes of a step have depth 0. A combinator that may poll its body several times in one of
//! them makes passes of its own, at depth 1 and on.

use smallvec::SmallVec;

use crate::raw::pass;

/// The passes that were in progress at some moment, outermost first.
#[derive(Default)]
pub(super) struct Passes {
    outermost: u64,
    inner: SmallVec<[u64; 2]>,
}

impl Passes {
    #[inline]
    pub(super) fn now(inner: &[u64]) -> Self {
        let inner = if inner.is_empty() { SmallVec::new() } else { inner.into() };
        Self { outermost: pass(|pass| pass.number.get()), inner }
    }

    /// The depth of the outermost of these passes that has begun since `earlier`.
    pub(super) fn begun_since(&self, earlier: &Self) -> Option<u32> {
        if self.outermost != earlier.outermost {
            return Some(0);
        }
        let shared = self.inner.iter().zip(&earlier.inner).take_while(|(a, b)| a == b).count();
        (shared < self.inner.len()).then_some(shared as u32 + 1)
    }
}
