//! The join.

use std::ops::ControlFlow::Continue;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::Seal;
use super::pair::{Nil, Pair};
use crate::endless::Never;
use crate::node::{Fork, Forked, Many, MaybeDone};
use crate::opaque::opaque_debug;
use crate::raw::pinned_elements;
use crate::state::ForkKind;

/// Runs branches side by side, in written order, and ends with all their values once all have ended.
///
/// `branches` is a tuple of up to twelve, an array or a `Vec`, and the output has the same shape.
/// `all` of nothing ends at once.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut both = Behavior::<char, (), _>::new(|cx| {
///     all((cx.wait(|c| c.to_digit(10)), cx.wait(|c| c.is_alphabetic().then_some(*c))))
/// });
/// assert_eq!(both.feed(&'x', &mut ()), Status::Running);
/// assert_eq!(both.feed(&'1', &mut ()), Status::Done((1, 'x')));
/// ```
///
/// # Cancellation
///
/// Each branch is dropped as it ends. If `all` is cancelled, the rest are dropped in written order.
#[doc(alias("join", "zip", "parallel", "WaitForAll"))]
#[inline]
#[track_caller]
pub fn all<B: AllBranches>(branches: B) -> All<B::Join> {
    All { branches: Forked::new(branches.into_join(Seal)) }
}

pin_project! {
    /// The future of [`all`]. What stands for `J` is not part of the API, so write this type as an
    /// `impl Future`.
    #[must_use = "this does nothing unless it is awaited"]
    pub struct All<J> {
        #[pin]
        branches: Forked<J>,
    }
}

opaque_debug!(All<J>);

impl<J: Join> Future for All<J> {
    type Output = J::Values;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<J::Values> {
        self.project().branches.poll(ForkKind::All, |mut join, fork| {
            let all_ended = join.as_mut().poll_from(0, fork, context);
            if all_ended { Poll::Ready(join.take_values()) } else { Poll::Pending }
        })
    }
}

/// A tuple, array or `Vec` whose members [`all`] can run side by side. Sealed.
///
/// # Examples
///
/// ```
/// # use behaviors::{future::AllBranches, prelude::*};
/// async fn all_or_escape<B: AllBranches>(cx: Cx<str>, tasks: B) -> Option<B::Output> {
///     all(tasks).unless(cx.event("escape")).await
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`all` cannot run `{Self}`",
    note = "`all` takes one tuple, array or `Vec` of futures: `all((a, b))`"
)]
pub trait AllBranches {
    /// The branches' values, in the shape that the branches had.
    type Output;

    #[doc(hidden)]
    type Join: Join<Values = Self::Output>;

    #[doc(hidden)]
    fn into_join(self, _: Seal) -> Self::Join;
}

impl<F: IntoFuture, const N: usize> AllBranches for [F; N] {
    type Output = [F::Output; N];
    type Join = [MaybeDone<F::IntoFuture, F::Output>; N];

    #[inline]
    fn into_join(self, _: Seal) -> Self::Join {
        self.map(MaybeDone::new)
    }
}

impl<F: IntoFuture> AllBranches for Vec<F> {
    type Output = Vec<F::Output>;
    type Join = Many<MaybeDone<F::IntoFuture, F::Output>>;

    fn into_join(self, _: Seal) -> Self::Join {
        self.into_iter().map(MaybeDone::new).collect()
    }
}

/// Futures that are polled in order until all have ended.
pub trait Join {
    type Values;

    /// Returns whether all have ended.
    fn poll_from(self: Pin<&mut Self>, index: usize, fork: Fork, context: &mut Context<'_>)
    -> bool;

    fn take_values(self: Pin<&mut Self>) -> Self::Values;
}

impl<F: Future<Output = T>, T> Join for MaybeDone<F, T> {
    type Values = T;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        self.is_done() || fork.poll_beside(index, self, context)
    }

    #[inline]
    fn take_values(self: Pin<&mut Self>) -> T {
        self.take_value()
    }
}

impl Join for Nil {
    type Values = ();

    #[inline]
    fn poll_from(self: Pin<&mut Self>, _: usize, _: Fork, _: &mut Context<'_>) -> bool {
        true
    }

    #[inline]
    fn take_values(self: Pin<&mut Self>) {}
}

impl<A: Join, B: Join> Join for Pair<A, B> {
    type Values = (A::Values, B::Values);

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        let (head, tail) = self.split();
        head.poll_from(index, fork, context) & tail.poll_from(index + 1, fork, context)
    }

    #[inline]
    fn take_values(self: Pin<&mut Self>) -> Self::Values {
        let (head, tail) = self.split();
        (head.take_values(), tail.take_values())
    }
}

#[inline]
fn poll_run<J: Join>(
    start: usize,
    run: Pin<&mut [J]>,
    fork: Fork,
    context: &mut Context<'_>,
) -> bool {
    let branches = (start..).zip(pinned_elements(run));
    branches.fold(true, |ended, (index, branch)| branch.poll_from(index, fork, context) & ended)
}

impl<J: Join, const N: usize> Join for [J; N] {
    type Values = [J::Values; N];

    #[inline]
    fn poll_from(self: Pin<&mut Self>, _: usize, fork: Fork, context: &mut Context<'_>) -> bool {
        poll_run(0, self, fork, context)
    }

    fn take_values(self: Pin<&mut Self>) -> Self::Values {
        let mut values = pinned_elements::<J>(self).map(J::take_values);
        std::array::from_fn(|_| values.next().expect("the two arrays have one length"))
    }
}

impl<J: Join> Join for Many<J> {
    type Values = Vec<J::Values>;

    #[inline]
    fn poll_from(self: Pin<&mut Self>, _: usize, fork: Fork, context: &mut Context<'_>) -> bool {
        let Continue(have_ended) = self.get_mut().poll::<Never>(context, |start, run, context| {
            Continue(poll_run(start, run, fork, context))
        });
        have_ended
    }

    fn take_values(self: Pin<&mut Self>) -> Self::Values {
        pinned_elements(self.get_mut().branches()).map(J::take_values).collect()
    }
}
