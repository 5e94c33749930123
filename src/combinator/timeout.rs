//! A body with a time limit.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use pin_project_lite::pin_project;

use super::pair::Pair;
use crate::cx::Cx;
use crate::node::Forked;
use crate::opaque::opaque_debug;
use crate::state::ForkKind;
use crate::wait::Sleep;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Ends with `Some` value of `body`, or with `None` after `limit`; on a tie, the body wins.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let second = Duration::from_secs(1);
    /// let mut parry = Behavior::<str, (), _>::new(move |cx| cx.timeout(second, cx.event("block")));
    /// assert_eq!(parry.tick(second, &mut ()), Status::Done(None));
    ///
    /// let mut tie = Behavior::<str, (), _>::new(move |cx| cx.timeout(second, cx.sleep(second)));
    /// assert_eq!(tie.tick(second, &mut ()), Status::Done(Some(())));
    /// ```
    ///
    /// # Cancellation
    ///
    /// When time runs out, the body is dropped and its exit actions run before this returns.
    #[inline]
    #[track_caller]
    pub fn timeout<F: IntoFuture>(self, limit: Duration, body: F) -> Timeout<E, W, F::IntoFuture> {
        Timeout {
            children: Forked::new(Pair { head: body.into_future(), tail: self.sleep(limit) }),
        }
    }
}

pin_project! {
    /// The future of [`Cx::timeout`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Timeout<E: ?Sized, W: ?Sized, F> {
        #[pin]
        children: Forked<Pair<F, Sleep<E, W>>>,
    }
}

opaque_debug!(Timeout<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F: Future> Future for Timeout<E, W, F> {
    type Output = Option<F::Output>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.project().children.poll(ForkKind::Timeout, |children, fork| {
            let (body, limit) = children.split();
            if let Poll::Ready(value) = fork.poll(0, body, context) {
                return Poll::Ready(Some(value));
            }
            fork.poll(1, limit, context).map(|()| None)
        })
    }
}
