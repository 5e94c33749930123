//! Hosting a behavior from a stream, on any executor.

use std::borrow::Borrow;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_core::Stream;

use super::driver::Driver;
use crate::state::{Status, TaskFlags};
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

/// tokio wakes a future that it has refused within 61 turns of its tasks.
const QUIET_YIELDS: u32 = 64;
/// For a future that keeps waking itself, or is refused this often over one event.
const MAX_YIELDS: u32 = 10_000;

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>> Driver<E, W, K> {
    pub(super) async fn run<B: Borrow<E>>(
        &mut self,
        inputs: impl Stream<Item = Input<B>>,
        world: &mut W,
    ) -> Status<K::Output> {
        let mut inputs = pin!(inputs);
        let mut run = Run { driver: self, world, held: None, yields: 0, quiet_yields: 0 };
        poll_fn(|context| run.poll(inputs.as_mut(), context)).await
    }
}

/// An executor may make a ready future pend until its task has yielded, as tokio does. So while a
/// foreign future waits, each item is held until the behavior has had a turn of its own.
struct Run<'a, E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>, B: Borrow<E>> {
    driver: &'a mut Driver<E, W, K>,
    world: &'a mut W,
    held: Option<Input<B>>,
    /// Those made since the behavior last waited for events, and those since it was last woken.
    yields: u32,
    quiet_yields: u32,
}

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>, B: Borrow<E>> Run<'_, E, W, K, B> {
    fn poll(
        &mut self,
        mut inputs: Pin<&mut impl Stream<Item = Input<B>>>,
        context: &mut Context<'_>,
    ) -> Poll<Status<K::Output>> {
        self.driver.header.forward_wakes(context.waker().clone());
        if self.driver.header.is_woken() {
            self.quiet_yields = 0;
        } else if self.driver.header.may_be_woken() {
            self.driver.header.make_due();
        }
        let mut status = self.driver.start(self.world);
        for count in 0..ITEMS_BEFORE_YIELDING {
            if !status.is_running() {
                break;
            }
            if self.held.is_none() {
                self.held = ready!(inputs.as_mut().poll_next(context));
            }
            if self.needs_a_turn(count > 0) {
                break;
            }
            let Some(item) = self.held.take() else {
                return Poll::Ready(self.driver.start(self.world));
            };
            status = self.deliver(item);
        }
        if status.is_running() {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(status)
    }

    fn needs_a_turn(&mut self, has_had_input: bool) -> bool {
        let header = &self.driver.header;
        let is_deaf = !header.has(TaskFlags::EVENTS);
        if !is_deaf {
            (self.yields, self.quiet_yields) = (0, 0);
        }
        if self.held.is_none() || !header.may_be_woken() && !header.is_woken() {
            return false;
        }
        let is_patient = self.quiet_yields < QUIET_YIELDS && self.yields < MAX_YIELDS;
        if is_deaf && is_patient && matches!(self.held, Some(Input::Event(_))) {
            (self.yields, self.quiet_yields) = (self.yields + 1, self.quiet_yields + 1);
            return true;
        }
        has_had_input
    }

    fn deliver(&mut self, item: Input<B>) -> Status<K::Output> {
        match item {
            Input::Event(event) => self.driver.feed(event.borrow(), self.world),
            Input::Tick(elapsed) => self.driver.tick(elapsed, self.world),
        }
    }
}

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>, B: Borrow<E>> Drop for Run<'_, E, W, K, B> {
    fn drop(&mut self) {
        // A cancelled run must not lose what it has taken from the stream.
        if let Some(item) = self.held.take().filter(|_| !std::thread::panicking()) {
            self.deliver(item);
        }
    }
}
