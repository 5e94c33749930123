//! Waits for frames: the one that ends each tick.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::endless::{Endless, Never};
use crate::node::{Frames, Leaf};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind};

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
        Frame { scope: self.scope, leaf: Leaf::new(Frames::NEW) }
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
#[must_use = "this does nothing unless it is awaited"]
pub struct Frame<E: ?Sized, W: ?Sized> {
    scope: Scope<E, W>,
    leaf: Leaf<Frames>,
}

opaque_debug!(Frame<E: ?Sized, W: ?Sized>);

impl<E: ?Sized, W: ?Sized> Future for Frame<E, W> {
    type Output = Duration;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Duration> {
        let Self { scope, leaf } = self.get_mut();
        leaf.poll::<(), _>(
            Kind::Frame,
            context,
            #[inline(always)]
            move |frames, site| {
                scope.check(site);
                frames.take(site).map_or(Continue(Asks::FRAMES), Break)
            },
        )
    }
}

/// The future inside [`Cx::each_frame`].
#[must_use = "this does nothing unless it is awaited"]
pub struct EachFrame<E: ?Sized, W: ?Sized, F> {
    frame: Frame<E, W>,
    update: F,
}

opaque_debug!(EachFrame<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for EachFrame<E, W, F> {}

impl<E: ?Sized, W: ?Sized, F: Fn(Duration, &mut W)> Future for EachFrame<E, W, F> {
    type Output = Never;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        let Self { frame: Frame { scope, leaf }, update } = self.get_mut();
        leaf.poll::<F, _>(
            Kind::EachFrame,
            context,
            #[inline(always)]
            move |frames, site| {
                scope.check(site);
                if let Some(elapsed) = frames.take(site) {
                    scope.apply(site, |world| update(elapsed, world));
                }
                Continue(Asks::FRAMES)
            },
        )
    }
}
