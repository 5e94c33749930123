//! A body that sees only some events.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::poll_then_drop;
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Mode, Site};
use crate::step;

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
        this.scope.check(this.site);
        let is_hidden = step::mode().intersects(Mode::EVENT | Mode::KEYED)
            && this.scope.with_event(this.site, |event| Some((this.keep)(event))) == Some(false);
        let poll = || poll_then_drop(this.body, this.site, |body| body.poll(context));
        step::hiding_input(is_hidden, poll)
    }
}
