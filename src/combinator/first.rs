//! The race.

use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::Seal;
use super::pair::{Nil, Pair};
use crate::endless::{Endless, Never};
use crate::node::{Fork, Forked, Many};
use crate::opaque::opaque_debug;
use crate::raw::pinned_elements;
use crate::state::ForkKind;

/// Ends with the first branch to end; on a tie, the one written first.
///
/// `branches` is a tuple of up to twelve, an array or a `Vec`, all with one output type. [`Endless`]
/// values fit into a tuple of any type, but an `async fn` that returns [`Never`] is not one. For branches of different types, use
/// [`first!`](macro@crate::first). `first` of nothing never ends.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut race = Behavior::<char, (), _>::new(|cx| {
///     first((cx.wait(|_| Some("written first")), cx.wait(|_| Some("written second"))))
/// });
/// assert_eq!(race.feed(&'a', &mut ()), Status::Done("written first"));
/// ```
///
/// # Cancellation
///
/// The other branches are dropped in written order, and their exit actions have run, before this
/// returns. Those written after the winner do not see the event that ended it.
#[doc(alias("race", "select", "or", "WaitForAny"))]
#[inline]
#[track_caller]
pub fn first<T, B: Branches<T>>(branches: B) -> First<B::Race> {
    first_of_pairs(branches.into_race(Seal))
}

#[doc(hidden)]
#[inline]
#[track_caller]
pub fn first_of_pairs<R: Race>(race: R) -> First<R> {
    First { branches: Forked::new(race) }
}

pin_project! {
    /// The future of [`first`](fn@first). What stands for `R` is not part of the API, so write this
    /// type as an `impl Future`.
    #[must_use = "this does nothing unless it is awaited"]
    pub struct First<R> {
        #[pin]
        branches: Forked<R>,
    }
}

opaque_debug!(First<R>);

impl<R: Race> Future for First<R> {
    type Output = R::Winner;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<R::Winner> {
        self.project().branches.poll(ForkKind::First, |race, fork| race.poll_from(0, fork, context))
    }
}

/// A tuple, array or `Vec` whose members [`first`](fn@first) can race for a `T`. Sealed.
///
/// # Examples
///
/// ```
/// # use behaviors::{future::Branches, prelude::*};
/// async fn any_or_escape<T>(cx: Cx<str>, choices: impl Branches<T>) -> Option<T> {
///     first(choices).unless(cx.event("escape")).await
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`first` cannot race `{Self}`",
    note = "`first` takes one tuple, array or `Vec` of futures: `first((a, b))`",
    note = "for branches of different output types, use `first! {{ x = a => …, y = b => … }}`"
)]
pub trait Branches<T> {
    #[doc(hidden)]
    type Race: Race<Winner = T>;

    #[doc(hidden)]
    fn into_race(self, _: Seal) -> Self::Race;
}

/// A member of a tuple for [`first`](fn@first): a future of `T`, or an [`Endless`] value. Sealed.
///
/// # Examples
///
/// ```
/// # use behaviors::{future::Branch, prelude::*};
/// async fn or_digit(cx: Cx<char>, other: impl Branch<u32>) -> u32 {
///     first((other, cx.wait(|c| c.to_digit(10)))).await
/// }
/// let mut digit = Behavior::new(|cx| or_digit(cx, never()));
/// assert_eq!(digit.feed(&'3', &mut ()), Status::Done(3));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a branch of a `first` that ends with `{T}`",
    note = "the branches of a tuple are futures of one output type, or endless values",
    note = "for branches of different output types, use `first! {{ x = a => …, y = b => … }}`"
)]
pub trait Branch<T> {
    #[doc(hidden)]
    type Future: Future<Output = T>;

    #[doc(hidden)]
    fn into_branch(self, _: Seal) -> Self::Future;
}

impl<F: Future> Branch<F::Output> for F {
    type Future = F;

    #[inline]
    fn into_branch(self, _: Seal) -> F {
        self
    }
}

impl<T, F: Future<Output = Never>> Branch<T> for Endless<F> {
    type Future = Typed<F, T>;

