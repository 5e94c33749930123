//! The task of a behavior whose output nobody takes.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::step::{self, Task};

pub(super) fn task<E: ?Sized + 'static, W: ?Sized + 'static, F: IntoFuture>(
    make: impl FnOnce(Cx<E, W>) -> F,
) -> impl Task<E, W, Output = ()> {
    step::task(move |scope| DropOutput { future: make(Cx { scope }).into_future() })
}

pin_project! {
    struct DropOutput<F> {
        #[pin]
        future: F,
    }
}

impl<F: Future> Future for DropOutput<F> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        self.project().future.poll(context).map(drop)
    }
}
