//! A body that sees only some events.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::children::poll_then_drop;
use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::step::{self, Scope, Site, View};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`, showing it only the events that `keep` accepts. Time and conditions go on.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut letter = Behavior::<char, (), _>::new(|cx| {
    ///     cx.filter(|c| c.is_alphabetic(), cx.wait(|c| Some(*c)))
    /// });
    /// assert_eq!(letter.feed(&'1', &mut ()), Status::Running);
    /// assert_eq!(letter.feed(&'a', &mut ()), Status::Done('a'));
    /// ```
    #[inline]
    #[track_caller]
    pub fn filter<K, F>(self, keep: K, body: F) -> Filter<E, W, K, F::IntoFuture>
    where
        K: Fn(&E) -> bool,
        F: IntoFuture,
    {
        Filter { body: Some(body.into_future()), scope: self.scope, site: Location::caller(), keep }
    }
}

pin_project! {
    /// The future of [`Cx::filter`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
    /// fn letters<F: Future>(cx: Cx<char>, body: F) -> Filter<char, (), impl Fn(&char) -> bool, F> {
    ///     cx.filter(|c| c.is_alphabetic(), body)
    /// }
    /// ```
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Filter<E: ?Sized, W: ?Sized, K, F> {
        #[pin]
        body: Option<F>,
        scope: Scope<E, W>,
        site: Site,
        keep: K,
    }
}

opaque_debug!(Filter<E: ?Sized, W: ?Sized, K, F>);

impl<E: ?Sized, W: ?Sized, K: Fn(&E) -> bool, F: Future> Future for Filter<E, W, K, F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let view = match this.scope.pick(this.site, true, |event| Some((this.keep)(event))) {
            Some(false) => View::current().without_input(),
            Some(true) | None => View::current(),
        };
        let (result, deadline) = view.show(|| poll_then_drop(this.body, |body| body.poll(context)));
        step::note_deadline(deadline);
        result
    }
}
