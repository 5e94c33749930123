//! The reversible state.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{Reversible, poll_then_drop};
use crate::opaque::opaque_debug;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Keeps a state set for exactly as long as `body` runs: `set` on entry and on resume, `unset`
    /// on any exit and on a freeze.
    ///
    /// Because `set` runs again on resume, put one-off effects in [`with`](Self::with).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut crouch = Behavior::<str, f32>::new(|cx| {
    ///     cx.during(|height| *height = 1.0, |height| *height = 2.0, cx.event("stand"))
    /// });
    /// let mut height = 2.0;
    /// crouch.start(&mut height);
    /// assert_eq!(height, 1.0);
    /// crouch.feed("stand", &mut height);
    /// assert_eq!(height, 2.0);
    /// ```
    ///
    /// # Cancellation
    ///
    /// The body is dropped first, so inner states are unset before outer ones. `unset` also runs on
    /// a panic, but not if the whole behavior is dropped, because there is no world then.
    #[doc(alias("on_enter", "on_exit"))]
    #[inline]
    #[track_caller]
    pub fn during<S, U, F>(self, set: S, unset: U, body: F) -> During<E, W, S, U, F::IntoFuture>
    where
        S: Fn(&mut W),
        U: Fn(&mut W),
        F: IntoFuture,
    {
        During { body: Some(body.into_future()), state: Reversible::new(self.scope, unset), set }
    }
}

pin_project! {
    /// The future of [`Cx::during`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct During<E: ?Sized, W: ?Sized, S, U, F>
    where
        U: Fn(&mut W),
    {
        // Fields drop in order, which exits the body before the state around it.
        #[pin]
        body: Option<F>,
        state: Reversible<E, W, U>,
        set: S,
    }
}

opaque_debug!(During<E: ?Sized, W: ?Sized, S, U, F> where U: Fn(&mut W));

impl<E: ?Sized, W: ?Sized, S, U, F> Future for During<E, W, S, U, F>
where
    S: Fn(&mut W),
    U: Fn(&mut W),
    F: Future,
{
    type Output = F::Output;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        this.state.poll(
            |_, world| (this.set)(world),
            context,
            #[inline(always)]
            |state, context| {
                poll_then_drop(
                    this.body,
                    &state.site,
                    #[inline(always)]
                    |body| body.poll(context),
                )
            },
        )
    }
}
