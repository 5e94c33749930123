//! A body that can be skipped without losing its effects.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::catch_up::catch_up;
use super::children::{Children, Pair, poll_optional};
use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Kind, Ticket};
use crate::step::probe::ForkKind;
use crate::step::{self, NEVER, Nanos, Scope, View};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`. Once `skip` has ended, the body's deadlines are visited at once and in order,
    /// so a skipped cutscene leaves the same world as a watched one.
    ///
    /// Only time is skipped. The body still waits for events, conditions and frames, and goes on
    /// skipping after each. No frames are made up, so move things with [`tween`](Self::tween).
    /// A [`timeout`](Self::timeout) is time too, so keep a player's time limit outside.
    /// `skip` is polled first.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut scene = Behavior::<str, f32>::new(|cx| {
    ///     cx.fast_forward_on(cx.event("skip"), async move {
    ///         cx.sleep(Duration::from_secs(30)).await;
    ///         cx.tween(Duration::from_secs(5), |gate, t| *gate = t).await;
    ///     })
    /// });
    /// let mut gate = 0.0;
    /// assert_eq!(scene.feed("skip", &mut gate), Status::Done(()));
    /// assert_eq!(gate, 1.0);
    /// ```
    ///
    /// # Panics
    ///
    /// If the body never runs out of deadlines, as with a prompt that blinks until a key is pressed.
    /// Run such a loop beside this call, not inside it.
    #[doc(alias = "skip")]
    #[inline]
    #[track_caller]
    pub fn fast_forward_on<S: IntoFuture, F: IntoFuture>(
        self,
        skip: S,
        body: F,
    ) -> FastForwardOn<E, W, S::IntoFuture, F::IntoFuture> {
        let children = Pair { head: Some(skip.into_future()), tail: body.into_future() };
        FastForwardOn {
            children: Children::new(children),
            scope: self.scope,
            ahead: 0,
            ticket: Ticket::NEW,
        }
    }
}

pin_project! {
    /// The future of [`Cx::fast_forward_on`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
    /// fn skippable<F: Future>(cx: Cx<char>, scene: F) -> FastForwardOn<char, (), impl Future, F> {
    ///     cx.fast_forward_on(cx.event('s'), scene)
    /// }
    /// ```
    #[must_use = "this does nothing unless it is awaited"]
    pub struct FastForwardOn<E: ?Sized, W: ?Sized, S, F> {
        #[pin]
        children: Children<Pair<Option<S>, F>>,
        scope: Scope<E, W>,
        ahead: Nanos,
        ticket: Ticket,
    }
}

opaque_debug!(FastForwardOn<E: ?Sized, W: ?Sized, S, F>);

impl<E: ?Sized, W: ?Sized, S: Future, F: Future> Future for FastForwardOn<E, W, S, F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let site = this.children.site();
        this.scope.check(site);
        this.ticket.begin(Kind::FastForwardOn, site);
        this.children.poll(ForkKind::FastForwardOn, |children, fork| {
            let (mut skip, mut body) = children.split();
            poll_optional(skip.as_mut(), 1, fork, context);
            fork.branch(0);
            if skip.is_some() {
                return body.poll(context);
            }
            if journal::is_replaying() {
                [*this.ahead] = this.ticket.load();
                return journal::replay_passes(|| body.as_mut().poll(context));
            }
            let now = step::now();
            let mut clock = step::advance(now, *this.ahead);
            if !step::may_end() {
                return View::current().at(clock).show(|| body.poll(context)).0;
            }
            let result = journal::in_passes(|| catch_up(body, context, &mut clock, NEVER, site));
            *this.ahead = clock.saturating_sub(now);
            this.ticket.store(|| [*this.ahead]);
            result
        })
    }
}
