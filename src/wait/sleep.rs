//! The wait for a deadline.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Ticket};
use crate::step::probe::{Leaf, WaitKind};
use crate::step::{self, Nanos, Scope, Site, Wants};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Ends exactly `duration` after it began, however the host cuts time into ticks.
    ///
    /// What follows runs with the clock at the deadline, so repeated sleeps do not drift. A sleep
    /// of zero ends at once. One that would end past the clock's range of 584 years never does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut fuse = Behavior::<()>::new(|cx| cx.sleep(Duration::from_millis(100)));
    /// assert_eq!(fuse.tick(Duration::from_millis(99), &mut ()), Status::Running);
    /// assert_eq!(fuse.tick(Duration::from_millis(1), &mut ()), Status::Done(()));
    /// ```
    #[doc(alias("delay", "WaitSeconds"))]
    #[inline]
    #[track_caller]
    pub fn sleep(self, duration: Duration) -> Sleep<E, W> {
        let time = step::nanos(duration);
        Sleep {
            scope: self.scope,
            site: Location::caller(),
            ticket: Ticket::NEW,
            time,
            has_begun: false,
        }
    }
}

/// The future of [`Cx::sleep`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
/// fn beat(cx: Cx<()>) -> Sleep<(), ()> {
///     cx.sleep(Duration::from_millis(500))
/// }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct Sleep<E: ?Sized, W: ?Sized> {
    pub(super) scope: Scope<E, W>,
    pub(super) site: Site,
    #[cfg_attr(not(feature = "save"), allow(dead_code))]
    pub(super) ticket: Ticket,
    /// The duration until the sleep begins, and the deadline from then on.
    pub(super) time: Nanos,
    pub(super) has_begun: bool,
}

opaque_debug!(Sleep<E: ?Sized, W: ?Sized>);

impl<E: ?Sized, W: ?Sized> Future for Sleep<E, W> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        journal::poll_wait(self.get_mut(), context)
    }
}

impl<E: ?Sized, W: ?Sized> journal::Wait for Sleep<E, W> {
    type Output = ();

    #[inline]
    fn advance(&mut self, context: &Context<'_>) -> Poll<()> {
        self.scope.check_wait(&self.site);
        let now = step::now();
        if !self.has_begun {
            if self.time == 0 {
                step::spend(&self.site);
            }
            (self.time, self.has_begun) = (now.saturating_add(self.time), true);
        }
        if now >= self.time && step::may_end() {
            return Poll::Ready(());
        }
        step::pend(context, Wants::NONE, self.time, || Leaf::new(WaitKind::Sleep, self.site))
    }
}
