//! A name for inspection and for faults.

use std::borrow::Cow;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::children::poll_then_drop;
use crate::endless::Endless;
use crate::opaque::opaque_debug;
use crate::step::probe::{Blame, Name, Presence};

pin_project! {
    /// The future of [`named`](crate::BehaviorExt::named).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
    /// fn state<F: Future>(name: &'static str, body: F) -> Named<F> {
    ///     body.named(name)
    /// }
    /// ```
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Named<F> {
        #[pin]
        body: Option<F>,
        // Dropped after the body, so that inner states leave first.
        presence: Presence,
        name: Name,
    }

    impl<F> PinnedDrop for Named<F> {
        fn drop(this: Pin<&mut Self>) {
            let mut this = this.project();
            Blame::on_panic(this.name, || this.body.set(None));
        }
    }
}

opaque_debug!(Named<F>);

impl<F> Named<F> {
    #[inline]
    pub(super) fn new(body: F, name: Name) -> Self {
        Self { body: Some(body), presence: Presence::default(), name }
    }
}

impl<F> Endless<F> {
    /// Like [`BehaviorExt::named`](crate::BehaviorExt::named), and still endless.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut quit = Behavior::<char>::new(|cx| first((cx.event('q'), never().named("idle"))));
    /// assert_eq!(quit.feed(&'q', &mut ()), Status::Done(()));
    /// ```
    #[inline]
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Endless<Named<F>> {
        Endless(Named::new(self.0, name.into()))
    }
}

impl<F: Future> Future for Named<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let node = this.presence.begin_poll(this.name);
        let result =
            Blame::on_panic(this.name, || poll_then_drop(this.body, |body| body.poll(context)));
        if result.is_ready() {
            node.discard();
            this.presence.leave();
        } else {
            this.presence.end_pending_poll(node);
        }
        result
    }
}
