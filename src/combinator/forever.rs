//! The endless loop.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::dropped::will_drop;
use crate::endless::{Endless, Never};
use crate::node::Rounds;
use crate::opaque::opaque_debug;
use crate::state::Unstored;

/// Runs `round` again and again, dropping each output, and never ends.
///
/// A new round begins in the step that ended the last, and does not see that step's event.
///
/// A round keeps nothing and cannot leave: `return` and `?` end only that round, and an `async move`
/// block changes its own copy of what it captured. To carry a value or to stop, use `loop` or
/// [`repeat`](crate::repeat).
///
/// # Examples
///
/// ```
/// # use {behaviors::prelude::*, std::time::Duration};
/// let mut metronome = Behavior::<(), u32, _>::new(|cx| {
///     forever(move || async move {
///         cx.sleep(Duration::from_millis(100)).await;
///         cx.with(|beats| *beats += 1);
///     })
/// });
/// let mut beats = 0;
/// metronome.tick(Duration::from_secs(1), &mut beats);
/// assert_eq!(beats, 10);
/// ```
///
/// # Panics
///
/// If a million rounds in a row end without waiting.
#[doc(alias = "loop")]
#[inline]
#[track_caller]
pub fn forever<M: Fn() -> F, F: IntoFuture>(round: M) -> Endless<Forever<M, F::IntoFuture>> {
    will_drop::<F::Output>();
    Endless(Forever { rounds: Rounds::new(), make: round })
}

pin_project! {
    /// The future inside [`forever`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Forever<M, F> {
        #[pin]
        rounds: Rounds<F>,
        make: M,
    }
}

opaque_debug!(Forever<M, F>);

impl<M: Fn() -> F, F: IntoFuture> Future for Forever<M, F::IntoFuture> {
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        let this = self.project();
        let make = |()| (this.make)().into_future();
        this.rounds.poll::<Unstored, _, _>(context, (&mut Some(()), true), make, |_| {
            ControlFlow::Continue(())
        })
    }
}
