//! Hosting a behavior from a stream, on any executor.

use std::borrow::Borrow;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Poll, ready};
use std::time::Duration;

use futures_core::Stream;

use super::driver::Driver;
use crate::host::Status;
use crate::step::Task;

/// One item of the stream that [`Behavior::run`](crate::Behavior::run) reads.
///
/// # Examples
///
/// ```
/// # use {behaviors::Input, std::time::Duration};
/// let script = [Input::Event("jump"), Input::Tick(Duration::from_millis(16))];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input<E> {
    /// Feeds this event.
    Event(E),
    /// Lets this much time pass.
    Tick(Duration),
}

/// A stream that is always ready must not starve the executor's other tasks.
const ITEMS_BEFORE_YIELDING: usize = 128;

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>> Driver<E, W, K> {
    pub(super) async fn run<B: Borrow<E>>(
        &mut self,
        inputs: impl Stream<Item = Input<B>>,
        world: &mut W,
    ) -> Status<K::Output> {
        let mut inputs = pin!(inputs);
        poll_fn(|context| {
            self.head.forward_wakes(context.waker().clone());
            let mut status = self.start(world);
            for _ in 0..ITEMS_BEFORE_YIELDING {
                if !status.is_running() {
                    break;
                }
                status = match ready!(inputs.as_mut().poll_next(context)) {
                    Some(Input::Event(event)) => self.feed(event.borrow(), world),
                    Some(Input::Tick(elapsed)) => self.tick(elapsed, world),
                    None => return Poll::Ready(self.start(world)),
                };
            }
            if status.is_running() {
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            Poll::Ready(status)
        })
        .await
    }
}
