//! Progress from 0 to 1 over a fixed time.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::node::{Leaf, Span};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind};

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
        Tween { scope: self.scope, leaf: Leaf::new(Span::new(duration)), apply }
    }
}

/// The future of [`Cx::tween`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Tween<E: ?Sized, W: ?Sized, F> {
    scope: Scope<E, W>,
    leaf: Leaf<Span>,
    apply: F,
}

opaque_debug!(Tween<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for Tween<E, W, F> {}

impl<E: ?Sized, W: ?Sized, F: Fn(&mut W, f32)> Future for Tween<E, W, F> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { scope, leaf, apply } = self.get_mut();
        let waker = context.waker();
        leaf.poll::<F, _>(
            Kind::Tween,
            context,
            #[inline(always)]
            move |span, site| {
                scope.check(site);
                if span.begins(site, waker) {
                    scope.apply(site, |world| apply(world, 0.0));
                }
                if span.ends(site) {
                    scope.apply(site, |world| apply(world, 1.0));
                    return Break(());
                }
                if let Some(progress) = span.take_frame(site) {
                    let progress = (progress as f32).min(1f32.next_down());
                    scope.apply(site, |world| apply(world, progress));
                }
                Continue(Asks::FRAMES.and(Asks::deadline(span.deadline())))
            },
        )
    }
}
