//! The wait that nothing ends.

use std::ops::ControlFlow::Continue;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::endless::{Endless, Never};
use crate::node::Leaf;
use crate::opaque::opaque_debug;
use crate::state::{Asks, Kind};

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
    Endless(Pending { leaf: Leaf::new(()) })
}

/// The future inside [`never()`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Pending {
    leaf: Leaf<()>,
}

opaque_debug!(Pending);

impl Future for Pending {
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        self.get_mut()
            .leaf
            .poll::<(), _>(Kind::Never, context, move |(), _| Continue(Asks::NOTHING))
    }
}
