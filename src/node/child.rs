//! What every combinator does for its children.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use crate::opaque::opaque_debug;
use crate::state::Site;
use crate::step;

/// Polls what `slot` holds, and drops it in place if that ends it. `site` is the combinator's own
/// field, whose address tells it from others.
#[inline(always)]
pub(crate) fn poll_then_drop<C, T>(
    mut slot: Pin<&mut Option<C>>,
    site: &Site,
    poll: impl FnOnce(Pin<&mut C>) -> Poll<T>,
) -> Poll<T> {
    let value = ready!(poll(running(slot.as_mut())));
    slot.set(None);
    step::raise_exit_panic();
    step::count_poll(site);
    Poll::Ready(value)
}

#[inline]
pub(super) fn running<C>(slot: Pin<&mut Option<C>>) -> Pin<&mut C> {
    slot.as_pin_mut().expect("a combinator was polled after it had ended")
}

/// Makes a foreign combinator around this poll come back in the next pass, and returns whether there is one.
#[inline]
pub(crate) fn stay_reachable(context: &Context<'_>) -> bool {
    !step::has_plain_context(context) && step::park(context.waker())
}

pin_project! {
    /// A child that may end before its combinator does. It is dropped then, and its value is kept.
    #[project = Projection]
    pub enum MaybeDone<F, T> {
        Running { #[pin] future: F },
        Done { value: Option<T> },
    }
}

opaque_debug!(MaybeDone<F, T>);

impl<F: Future<Output = T>, T> MaybeDone<F, T> {
    #[inline]
    pub(crate) fn new(future: impl IntoFuture<IntoFuture = F>) -> Self {
        Self::Running { future: future.into_future() }
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        matches!(self, Self::Done { .. })
    }

    #[inline]
    pub(crate) fn take_value(self: Pin<&mut Self>) -> T {
        match self.project() {
            Projection::Done { value } => value.take(),
            Projection::Running { .. } => None,
        }
        .expect("a child's value is taken once, after it has ended")
    }
}

impl<F: Future<Output = T>, T> Future for MaybeDone<F, T> {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if let Projection::Running { future } = self.as_mut().project() {
            let value = ready!(future.poll(context));
            self.set(Self::Done { value: Some(value) });
        }
        Poll::Ready(())
    }
}

pin_project! {
    pub(crate) struct DropOutput<F> {
        #[pin]
        future: F,
    }
}

impl<F> DropOutput<F> {
    #[inline]
    pub(crate) fn new(future: F) -> Self {
        Self { future }
    }
}

impl<F: Future> Future for DropOutput<F> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        self.project().future.poll(context).map(drop)
    }
}
