//! A last word on a body's output. An `async` block would store the body twice.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;

pin_project! {
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Then<F, O, T> {
        #[pin]
        body: F,
        cx: Cx,
        end: fn(Cx, O) -> T,
    }
}

impl<F: Future<Output = O>, O, T> Then<F, O, T> {
    pub(crate) fn new(cx: Cx, body: F, end: fn(Cx, O) -> T) -> Self {
        Self { body, cx, end }
    }
}

impl<F: Future<Output = O>, O, T> Future for Then<F, O, T> {
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let this = self.project();
        this.body.poll(context).map(|output| (this.end)(*this.cx, output))
    }
}

impl<F, O, T> fmt::Debug for Then<F, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Then").finish_non_exhaustive()
    }
}
