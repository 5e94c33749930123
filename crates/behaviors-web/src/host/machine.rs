//! A behavior and its world, without their types.

use std::pin::Pin;
use std::task::Waker;
use std::time::Duration;

use behaviors::{Behavior, Needs};

use crate::event::{Cx, Event};

pub(super) enum Input {
    /// Time has passed, a promise has settled or the page has changed.
    Look,
    Event(Event),
    Frame,
}

pub(super) trait Machine {
    /// Lets `elapsed` pass, then delivers `input`.
    fn advance(&mut self, elapsed: Duration, input: &Input);
    fn cancel(&mut self);
    fn needs(&self) -> Needs;
    fn is_finished(&self) -> bool;
    fn set_waker(&mut self, waker: Waker);
}

/// Boxed, so that a page carries one driver for each type of world and not for each behavior.
type Script<W> = Box<dyn FnOnce(Cx<W>) -> Pin<Box<dyn Future<Output = ()>>>>;

pub(super) fn new<W>(world: W, script: Script<W>) -> Box<dyn Machine> {
    Box::new(InWorld { behavior: Behavior::new(script), world })
}

struct InWorld<W: 'static> {
    behavior: Behavior<Event, W>,
    world: W,
}

impl<W> Machine for InWorld<W> {
    fn advance(&mut self, elapsed: Duration, input: &Input) {
        let Self { behavior, world } = self;
        behavior.catch_up(elapsed, world);
        match input {
            Input::Look => return,
            Input::Event(event) => behavior.feed(event, world),
            Input::Frame => behavior.tick(Duration::ZERO, world),
        };
    }

    fn cancel(&mut self) {
        self.behavior.cancel(&mut self.world);
    }

    fn needs(&self) -> Needs {
        self.behavior.needs()
    }

    fn is_finished(&self) -> bool {
        self.behavior.is_finished()
    }

    fn set_waker(&mut self, waker: Waker) {
        self.behavior.set_waker(waker);
    }
}
