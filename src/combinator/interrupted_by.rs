//! The push-down.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use super::children::{Children, Pair, Slot};
use super::freezable::Freezable;
use crate::opaque::opaque_debug;
use crate::step;
use crate::step::probe::ForkKind;

pin_project! {
    /// The future of [`interrupted_by`](crate::BehaviorExt::interrupted_by).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct InterruptedBy<F, O, MT, T, MH, H> {
        // A body that ends as it freezes keeps its value until the handler has run.
        #[pin]
        children: Children<Pair<Freezable<Slot<F, O>>, Phase<T, H>>>,
        make_trigger: MT,
        make_handler: MH,
    }
}

opaque_debug!(InterruptedBy<F, O, MT, T, MH, H>);

pin_project! {
    #[project = PhaseProjection]
    enum Phase<T, H> {
        Between,
        Watching { #[pin] trigger: T },
        Handling { #[pin] handler: H },
    }
}

impl<F: Future<Output = O>, O, MT, T, MH, H> InterruptedBy<F, O, MT, T, MH, H> {
    #[inline]
    #[track_caller]
    pub(super) fn new(body: F, make_trigger: MT, make_handler: MH) -> Self {
        let children = Pair { head: Freezable::new(Slot::new(body)), tail: Phase::Between };
        Self { children: Children::new(children), make_trigger, make_handler }
    }
}

impl<F, O, MT, T, MH, H> Future for InterruptedBy<F, O, MT, T::IntoFuture, MH, H::IntoFuture>
where
    F: Future<Output = O>,
    MT: Fn() -> T,
    T: IntoFuture,
    MH: Fn(T::Output) -> H,
    H: IntoFuture,
{
    type Output = O;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<O> {
        // The handler takes the body's place, so a timeline shows both in one lane.
        const BODY_OR_HANDLER: usize = 0;
        const TRIGGER: usize = 1;

        let this = self.project();
        let site = this.children.site();
        this.children.poll(ForkKind::InterruptedBy, |children, fork| {
            let (mut body, mut phase) = children.split();
            let mut cause = None;
            loop {
                if cause.is_some() || matches!(*phase, Phase::Handling { .. }) {
                    fork.branch(BODY_OR_HANDLER);
                    let _ = body.as_mut().hold(context);
                }
                if let Some(cause) = cause.take() {
                    phase
                        .set(Phase::Handling { handler: (this.make_handler)(cause).into_future() });
                }
                match phase.as_mut().project() {
                    PhaseProjection::Between => {
                        step::spend(site);
                        phase.set(Phase::Watching { trigger: (this.make_trigger)().into_future() });
                        continue;
                    }
                    PhaseProjection::Watching { trigger } => {
                        fork.branch(TRIGGER);
                        let Poll::Ready(value) = trigger.poll(context) else { break };
                        cause = Some(value);
                    }
                    PhaseProjection::Handling { handler } => {
                        fork.branch(BODY_OR_HANDLER);
                        ready!(handler.poll(context));
                    }
                }
                phase.set(Phase::Between);
                fork.clear_branches();
                if cause.is_none() && body.as_mut().body().has_ended() {
                    return Poll::Ready(body.body().take_value());
                }
            }
            fork.branch(BODY_OR_HANDLER);
            ready!(body.as_mut().run(context));
            Poll::Ready(body.body().take_value())
        })
    }
}