    #[inline]
    fn into_branch(self, _: Seal) -> Self::Future {
        Typed::new(self.0)
    }
}

impl<F: IntoFuture, const N: usize> Branches<F::Output> for [F; N] {
    type Race = [F::IntoFuture; N];

    #[inline]
    fn into_race(self, _: Seal) -> Self::Race {
        self.map(F::into_future)
    }
}

impl<F: IntoFuture> Branches<F::Output> for Vec<F> {
    type Race = Many<F::IntoFuture>;

    fn into_race(self, _: Seal) -> Self::Race {
        self.into_iter().map(F::into_future).collect()
    }
}

/// Futures that are polled in order until one ends.
pub trait Race {
    type Winner;

    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Poll<Self::Winner>;
}

#[doc(hidden)]
#[derive(Debug)]
pub enum Either<A, B> {
    Head(A),
    Tail(B),
}

impl Race for Nil {
    type Winner = Never;

    #[inline]
    fn poll_from(self: Pin<&mut Self>, _: usize, _: Fork, _: &mut Context<'_>) -> Poll<Never> {
        Poll::Pending
    }
}

impl<A: Future, B: Race> Race for Pair<A, B> {
    type Winner = Either<A::Output, B::Winner>;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Poll<Self::Winner> {
        let (head, tail) = self.split();
        match fork.poll(index, head, context) {
            Poll::Ready(value) => Poll::Ready(Either::Head(value)),
            Poll::Pending => tail.poll_from(index + 1, fork, context).map(Either::Tail),
        }
    }
}

#[inline]
fn poll_run<F: Future>(
    start: usize,
    run: Pin<&mut [F]>,
    fork: Fork,
    context: &mut Context<'_>,
) -> ControlFlow<F::Output, bool> {
    for (index, branch) in (start..).zip(pinned_elements(run)) {
        if let Poll::Ready(value) = fork.poll(index, branch, context) {
            return Break(value);
        }
    }
    Continue(false)
}

impl<F: Future, const N: usize> Race for [F; N] {
    type Winner = F::Output;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        _: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        poll_run(0, self, fork, context).break_value().map_or(Poll::Pending, Poll::Ready)
    }
}

impl<F: Future> Race for Many<F> {
    type Winner = F::Output;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        _: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        let poll = |start, run: Pin<&mut _>, context: &mut Context<'_>| {
            poll_run(start, run, fork, context)
        };
        self.get_mut().poll(context, poll).break_value().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Nested [`Either`]s whose every case is a `T`.
#[diagnostic::on_unimplemented(
    message = "the branches of this `first` do not all end with `{T}`",
    note = "for branches of different output types, use `first! {{ x = a => …, y = b => … }}`",
    note = "to run an `async fn` that never ends beside another, use `body.meanwhile(side)`"
)]
pub trait Uniform<T> {
    fn into_value(self) -> T;
}

impl<T> Uniform<T> for Never {
    fn into_value(self) -> T {
        match self {}
    }
}

#[diagnostic::do_not_recommend]
impl<T, B: Uniform<T>> Uniform<T> for Either<T, B> {
    #[inline]
    fn into_value(self) -> T {
        match self {
            Self::Head(value) => value,
            Self::Tail(tail) => tail.into_value(),
        }
    }
}

pin_project! {
    /// Gives the output type `T` to a future or a race whose every outcome is one.
    pub struct Typed<F, T> {
        #[pin]
        inner: F,
        output: PhantomData<fn() -> T>,
    }
}

opaque_debug!(Typed<F, T>);

impl<F, T> Typed<F, T> {
    #[inline]
    pub(super) fn new(inner: F) -> Self {
        Self { inner, output: PhantomData }
    }
}

impl<F: Future<Output = Never>, T> Future for Typed<F, T> {
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        self.project().inner.poll(context).map(Uniform::into_value)
    }
}

impl<R: Race<Winner: Uniform<T>>, T> Race for Typed<R, T> {
    type Winner = T;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Poll<T> {
        self.project().inner.poll_from(index, fork, context).map(Uniform::into_value)
    }
}
