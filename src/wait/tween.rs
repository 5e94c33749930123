//! Progress from 0 to 1 over a fixed time.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Ticket};
use crate::step::probe::{Leaf, WaitKind};
use crate::step::{self, Nanos, Scope, Site, Stamp, Wants};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Calls `apply` with 0 as it begins, with its progress on each frame, and with exactly 1 at
    /// its deadline, where it ends.
    ///
    /// Progress is linear: apply any easing inside `apply`. No call before the last is given 1.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut fade = Behavior::<(), Vec<f32>>::new(|cx| {
    ///     cx.tween(Duration::from_secs(4), |seen, t| seen.push(t))
    /// });
    /// let mut seen = Vec::new();
    /// fade.tick(Duration::from_secs(1), &mut seen);
    /// fade.tick(Duration::from_secs(9), &mut seen);
    /// assert_eq!(seen, [0.0, 0.25, 1.0]);
    /// ```
    ///
    /// # Cancellation
    ///
    /// A cancelled tween makes no further call, so the world stays as its last frame left it.
    #[doc(alias("lerp", "animate"))]
    #[inline]
    #[track_caller]
    pub fn tween<F: Fn(&mut W, f32)>(self, duration: Duration, apply: F) -> Tween<E, W, F> {
        let (site, length) = (Location::caller(), step::nanos(duration));
        Tween {
            scope: self.scope,
            site,
            ticket: Ticket::NEW,
            stamp: Stamp::NOT_BEGUN,
            start: 0,
            length,
            apply,
        }
    }
}

/// The future of [`Cx::tween`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
/// fn fade(cx: Cx<(), f32>) -> Tween<(), f32, impl Fn(&mut f32, f32)> {
///     cx.tween(Duration::from_secs(1), |alpha, t| *alpha = t)
/// }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct Tween<E: ?Sized, W: ?Sized, F> {
    pub(super) scope: Scope<E, W>,
    pub(super) site: Site,
    #[cfg_attr(not(feature = "save"), allow(dead_code))]
    pub(super) ticket: Ticket,
    pub(super) stamp: Stamp,
    pub(super) start: Nanos,
    pub(super) length: Nanos,
    apply: F,
}

opaque_debug!(Tween<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for Tween<E, W, F> {}

impl<E: ?Sized, W: ?Sized, F: Fn(&mut W, f32)> Tween<E, W, F> {
    #[inline]
    fn show(&self, progress: f32) {
        self.scope.write(self.site, |world| (self.apply)(world, progress));
    }
}

impl<E: ?Sized, W: ?Sized, F: Fn(&mut W, f32)> Future for Tween<E, W, F> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        journal::poll_wait(self.get_mut(), context)
    }
}

impl<E: ?Sized, W: ?Sized, F: Fn(&mut W, f32)> journal::Wait for Tween<E, W, F> {
    type Output = ();

    #[inline]
    fn advance(&mut self, context: &Context<'_>) -> Poll<()> {
        self.scope.check_wait(&self.site);
        let now = step::now();
        if !self.stamp.has_begun() {
            if self.length == 0 {
                step::spend(&self.site);
            }
            self.start = now;
            self.show(0.0);
        }
        let deadline = self.start.saturating_add(self.length);
        if now >= deadline && step::may_end() {
            self.show(1.0);
            return Poll::Ready(());
        }
        if self.stamp.renew_on_frame() {
            let progress = now.saturating_sub(self.start) as f64 / self.length as f64;
            self.show((progress as f32).min(1f32.next_down()));
        }
        let describe = || Leaf::calling::<F>(WaitKind::Tween, self.site);
        step::pend(context, Wants::FRAMES, deadline, describe)
    }
}
