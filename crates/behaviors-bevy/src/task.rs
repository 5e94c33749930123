//! The future that the stage runs for a behavior on an entity.
//!
//! A crowd's time goes into fetching these from memory. An `async fn` would store its arguments again.

use std::pin::Pin;
use std::task::{Context, Poll};

use bevy_ecs::prelude::*;
use pin_project_lite::pin_project;

use crate::actor::Actor;
use crate::cx::Cx;
use crate::freeze::{Body, frozen_while_disabled};
use crate::options::Options;
use crate::output::handle_output;
use crate::stage::BehaviorStage;

/// Call this in the behavior's first step.
pub(crate) fn run_on_entity<F>(
    me: Actor,
    make: impl FnOnce(Actor) -> F + Send + 'static,
) -> impl Future<Output = ()>
where
    F: IntoFuture<IntoFuture: Send + 'static> + 'static,
{
    let attachment = move |world: &World| {
        world.get_resource::<BehaviorStage>()?.attachments.find(me.entity, me.id())
    };
    let remove_component = me.defer(move |world| {
        if let Some(attachment) = attachment(world)
            && let Ok(mut entity) = world.get_entity_mut(me.entity)
        {
            entity.remove_by_id(attachment.component);
        }
    });
    // The stage starts a behavior even if its cancellation is queued right behind.
    let run = if me.get(attachment).is_none() {
        Run::Boxed { body: Box::pin(async {}) }
    } else if me.read_resource(|options: &Options| options.freezes_disabled) {
        let body = async move { handle_output::<F>(me.cx, make(me).await) };
        Run::Boxed { body: frozen_while_disabled(me, Box::pin(body)) }
    } else {
        Run::Plain { body: make(me).into_future() }
    };
    Task { run, cx: me.cx, _exit: remove_component }
}

pin_project! {
    // Fields drop in order, which exits the body first.
    #[repr(C)]
    struct Task<F, X> {
        #[pin]
        run: Run<F>,
        cx: Cx,
        _exit: X,
    }
}

pin_project! {
    #[project = RunProjection]
    enum Run<F> {
        Plain { #[pin] body: F },
        Boxed { body: Body },
    }
}

impl<F: Future<Output: 'static>, X> Future for Task<F, X> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let this = self.project();
        match this.run.project() {
            RunProjection::Plain { body } => {
                body.poll(context).map(|output| handle_output::<F>(*this.cx, output))
            }
            RunProjection::Boxed { body } => body.as_mut().poll(context),
        }
    }
}
