//! A body with a name, for inspection and for faults.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::child::poll_then_drop;
use crate::state::{Alerts, Name, Note, Opened, Site, StateKey};
use crate::step::{self, OpenNode};

pin_project! {
    pub(crate) struct NamedState<F> {
        #[pin]
        body: Option<F>,
        // Dropped after the body, so that inner states leave first.
        stay: Stay,
        name: Name,
        site: Site,
    }

    impl<F> PinnedDrop for NamedState<F> {
        fn drop(this: Pin<&mut Self>) {
            let mut this = this.project();
            let had_panicked = step::has_alert(Alerts::EXIT_PANICKED);
            step::blaming(this.name, || this.body.set(None));
            if !had_panicked && step::has_alert(Alerts::EXIT_PANICKED) {
                step::blame(this.name);
            }
        }
    }
}

impl<F> NamedState<F> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(body: F, name: Name) -> Self {
        Self { body: Some(body), stay: Stay(None), name, site: Location::caller() }
    }
}

impl<F: Future> NamedState<F> {
    #[inline(always)]
    pub(crate) fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let (stay, name) = (this.stay, &*this.name);
        let Opened { depth, state } = step::tell(|| Note::OpenState { key: stay.0, name });
        if state.is_some() {
            stay.0 = state;
        }
        let result = step::blaming(
            name,
            #[inline(always)]
            || {
                poll_then_drop(
                    this.body,
                    this.site,
                    #[inline(always)]
                    |body| body.poll(context),
                )
            },
        );
        if result.is_ready() {
            OpenNode(depth).keep_if(false);
            stay.leave();
        } else {
            OpenNode(depth).close(|depth| Note::KeepState { depth, key: stay.0 });
        }
        result
    }
}

/// The state's link to its entries in the trace. Dropping it says that the state was left.
struct Stay(Option<StateKey>);

impl Stay {
    #[inline]
    fn leave(&mut self) {
        if self.0.is_some() {
            step::tell(|| Note::LeaveState { key: self.0.take() });
        }
    }
}

impl Drop for Stay {
    #[inline]
    fn drop(&mut self) {
        self.leave();
    }
}
