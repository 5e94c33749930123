//! The loop that carries a value, on which `forever` also stands.

use std::ops::ControlFlow;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use super::children::poll_then_drop;
use crate::opaque::opaque_debug;
use crate::step::{self, Site};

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
    Repeat { rounds: Rounds::new(), initial: Some(state), make: round }
}

pin_project! {
    /// The future of [`repeat`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Repeat<S, M, F> {
        #[pin]
        rounds: Rounds<F>,
        initial: Option<S>,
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
        let this = self.project();
        this.rounds.poll(
            context,
            this.initial.take(),
            |state| (this.make)(state).into_future(),
            |flow| flow,
        )
    }
}

pin_project! {
    /// The current round of a loop.
    pub(super) struct Rounds<F> {
        #[pin]
        current: Option<F>,
        site: Site,
    }
}

impl<F: Future> Rounds<F> {
    #[inline]
    #[track_caller]
    pub(super) fn new() -> Self {
        Self { current: None, site: Location::caller() }
    }

    #[inline]
    pub(super) fn has_begun(&self) -> bool {
        self.current.is_some()
    }

    /// Begins with a new round if there is a `state` for one, else goes on with the current round.
    #[inline(always)]
    pub(super) fn poll<S, T>(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        mut state: Option<S>,
        make: impl Fn(S) -> F,
        decide: impl Fn(F::Output) -> ControlFlow<T, S>,
    ) -> Poll<T> {
        let mut this = self.project();
        loop {
            if let Some(state) = state {
                step::spend(this.site);
                this.current.set(Some(make(state)));
            }
            let output = poll_then_drop(
                this.current.as_mut(),
                #[inline(always)]
                |round| round.poll(context),
            );
            match decide(ready!(output)) {
                ControlFlow::Continue(next) => state = Some(next),
                ControlFlow::Break(value) => return Poll::Ready(value),
            }
        }
    }
}
