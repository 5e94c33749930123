//! The wait for a deadline.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::node::{Leaf, Timer};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind};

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
    ///
    /// # Panics
    ///
    /// If it is polled by `&mut` on a clock that was frozen, scaled or fast-forwarded, and then
    /// outside that clock, where it would have another length.
    #[doc(alias("delay", "WaitSeconds"))]
    #[inline]
    #[track_caller]
    pub fn sleep(self, duration: Duration) -> Sleep<E, W> {
        Sleep { scope: self.scope, leaf: Leaf::new(Timer::new(duration)) }
    }
}

/// The future of [`Cx::sleep`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Sleep<E: ?Sized, W: ?Sized> {
    scope: Scope<E, W>,
    pub(crate) leaf: Leaf<Timer>,
}

opaque_debug!(Sleep<E: ?Sized, W: ?Sized>);

impl<E: ?Sized, W: ?Sized> Future for Sleep<E, W> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { scope, leaf } = self.get_mut();
        let waker = context.waker();
        leaf.poll::<(), _>(
            Kind::Sleep,
            context,
            #[inline(always)]
            move |timer, site| {
                scope.check(site);
                timer
                    .pending(site, waker)
                    .map_or(Break(()), |deadline| Continue(Asks::deadline(deadline)))
            },
        )
    }
}
