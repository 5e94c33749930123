//! The storage that combinators keep their children in.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use crate::opaque::opaque_debug;
use crate::step::probe::ForkKind;
use crate::step::{self, Fork, Site};

pin_project! {
    /// Two pinned values that drop in order. Nested, it is a list that ends in [`Nil`].
    #[doc(hidden)]
    pub struct Pair<A, B> {
        #[pin]
        pub head: A,
        #[pin]
        pub tail: B,
    }
}

opaque_debug!(Pair<A, B>);

impl<A, B> Pair<A, B> {
    #[inline(always)]
    pub(crate) fn split(self: Pin<&mut Self>) -> (Pin<&mut A>, Pin<&mut B>) {
        let this = self.project();
        (this.head, this.tail)
    }
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Nil;

/// Polls what `slot` holds, and drops it in place if that ends it.
#[inline(always)]
pub(super) fn poll_then_drop<C, T>(
    mut slot: Pin<&mut Option<C>>,
    poll: impl FnOnce(Pin<&mut C>) -> Poll<T>,
) -> Poll<T> {
    let live = slot.as_mut().as_pin_mut().expect("a combinator was polled after it had ended");
    let value = ready!(poll(live));
    slot.set(None);
    Poll::Ready(value)
}

/// Polls a branch whose value nobody needs, unless it has ended, and drops it in place if it does.
#[inline(always)]
pub(super) fn poll_optional<F: Future>(
    branch: Pin<&mut Option<F>>,
    index: usize,
    fork: Fork,
    context: &mut Context<'_>,
) {
    if branch.is_some() {
        fork.branch(index);
        if poll_then_drop(branch, |future| future.poll(context)).is_ready() {
            fork.branch_ended();
        }
    }
}

pin_project! {
    /// Children that run side by side, and are all dropped before their combinator returns.
    pub(super) struct Children<C> {
        #[pin]
        live: Option<C>,
        site: Site,
    }
}

impl<C> Children<C> {
    #[inline]
    #[track_caller]
    pub(super) fn new(children: C) -> Self {
        Self { live: Some(children), site: Location::caller() }
    }

    #[inline]
    pub(super) fn site(&self) -> Site {
        self.site
    }

    #[inline(always)]
    pub(super) fn poll<T>(
        self: Pin<&mut Self>,
        kind: ForkKind,
        poll: impl FnOnce(Pin<&mut C>, Fork) -> Poll<T>,
    ) -> Poll<T> {
        let this = self.project();
        poll_then_drop(
            this.live,
            #[inline(always)]
            |live| {
                step::fork(
                    kind,
                    this.site,
                    #[inline(always)]
                    |fork| poll(live, fork),
                )
            },
        )
    }
}

pin_project! {
    /// A child that may end before its combinator does. It is dropped then, and its value is kept.
    #[project = SlotProjection]
    pub enum Slot<F, T> {
        Running { #[pin] future: F },
        Ended { value: Option<T> },
    }
}

opaque_debug!(Slot<F, T>);

impl<F: Future<Output = T>, T> Slot<F, T> {
    #[inline]
    pub(super) fn new(future: impl IntoFuture<IntoFuture = F>) -> Self {
        Self::Running { future: future.into_future() }
    }

    #[inline]
    pub(super) fn has_ended(&self) -> bool {
        matches!(self, Self::Ended { .. })
    }

    #[inline]
    pub(super) fn take_value(self: Pin<&mut Self>) -> T {
        match self.project() {
            SlotProjection::Ended { value } => value.take(),
            SlotProjection::Running { .. } => None,
        }
        .expect("a child's value is taken once, after it has ended")
    }
}

impl<F: Future<Output = T>, T> Future for Slot<F, T> {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if let SlotProjection::Running { future } = self.as_mut().project() {
            let value = ready!(future.poll(context));
            self.set(Self::Ended { value: Some(value) });
        }
        Poll::Ready(())
    }
}
