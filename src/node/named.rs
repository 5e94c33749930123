//! A body with a name, for inspection and for faults.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::child::poll_then_drop;
use crate::state::{Alerts, Mode, Note, Opened, Site, StateKey};
use crate::step::{self, Label};

pin_project! {
    pub(crate) struct NamedState<F> {
        #[pin]
        body: Option<F>,
        // Dropped after the body, so that inner states leave first.
        stay: Stay,
        site: Site,
    }
}

impl<F> NamedState<F> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(body: F) -> Self {
        Self { body: Some(body), stay: Stay::default(), site: Location::caller() }
    }

    /// Drops the body, and is blamed if an exit action in it panics.
    #[inline]
    pub(crate) fn exit(self: Pin<&mut Self>, name: &impl Label) {
        let mut this = self.project();
        let had_panicked = step::has_alert(Alerts::EXIT_PANICKED);
        step::blaming(name, || this.body.set(None));
        if !had_panicked && step::has_alert(Alerts::EXIT_PANICKED) {
            step::blame_exit(name);
        }
    }
}

impl<F: Future> NamedState<F> {
    #[inline(always)]
    pub(crate) fn poll(
        self: Pin<&mut Self>,
        name: &impl Label,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        let this = self.project();
        let stay = this.stay;
        if step::mode().contains(Mode::INSPECTED) {
            stay.begin_poll(name);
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
        if step::mode().contains(Mode::INSPECTED) {
            stay.end_poll(result.is_ready());
        }
        result
    }
}

/// The state's link to its entries in the trace. Dropping it says that the state was left.
#[derive(Default)]
struct Stay {
    key: Option<StateKey>,
    /// That of its node, while it is being polled.
    depth: usize,
}

impl Stay {
    #[cold]
    #[inline(never)]
    fn begin_poll(&mut self, label: &dyn Label) {
        let name = &label.name();
        let Opened { depth, state } = step::tell(|| Note::OpenState { key: self.key, name });
        (self.key, self.depth) = (state.or(self.key), depth.unwrap_or(0));
    }

    #[cold]
    #[inline(never)]
    fn end_poll(&mut self, has_ended: bool) {
        let depth = self.depth;
        if has_ended {
            step::tell(|| Note::Discard { depth });
            self.leave();
        } else {
            step::tell(|| Note::KeepState { depth, key: self.key });
        }
    }

    #[inline]
    fn leave(&mut self) {
        if self.key.is_some() {
            step::tell(|| Note::LeaveState { key: self.key.take() });
        }
    }
}

impl Drop for Stay {
    #[inline]
    fn drop(&mut self) {
        self.leave();
    }
}
