//! The wait that nothing ends.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::endless::{Endless, Never};
use crate::opaque::opaque_debug;
use crate::step::journal::{self, Ticket};
use crate::step::probe::{Leaf, WaitKind};
use crate::step::{self, NEVER, Site, Wants};

/// Does nothing, and never ends: the body of a state that only something outside it can end.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut lamp = Behavior::<char, bool, _>::new(|cx| {
///     cx.during(|lit| *lit = true, |lit| *lit = false, never()).unless(cx.event('x'))
/// });
/// let mut lit = false;
/// lamp.start(&mut lit);
/// assert!(lit);
/// lamp.feed(&'x', &mut lit);
/// assert!(!lit);
/// ```
#[doc(alias = "pending")]
#[inline]
#[track_caller]
pub fn never() -> Endless<Pending> {
    Endless(Pending { site: Location::caller(), ticket: Ticket::NEW })
}

/// The future inside [`never()`].
///
/// # Examples
///
/// ```
/// # use {behaviors::{future::*, prelude::*}, std::time::Duration};
/// fn idle() -> Endless<Pending> {
///     never()
/// }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct Pending {
    pub(super) site: Site,
    #[cfg_attr(not(feature = "save"), allow(dead_code))]
    pub(super) ticket: Ticket,
}

opaque_debug!(Pending);

impl Future for Pending {
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        journal::poll_wait(self.get_mut(), context)
    }
}

impl journal::Wait for Pending {
    type Output = Never;

    #[inline]
    fn advance(&mut self, context: &Context<'_>) -> Poll<Never> {
        step::pend(context, Wants::NONE, NEVER, || Leaf::new(WaitKind::Never, self.site))
    }
}
