//! Turns host calls into the steps of one task.

use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use crate::host::{Needs, Status};
use crate::step::{self, Exclusive, Head, Input, Nanos, Task, Wants};

/// `K` is a `dyn Task`, with or without `Send`.
pub(crate) struct Driver<E: ?Sized, W: ?Sized, K: ?Sized> {
    pub(crate) task: Exclusive<K>,
    pub(crate) head: Head<E, W>,
    pub(crate) now: Nanos,
}

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>> Driver<E, W, K> {
    pub(crate) fn new(task: Pin<Box<K>>) -> Self {
        let mut head = Head::new();
        head.make_due();
        Self { task: Exclusive::new(task), head, now: 0 }
    }

    #[inline]
    pub(crate) fn start(&mut self, world: &mut W) -> Status<K::Output> {
        let wants = self.head.wants();
        if wants.has(Wants::CONDITIONS | Wants::DUE) || self.head.is_woken() {
            self.step(Input::NOTHING, world)
        } else if wants.has(Wants::FINISHED) {
            Status::AlreadyDone
        } else {
            Status::Running
        }
    }

    #[inline]
    pub(crate) fn feed(&mut self, event: &E, world: &mut W) -> Status<K::Output> {
        if self.head.wants().has(Wants::CONDITIONS | Wants::DUE | Wants::ANNEXED | Wants::FINISHED)
        {
            match self.start(world) {
                Status::Running => {}
                ended => return ended,
            }
        }
        self.step_if(Wants::EVENTS, Input::event(event), world)
    }

    #[inline]
    pub(crate) fn tick(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        match self.start(world) {
            Status::Running => {}
            ended => return ended,
        }
        // The usual tick is short and reaches no deadline.
        let (end, overflowed) = self.now.overflowing_add(elapsed.subsec_nanos().into());
        if elapsed.as_secs() > 0 || overflowed || end >= self.head.deadline() {
            return self.tick_through_deadlines(elapsed, world);
        }
        self.now = end;
        self.step_if(Wants::FRAMES, Input::FRAME, world)
    }

    #[cold]
    fn tick_through_deadlines(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        match self.visit_deadlines(elapsed, world) {
            Some(value) => Status::Done(value),
            None => self.step_if(Wants::FRAMES, Input::FRAME, world),
        }
    }

    pub(crate) fn catch_up(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        self.visit_deadlines(elapsed, world).map_or_else(|| self.start(world), Status::Done)
    }

    fn visit_deadlines(&mut self, elapsed: Duration, world: &mut W) -> Option<K::Output> {
        let end = step::advance(self.now, step::nanos(elapsed));
        while self.head.deadline() <= end {
            self.now = self.head.deadline();
            if let Status::Done(value) = self.step(Input::NOTHING, world) {
                return Some(value);
            }
        }
        self.now = end;
        None
    }

    pub(crate) fn cancel(&mut self, world: &mut W) {
        if !self.is_finished() {
            self.task.get().cancel(&mut self.head, self.now, world);
        }
    }

    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.head.wants().has(Wants::FINISHED)
    }

    pub(crate) fn needs(&self) -> Needs {
        Needs::new(self.head.wants(), self.head.is_woken(), self.head.deadline(), self.now)
    }

    #[inline(always)]
    fn step_if(&mut self, wanted: Wants, input: Input<'_, E>, world: &mut W) -> Status<K::Output> {
        if self.head.wants().has(wanted) { self.step(input, world) } else { Status::Running }
    }

    #[inline(always)]
    fn step(&mut self, input: Input<'_, E>, world: &mut W) -> Status<K::Output> {
        match self.task.get().step(&mut self.head, self.now, input, world) {
            Poll::Ready(value) => Status::Done(value),
            Poll::Pending => Status::Running,
        }
    }
}
