//! A body with a stopper.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::pair::Pair;
use crate::node::Forked;
use crate::opaque::opaque_debug;
use crate::state::ForkKind;

pin_project! {
    /// The future of [`unless`](crate::BehaviorExt::unless).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Unless<F, S> {
        #[pin]
        children: Forked<Pair<F, S>>,
    }
}

opaque_debug!(Unless<F, S>);

impl<F, S> Unless<F, S> {
    #[inline]
    #[track_caller]
    pub(super) fn new(body: F, stop: S) -> Self {
        Self { children: Forked::new(Pair { head: body, tail: stop }) }
    }
}

impl<F: Future, S: Future> Future for Unless<F, S> {
    type Output = Option<F::Output>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.project().children.poll(ForkKind::Unless, |children, fork| {
            let (body, stop) = children.split();
            if fork.poll(1, stop, context).is_ready() {
                return Poll::Ready(None);
            }
            fork.poll(0, body, context).map(Some)
        })
    }
}
