//! Waits for frames: the one that ends each tick.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::endless::{Endless, Never};
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Ticket};
use crate::step::probe::{Leaf, WaitKind};
use crate::step::{self, NEVER, Nanos, Scope, Site, Stamp, Wants};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Ends at the end of the next tick, with the time since this wait began.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let ms = Duration::from_millis;
    /// let mut rest = Behavior::<(), (), _>::new(move |cx| async move {
    ///     cx.sleep(ms(10)).await;
    ///     cx.frame().await
    /// });
    /// assert_eq!(rest.tick(ms(16), &mut ()), Status::Done(ms(6)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn frame(self) -> Frame<E, W> {
        Frame {
            scope: self.scope,
            site: Location::caller(),
            ticket: Ticket::NEW,
            stamp: Stamp::NOT_BEGUN,
            since: 0,
        }
    }

    /// Calls `update` at the end of every tick with the time since its last call, and never ends.
    ///
    /// If it is cancelled in the middle of a tick, it misses that part of the tick. For movement
    /// over a fixed time, use [`tween`](Self::tween).
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut walk = Behavior::<(), f32, _>::new(|cx| {
    ///     cx.each_frame(|dt, x| *x += 10.0 * dt.as_secs_f32())
    /// });
    /// let mut x = 0.0;
    /// walk.tick(Duration::from_millis(500), &mut x);
    /// assert_eq!(x, 5.0);
    /// ```
    #[inline]
    #[track_caller]
    pub fn each_frame<F: Fn(Duration, &mut W)>(self, update: F) -> Endless<EachFrame<E, W, F>> {
        Endless(EachFrame { frame: self.frame(), update })
    }
}

/// The future of [`Cx::frame`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
/// fn next_frame(cx: Cx<()>) -> Frame<(), ()> {
///     cx.frame()
/// }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct Frame<E: ?Sized, W: ?Sized> {
    pub(super) scope: Scope<E, W>,
    pub(super) site: Site,
    #[cfg_attr(not(feature = "save"), allow(dead_code))]
    pub(super) ticket: Ticket,
    pub(super) stamp: Stamp,
    pub(super) since: Nanos,
}

opaque_debug!(Frame<E: ?Sized, W: ?Sized>);

impl<E: ?Sized, W: ?Sized> Frame<E, W> {
    /// The time since the wait began or last took a frame, if this step brings a new one.
    #[inline(always)]
    fn take(&mut self) -> Option<Duration> {
        self.scope.check_wait(&self.site);
        let now = step::now();
        if !self.stamp.has_begun() {
            self.since = now;
        }
        self.stamp.renew_on_frame().then(|| {
            let since = std::mem::replace(&mut self.since, now);
            Duration::from_nanos(now.saturating_sub(since))
        })
    }
}

impl<E: ?Sized, W: ?Sized> Future for Frame<E, W> {
    type Output = Duration;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Duration> {
        journal::poll_wait(self.get_mut(), context)
    }
}

impl<E: ?Sized, W: ?Sized> journal::Wait for Frame<E, W> {
    type Output = Duration;

    #[inline]
    fn advance(&mut self, context: &Context<'_>) -> Poll<Duration> {
        match self.take() {
            Some(elapsed) => Poll::Ready(elapsed),
            None => {
                step::pend(context, Wants::FRAMES, NEVER, || Leaf::new(WaitKind::Frame, self.site))
            }
        }
    }
}

/// The future inside [`Cx::each_frame`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
/// fn count(cx: Cx<(), u8>) -> Endless<EachFrame<(), u8, impl Fn(Duration, &mut u8)>> {
///     cx.each_frame(|_, frames| *frames += 1)
/// }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct EachFrame<E: ?Sized, W: ?Sized, F> {
    pub(super) frame: Frame<E, W>,
    update: F,
}

opaque_debug!(EachFrame<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for EachFrame<E, W, F> {}

impl<E: ?Sized, W: ?Sized, F: Fn(Duration, &mut W)> Future for EachFrame<E, W, F> {
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        journal::poll_wait(self.get_mut(), context)
    }
}

impl<E: ?Sized, W: ?Sized, F: Fn(Duration, &mut W)> journal::Wait for EachFrame<E, W, F> {
    type Output = Never;

    #[inline]
    fn advance(&mut self, context: &Context<'_>) -> Poll<Never> {
        let Self { frame, update } = self;
        if let Some(elapsed) = frame.take() {
            frame.scope.write(frame.site, |world| update(elapsed, world));
        }
        let describe = || Leaf::calling::<F>(WaitKind::EachFrame, frame.site);
        step::pend(context, Wants::FRAMES, NEVER, describe)
    }
}
