//! A body that freezes while a condition holds.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{Look, Pausable, poll_then_drop};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Kind, Site};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`, but keeps it frozen while `paused` holds: no events, no time, states unset.
    ///
    /// `paused` is a condition, and is looked at when [`until`](Self::until) would look. A body
    /// that is paused from the start does not begin until the pause is over.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let second = Duration::from_secs(1);
    /// let mut fuse = Behavior::<(), bool>::new(move |cx| {
    ///     cx.pause_while(|menu_open| *menu_open, cx.sleep(2 * second))
    /// });
    /// fuse.tick(second, &mut false);
    /// assert_eq!(fuse.tick(60 * second, &mut true), Status::Running);
    /// assert_eq!(fuse.tick(second, &mut false), Status::Done(()));
    /// ```
    #[doc(alias("freeze", "suspend"))]
    #[inline]
    #[track_caller]
    pub fn pause_while<P, F>(self, paused: P, body: F) -> PauseWhile<E, W, P, F::IntoFuture>
    where
        P: Fn(&W) -> bool,
        F: IntoFuture,
    {
        let body = Some(Pausable::new(body.into_future()));
        PauseWhile { body, scope: self.scope, site: Location::caller(), look: Look::NEW, paused }
    }
}

pin_project! {
    /// The future of [`Cx::pause_while`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct PauseWhile<E: ?Sized, W: ?Sized, P, F> {
        #[pin]
        body: Option<Pausable<F>>,
        scope: Scope<E, W>,
        site: Site,
        look: Look,
        paused: P,
    }
}

opaque_debug!(PauseWhile<E: ?Sized, W: ?Sized, P, F>);

impl<E: ?Sized, W: ?Sized, P: Fn(&W) -> bool, F: Future> Future for PauseWhile<E, W, P, F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let site = &*this.site;
        this.look.around(context, |look, context| {
            poll_then_drop(this.body, site, |mut body| {
                body.as_mut().begin_poll(Kind::PauseWhile, site);
                let is_paused = |was| look.see(site, was, || this.scope.watch(site, &*this.paused));
                body.poll_unless(is_paused, site, context)
            })
        })
    }
}
