//! A body that can be skipped without losing its effects.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::pair::Pair;
use crate::cx::Cx;
use crate::dropped::will_drop;
use crate::node::{ClockState, Clocked, Forked};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{ForkKind, Kind, NEVER, Nanos, advance};
use crate::step;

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
        will_drop::<S::Output>();
        let children = Pair { head: Some(skip.into_future()), tail: body.into_future() };
        FastForwardOn {
            children: Forked::new(children),
            scope: self.scope,
            clock: Clocked::new(Ahead(0)),
        }
    }
}

pin_project! {
    /// The future of [`Cx::fast_forward_on`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct FastForwardOn<E: ?Sized, W: ?Sized, S, F> {
        #[pin]
        children: Forked<Pair<Option<S>, F>>,
        scope: Scope<E, W>,
        clock: Clocked<Ahead>,
    }
}

opaque_debug!(FastForwardOn<E: ?Sized, W: ?Sized, S, F>);

/// How much time has been skipped.
struct Ahead(Nanos);

impl ClockState for Ahead {
    type Words = [u64; 1];

    fn to_words(&self) -> [u64; 1] {
        [self.0]
    }

    fn from_words([ahead]: [u64; 1]) -> Self {
        Self(ahead)
    }

    fn has_drifted(&self) -> bool {
        self.0 > 0
    }
}

impl<E: ?Sized, W: ?Sized, S: Future, F: Future> Future for FastForwardOn<E, W, S, F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let site = this.children.site();
        this.scope.check(&site);
        this.clock.begin_poll(Kind::FastForwardOn, site);
        this.children.poll(ForkKind::FastForwardOn, |children, fork| {
            let (mut skip, mut body) = children.split();
            fork.poll_optional(1, skip.as_mut(), context);
            if skip.is_some() {
                return fork.poll(0, body, context);
            }
            fork.branch(0, context, |context| {
                this.clock.poll(body.as_mut(), site, context, |Ahead(ahead), body| {
                    let mut time = advance(step::now(), *ahead);
                    if !step::may_end() {
                        return body.poll_at(time).0;
                    }
                    let (result, _) = body.catch_up(&mut time, NEVER);
                    *ahead = time.saturating_sub(step::now());
                    result
                })
            })
        })
    }
}
