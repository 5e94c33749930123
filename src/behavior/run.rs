//! Hosting a behavior from a stream, on any executor.

use std::borrow::Borrow;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Poll, ready};
use std::time::Duration;

use futures_core::Stream;

use super::driver::Driver;
use crate::state::{Mode, Status, TaskFlags};
use crate::step::{Delivery, Task, TaskHeader};

/// One item of the stream that [`Behavior::run`](crate::Behavior::run) reads.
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
/// For a future that keeps waking itself.
const MAX_YIELDS: u32 = 10_000;

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>> Driver<E, W, K> {
    pub(super) async fn run<B: Borrow<E>>(
        &mut self,
        inputs: impl Stream<Item = Input<B>>,
        world: &mut W,
    ) -> Status<K::Output> {
        let (mut inputs, mut patience) = (pin!(inputs), Patience::default());
        poll_fn(|context| {
            self.header.forward_wakes(context.waker().clone());
            let is_fresh = !patience.begin_poll(self.header.is_woken());
            let mut status = self.start(world);
            for count in 0..ITEMS_BEFORE_YIELDING {
                // A stream that may well have no more should not cost the executor a yield.
                let is_early = is_fresh && count <= 1 && inputs.size_hint().0 == 0;
                if is_early && status.is_running() && patience.has_newly_pended(&self.header) {
                    status = self.probe(&mut patience, world);
                }
                if !status.is_running() || patience.waits_for(&self.header) {
                    break;
                }
                status = match ready!(inputs.as_mut().poll_next(context)) {
                    Some(Input::Event(event)) => self.feed(event.borrow(), world),
                    Some(Input::Tick(elapsed)) => self.tick(elapsed, world),
                    None => return Poll::Ready(self.start(world)),
                };
            }
            if status.is_running() {
                patience.has_yielded = true;
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            Poll::Ready(status)
        })
        .await
    }

    /// Polls again with another waker. A future that truly waits replaces the one that it holds, but
    /// tokio keeps all those that it has refused.
    fn probe(&mut self, patience: &mut Patience, world: &mut W) -> Status<K::Output> {
        // A journal's loops choose their wakers themselves.
        if self.header.is_woken() || self.task.get_mut().as_mut().recording().is_some() {
            return Status::Running;
        }
        let (held, mut delivery) = (self.header.held_wakers(), Delivery::NOTHING);
        delivery.mode |= Mode::NEEDS_LENT_WAKER;
        let status = self.step(delivery, world);
        if self.header.held_wakers() <= held {
            patience.rest(&self.header);
        }
        status
    }
}

/// An executor may make a ready future pend until its task has yielded, as tokio does. So a future that
/// has newly pended is taken to be truly waiting only after some yields without a wake.
#[derive(Default)]
struct Patience {
    /// How many held the waker, and whether events were wanted, when the behavior was last at rest.
    at_rest: (usize, bool),
    yields: u32,
    quiet_yields: u32,
    has_yielded: bool,
}

impl Patience {
    /// Returns whether this poll goes on with earlier work.
    fn begin_poll(&mut self, is_woken: bool) -> bool {
        if is_woken {
            self.quiet_yields = 0;
        }
        std::mem::take(&mut self.has_yielded) || is_woken
    }

    fn has_newly_pended<E: ?Sized, W: ?Sized>(&self, header: &TaskHeader<E, W>) -> bool {
        let (held, listens) = (header.held_wakers(), header.has(TaskFlags::EVENTS));
        // One future may also have taken another's place.
        held > self.at_rest.0 || held > 0 && self.at_rest.1 && !listens
    }

    fn rest<E: ?Sized, W: ?Sized>(&mut self, header: &TaskHeader<E, W>) {
        let at_rest = (header.held_wakers(), header.has(TaskFlags::EVENTS));
        *self = Self { at_rest, ..Self::default() };
    }

    fn waits_for<E: ?Sized, W: ?Sized>(&mut self, header: &TaskHeader<E, W>) -> bool {
        if !header.is_woken()
            && (!self.has_newly_pended(header) || self.quiet_yields == QUIET_YIELDS)
        {
            self.rest(header);
            return false;
        }
        self.yields = self.yields.saturating_add(1);
        self.quiet_yields = QUIET_YIELDS.min(self.quiet_yields + 1);
        self.yields <= MAX_YIELDS
    }
}
