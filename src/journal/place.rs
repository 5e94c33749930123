//! Where in the behavior's future a wait lives, which tells apart branches that share a helper.

use std::ops::Range;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::current::with_log;

/// An offset, unless the wait is on the heap. It depends on the build, so no file holds it, and it does
/// not count when snapshots are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place(Option<u32>);

impl Place {
    pub(super) fn of(address: usize, home: &Range<usize>) -> Self {
        Self(home.contains(&address).then(|| (address - home.start) as u32))
    }

    pub(super) fn is(self, other: Self) -> bool {
        self.0 == other.0
    }
}

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pin_project! {
    /// A behavior's whole future, which tells the journal where it is.
    pub(crate) struct Home<F> {
        #[pin]
        future: F,
        has_told: bool,
    }
}

impl<F> Home<F> {
    pub(crate) fn new(future: F) -> Self {
        Self { future, has_told: false }
    }
}

impl<F: Future> Future for Home<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        if !*this.has_told {
            let start = std::ptr::from_ref::<F>(&this.future).addr();
            *this.has_told = with_log(|log| log.home = start..start + size_of::<F>()).is_some();
        }
        this.future.poll(context)
    }
}
