//! A name for inspection and for faults.

use std::borrow::Cow;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::endless::Endless;
use crate::node::NamedState;
use crate::opaque::opaque_debug;

pin_project! {
    /// The future of [`named`](crate::BehaviorExt::named).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Named<F> {
        #[pin]
        state: NamedState<F>,
        name: Cow<'static, str>,
    }

    impl<F> PinnedDrop for Named<F> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            this.state.exit(this.name);
        }
    }
}

opaque_debug!(Named<F>);

impl<F> Named<F> {
    #[inline]
    #[track_caller]
    pub(super) fn new(body: F, name: Cow<'static, str>) -> Self {
        Self { state: NamedState::new(body), name }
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
    #[track_caller]
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Endless<Named<F>> {
        Endless(Named::new(self.0, name.into()))
    }
}

impl<F: Future> Future for Named<F> {
    type Output = F::Output;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        this.state.poll(this.name, context)
    }
}
