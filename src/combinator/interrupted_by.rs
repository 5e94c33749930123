//! The push-down.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;

use super::pair::Pair;
use crate::node::{Fork, Forked, MaybeDone, Pausable, Round};
use crate::opaque::opaque_debug;
use crate::state::{ForkKind, Kind, Site};

pin_project! {
    /// The future of [`interrupted_by`](crate::BehaviorExt::interrupted_by).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct InterruptedBy<F, O, MT, T, MH, H> {
        // A body that ends as it freezes keeps its value until the handler has run.
        #[pin]
        children: Forked<Pair<Pausable<MaybeDone<F, O>>, Round<Phase<T, H>>>>,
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
        let children = Pair { head: Pausable::new(MaybeDone::new(body)), tail: Round::new() };
        Self { children: Forked::new(children), make_trigger, make_handler }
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
        let this = self.project();
        let site = this.children.site();
        let watch = || Phase::Watching { trigger: (this.make_trigger)().into_future() };
        let handle = |cause| Phase::Handling { handler: (this.make_handler)(cause).into_future() };
        this.children.poll(ForkKind::InterruptedBy, |children, fork| {
            let (mut body, mut round) = children.split();
            body.as_mut().begin_poll(Kind::InterruptedBy, site);
            round.as_mut().begin_poll(&site);
            loop {
                if let Some(Phase::Watching { .. }) = round.current() {
                    let polled =
                        round.as_mut().poll(context, |phase, context| match phase.project() {
                            PhaseProjection::Watching { trigger } => {
                                fork.poll(TRIGGER, trigger, context)
                            }
                            PhaseProjection::Handling { .. } => Poll::Pending,
                        });
                    let Poll::Ready(cause) = polled else { break };
                    interrupt(body.as_mut(), round.as_mut(), fork, site, context, || handle(cause));
                }
                ready!(poll_handler(body.as_mut(), round.as_mut(), fork, site, context));
                if body.as_mut().body().is_done() {
                    return Poll::Ready(body.body().take_value());
                }
                if !round.as_mut().begin(&site, watch) {
                    break;
                }
            }
            ready!(
                fork.branch(BODY_OR_HANDLER, context, |context| body.as_mut().run(site, context))
            );
            Poll::Ready(body.body().take_value())
        })
    }
}

// The handler takes the body's place, so a timeline shows both in one lane.
const BODY_OR_HANDLER: usize = 0;
const TRIGGER: usize = 1;

/// Freezes the body before the handler is made, which may use the world.
#[inline(never)]
fn interrupt<F: Future, T, H>(
    mut body: Pin<&mut Pausable<F>>,
    mut round: Pin<&mut Round<Phase<T, H>>>,
    fork: Fork,
    site: Site,
    context: &mut Context<'_>,
    handle: impl FnOnce() -> Phase<T, H>,
) {
    round.as_mut().end();
    _ = fork.branch(BODY_OR_HANDLER, context, |context| body.as_mut().hold(site, context));
    round.go_on_with(handle);
    fork.clear_branches();
}

/// Ready once no handler runs.
#[inline(never)]
fn poll_handler<F: Future, T, H: Future>(
    mut body: Pin<&mut Pausable<F>>,
    mut round: Pin<&mut Round<Phase<T, H>>>,
    fork: Fork,
    site: Site,
    context: &mut Context<'_>,
) -> Poll<()> {
    if round.current().is_some() {
        _ = fork.branch(BODY_OR_HANDLER, context, |context| body.as_mut().hold(site, context));
        ready!(round.as_mut().poll(context, |phase, context| match phase.project() {
            PhaseProjection::Handling { handler } =>
                fork.poll(BODY_OR_HANDLER, handler, context).map(drop),
            PhaseProjection::Watching { .. } => Poll::Ready(()),
        }));
        round.end();
        fork.clear_branches();
    }
    Poll::Ready(())
}
