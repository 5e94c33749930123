//! A body for other events.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::translated;
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::Site;
use crate::step::Lazy;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs the future that `body` makes, with a `Cx` whose events are what `pick` makes of these.
    /// The outer `Cx` still hears them all.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// async fn lucky(cx: Cx<u32>) {
    ///     cx.event(7).await;
    /// }
    ///
    /// let mut keypad = Behavior::<char>::new(|cx| cx.translate(|key| key.to_digit(10), lucky));
    /// assert_eq!(keypad.feed(&'x', &mut ()), Status::Running);
    /// assert_eq!(keypad.feed(&'7', &mut ()), Status::Done(()));
    /// ```
    #[doc(alias("map_events", "filter_map"))]
    #[inline]
    #[track_caller]
    pub fn translate<E2, K, M, F>(
        self,
        pick: K,
        body: M,
    ) -> Translate<E, W, E2, K, M, F::IntoFuture>
    where
        E2: 'static,
        K: Fn(&E) -> Option<E2>,
        M: FnOnce(Cx<E2, W>) -> F,
        F: IntoFuture,
    {
        let (outer, inner) = (self.scope, Scope::fresh_view());
        Translate { body: Lazy::new(body), outer, inner, site: Location::caller(), pick }
    }
}

pin_project! {
    /// The future of [`Cx::translate`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Translate<E: ?Sized, W: ?Sized, E2, K, M, F> {
        #[pin]
        body: Lazy<M, F>,
        outer: Scope<E, W>,
        inner: Scope<E2, W>,
        site: Site,
        pick: K,
    }

    impl<E: ?Sized, W: ?Sized, E2, K, M, F> PinnedDrop for Translate<E, W, E2, K, M, F> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            if this.body.is_running() && this.outer.can_lend() {
                this.outer.translate((*this.inner, this.site), None, None, || this.body.end());
            }
        }
    }
}

opaque_debug!(Translate<E: ?Sized, W: ?Sized, E2, K, M, F>);

impl<E, W, E2, K, M, F> Future for Translate<E, W, E2, K, M, F::IntoFuture>
where
    E: ?Sized + 'static,
    W: ?Sized + 'static,
    E2: 'static,
    K: Fn(&E) -> Option<E2>,
    M: FnOnce(Cx<E2, W>) -> F,
    F: IntoFuture,
{
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let scope = *this.inner;
        let call = move |make: M| make(Cx { scope }).into_future();
        translated((*this.outer, scope, this.site), this.pick, this.body, call, context)
    }
}
