//! The wait for a condition on the world.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::cx::Cx;
use crate::node::{Leaf, Look};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Asks, Kind};
use crate::step;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Ends as soon as `holds` is true, which may be at once.
    ///
    /// It looks when it begins, at the start of each host call, and when its own behavior has
    /// written to the world and comes to rest. So the code that makes it true runs on to its next
    /// wait, and a value that is undone before then is not seen. It may look more often, so keep
    /// `holds` free of effects.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut death = Behavior::<(), i32>::new(|cx| cx.until(|health| *health <= 0));
    /// assert_eq!(death.start(&mut 3), Status::Running);
    /// assert_eq!(death.start(&mut 0), Status::Done(()));
    /// ```
    #[doc(alias("WaitUntil", "wait_until"))]
    #[inline]
    #[track_caller]
    pub fn until<F: Fn(&W) -> bool>(self, holds: F) -> Until<E, W, F> {
        Until { scope: self.scope, leaf: Leaf::new(Look::NEW), holds }
    }
}

/// The future of [`Cx::until`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Until<E: ?Sized, W: ?Sized, F> {
    scope: Scope<E, W>,
    leaf: Leaf<Look>,
    holds: F,
}

opaque_debug!(Until<E: ?Sized, W: ?Sized, F>);

impl<E: ?Sized, W: ?Sized, F> Unpin for Until<E, W, F> {}

impl<E: ?Sized, W: ?Sized, F: Fn(&W) -> bool> Future for Until<E, W, F> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { scope, leaf, holds } = self.get_mut();
        leaf.poll::<F, _>(
            Kind::Until,
            context,
            #[inline(always)]
            move |look, site| {
                if look.ends(*scope, site, &*holds) {
                    step::spend(site);
                    return Break(());
                }
                Continue(Asks::NOTHING)
            },
        )
    }
}
