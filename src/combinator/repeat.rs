//! The loop that carries a value.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::node::Rounds;
use crate::opaque::opaque_debug;
use crate::state::{Carry, Unstored};

/// Runs rounds one after another, handing each the state that the last continued with, until one
/// breaks.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let mut number = Behavior::<char, (), u32>::new(|cx| {
///     repeat(0, move |so_far| async move {
///         match cx.wait(|c| Some(c.to_digit(10))).await {
///             Some(digit) => Continue(so_far * 10 + digit),
///             None => Break(so_far),
///         }
///     })
/// });
/// number.feed(&'4', &mut ());
/// number.feed(&'2', &mut ());
/// assert_eq!(number.feed(&' ', &mut ()), Status::Done(42));
/// ```
///
/// # Panics
///
/// If a million rounds in a row end without waiting.
#[doc(alias("fold", "loop_fn"))]
#[inline]
#[track_caller]
pub fn repeat<S, T, M, F>(state: S, round: M) -> Repeat<S, M, F::IntoFuture>
where
    M: Fn(S) -> F,
    F: IntoFuture<Output = ControlFlow<T, S>>,
{
    Repeat { rounds: Rounds::new(), next: Some(state), make: round }
}

pin_project! {
    /// The future of [`repeat`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Repeat<S, M, F> {
        #[pin]
        rounds: Rounds<F>,
        next: Option<S>,
        make: M,
    }
}

opaque_debug!(Repeat<S, M, F>);

impl<S, T, M, F> Future for Repeat<S, M, F::IntoFuture>
where
    M: Fn(S) -> F,
    F: IntoFuture<Output = ControlFlow<T, S>>,
{
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        self.poll_carrying::<Unstored, T, F>(context)
    }
}

impl<S, M, R: Future> Repeat<S, M, R> {
    #[inline]
    pub(crate) fn poll_carrying<C: Carry<S>, T, F>(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<T>
    where
        M: Fn(S) -> F,
        F: IntoFuture<Output = ControlFlow<T, S>, IntoFuture = R>,
        R: Future<Output = ControlFlow<T, S>>,
    {
        let this = self.project();
        let make = |state| (this.make)(state).into_future();
        this.rounds.poll::<C, S, T>(context, (this.next, false), make, |flow| flow)
    }
}
