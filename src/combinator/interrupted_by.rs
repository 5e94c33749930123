//! The push-down.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use super::children::{Children, Pair, Slot};
use super::freezable::Freezable;
use super::round::Round;
use crate::opaque::opaque_debug;
use crate::step;
use crate::step::journal::{Kind, Unstored};
use crate::step::probe::ForkKind;

pin_project! {
    /// The future of [`interrupted_by`](crate::BehaviorExt::interrupted_by).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
    /// async fn stunnable<F: Future>(cx: Cx<char>, body: F) -> F::Output {
    ///     let future: InterruptedBy<F, _, _, _, _, _> =
    ///         body.interrupted_by(|| cx.event('!'), |()| cx.frame());
    ///     future.await
    /// }
    /// ```
    #[must_use = "this does nothing unless it is awaited"]
    pub struct InterruptedBy<F, O, MT, T, MH, H> {
        // A body that ends as it freezes keeps its value until the handler has run.
        #[pin]
        children: Children<Pair<Freezable<Slot<F, O>>, Round<Phase<T, H>>>>,
        make_trigger: MT,
        make_handler: MH,
    }
}

opaque_debug!(InterruptedBy<F, O, MT, T, MH, H>);

pin_project! {
    /// A round is one trigger and its handler.
    #[project = PhaseProjection]
    enum Phase<T, H> {
        Watching { #[pin] trigger: T },
        Handling { #[pin] handler: H },
    }
}

impl<F: Future<Output = O>, O, MT, T, MH, H> InterruptedBy<F, O, MT, T, MH, H> {
    #[inline]
    #[track_caller]
    pub(super) fn new(body: F, make_trigger: MT, make_handler: MH) -> Self {
        let children = Pair { head: Freezable::new(Slot::new(body)), tail: Round::new() };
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
            let (mut body, round) = children.split();
            let (mut phase, lap) = round.split();
            body.as_mut().begin_poll(Kind::InterruptedBy, site);
            lap.begin(&site);
            let freeze = |body: Pin<&mut Freezable<_>>, context: &mut Context<'_>| {
                fork.branch(BODY_OR_HANDLER);
                let _ = body.hold(context);
            };
            if let Some(Phase::Handling { .. }) = *phase {
                freeze(body.as_mut(), context);
            }
            loop {
                match phase.as_mut().as_pin_mut().map(Phase::project) {
                    None => {
                        if !lap.inside(|| lap.begin_round::<(), Unstored>(&mut ())) {
                            break;
                        }
                        step::spend(&site);
                        let trigger = lap.inside(|| (this.make_trigger)().into_future());
                        phase.set(Some(Phase::Watching { trigger }));
                    }
                    Some(PhaseProjection::Watching { trigger }) => {
                        fork.branch(TRIGGER);
                        let Poll::Ready(cause) = lap.inside(|| trigger.poll(context)) else {
                            break;
                        };
                        lap.inside(|| phase.set(None));
                        fork.clear_branches();
                        freeze(body.as_mut(), context);
                        let handler = lap.inside(|| (this.make_handler)(cause).into_future());
                        phase.set(Some(Phase::Handling { handler }));
                    }
                    Some(PhaseProjection::Handling { handler }) => {
                        fork.branch(BODY_OR_HANDLER);
                        ready!(lap.inside(|| handler.poll(context).map(drop)));
                        lap.inside(|| phase.set(None));
                        fork.clear_branches();
                        if body.as_mut().body().has_ended() {
                            return Poll::Ready(body.body().take_value());
                        }
                    }
                }
            }
            fork.branch(BODY_OR_HANDLER);
            ready!(body.as_mut().run(context));
            Poll::Ready(body.body().take_value())
        })
    }
}
