//! A body for a part of the world.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::Lens;
use crate::opaque::opaque_debug;
use crate::raw::AboutPart;
use crate::step::Lazy;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs the future that `body` makes, with a `Cx` whose world is what `part` picks. It ends with
    /// `None` once that is gone.
    ///
    /// The part is picked anew in each step, so it may move. The outer `Cx` works in the body too.
    /// A focus asks for nothing itself: a sleeping body learns that its part is gone when it would wake.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// async fn heal(cx: Cx<str, u32>) {
    ///     cx.event("potion").await;
    ///     cx.with(|health| *health += 10);
    /// }
    ///
    /// let second = |cx: Cx<str, Vec<u32>>| cx.focus(|party| party.get_mut(1), heal);
    /// let mut party = vec![5, 7];
    /// assert_eq!(Behavior::new(second).feed("potion", &mut party), Status::Done(Some(())));
    /// assert_eq!(party, [5, 17]);
    /// assert_eq!(Behavior::new(second).feed("potion", &mut vec![5]), Status::Done(None));
    /// ```
    ///
    /// # Cancellation
    ///
    /// Exit actions on a part that is gone are skipped. Those of the outer `Cx` still run.
    ///
    /// # Panics
    ///
    /// If the body removes its own part through the outer `Cx`, and then reaches for it before it waits.
    /// Also if either `Cx` reaches its world inside a callback that was given the other's.
    #[doc(alias("lens", "blackboard"))]
    #[inline]
    #[track_caller]
    pub fn focus<P, L, M, F>(self, part: L, body: M) -> Focus<E, W, P, L, M, F::IntoFuture>
    where
        P: ?Sized + 'static,
        L: Fn(&mut W) -> Option<&mut P>,
        M: FnOnce(Cx<E, P>) -> F,
        F: IntoFuture,
    {
        Focus::new(self, part, body, None)
    }
}

pin_project! {
    /// The future of [`Cx::focus`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Focus<E: ?Sized, W: ?Sized, P: ?Sized, L, M, F>
    where
        L: Fn(&mut W) -> Option<&mut P>,
    {
        #[pin]
        body: Lazy<M, F>,
        lens: Lens<E, W, P, L>,
    }

    impl<E: ?Sized, W: ?Sized, P: ?Sized, L, M, F> PinnedDrop for Focus<E, W, P, L, M, F>
    where
        L: Fn(&mut W) -> Option<&mut P>,
    {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            this.lens.exit(this.body);
        }
    }
}

opaque_debug!(Focus<E: ?Sized, W: ?Sized, P: ?Sized, L, M, F> where L: Fn(&mut W) -> Option<&mut P>);

impl<E: ?Sized, W: ?Sized, P: ?Sized, L, M, F> Focus<E, W, P, L, M, F>
where
    L: Fn(&mut W) -> Option<&mut P>,
{
    #[inline]
    #[track_caller]
    pub(crate) fn new(cx: Cx<E, W>, part: L, body: M, about: Option<AboutPart>) -> Self {
        Self { body: Lazy::new(body), lens: Lens::new(cx.scope, part, about) }
    }
}

impl<E, W, P, L, M, F> Future for Focus<E, W, P, L, M, F::IntoFuture>
where
    E: ?Sized + 'static,
    W: ?Sized,
    P: ?Sized + 'static,
    L: Fn(&mut W) -> Option<&mut P>,
    M: FnOnce(Cx<E, P>) -> F,
    F: IntoFuture,
{
    type Output = Option<F::Output>;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        this.lens.poll(this.body, |make: M, scope| make(Cx { scope }).into_future(), context)
    }
}
