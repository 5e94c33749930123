//! The list that combinators keep their children in.

use std::pin::Pin;

use pin_project_lite::pin_project;

use crate::opaque::opaque_debug;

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
    #[inline]
    pub(crate) fn split(self: Pin<&mut Self>) -> (Pin<&mut A>, Pin<&mut B>) {
        let this = self.project();
        (this.head, this.tail)
    }
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Nil;
