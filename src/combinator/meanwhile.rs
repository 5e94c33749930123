//! A body with a companion.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::pair::Pair;
use crate::node::Forked;
use crate::opaque::opaque_debug;
use crate::state::ForkKind;

pin_project! {
    /// The future of [`meanwhile`](crate::BehaviorExt::meanwhile).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Meanwhile<F, S> {
        #[pin]
        children: Forked<Pair<F, Option<S>>>,
    }
}

opaque_debug!(Meanwhile<F, S>);

impl<F, S> Meanwhile<F, S> {
    #[inline]
    #[track_caller]
    pub(super) fn new(body: F, side: S) -> Self {
        Self { children: Forked::new(Pair { head: body, tail: Some(side) }) }
    }
}

impl<F: Future, S: Future> Future for Meanwhile<F, S> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        self.project().children.poll(ForkKind::Meanwhile, |children, fork| {
            let (body, side) = children.split();
            let result = fork.poll(0, body, context);
            if result.is_pending() {
                fork.poll_optional(1, side, context);
            }
            result
        })
    }
}
