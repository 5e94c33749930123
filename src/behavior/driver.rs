//! Turns host calls into the steps of one task.

use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use sync_wrapper::SyncWrapper;

use crate::state::{self, Mode, Nanos, Needs, Status, TaskFlags};
use crate::step::{Delivery, Task, TaskHeader};

/// `K` is a `dyn Task`, with or without `Send`.
pub(crate) struct Driver<E: ?Sized, W: ?Sized, K: ?Sized> {
    pub(crate) task: SyncWrapper<Pin<Box<K>>>,
    pub(crate) header: TaskHeader<E, W>,
    pub(crate) now: Nanos,
}

impl<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>> Driver<E, W, K> {
    pub(crate) fn new(task: Pin<Box<K>>) -> Self {
        let mut header = TaskHeader::new();
        header.make_due();
        Self { task: SyncWrapper::new(task), header, now: 0 }
    }

    #[inline]
    pub(crate) fn start(&mut self, world: &mut W) -> Status<K::Output> {
        if self.header.has(TaskFlags::CONDITIONS | TaskFlags::DUE) || self.header.is_woken() {
            self.step(Delivery::NOTHING, world)
        } else if self.header.has(TaskFlags::FINISHED) {
            Status::AlreadyDone
        } else {
            Status::Running
        }
    }

    #[inline]
    pub(crate) fn feed(&mut self, event: &E, world: &mut W) -> Status<K::Output> {
        if self.header.has(
            TaskFlags::CONDITIONS | TaskFlags::DUE | TaskFlags::HAS_EXTRAS | TaskFlags::FINISHED,
        ) {
            match self.start(world) {
                Status::Running => {}
                ended => return ended,
            }
        }
        self.step_if(TaskFlags::EVENTS, Delivery::event(event), world)
    }

    #[inline]
    pub(crate) fn tick(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        match self.start(world) {
            Status::Running => {}
            ended => return ended,
        }
        // The usual tick is short and reaches no deadline.
        let (end, overflowed) = self.now.overflowing_add(elapsed.subsec_nanos().into());
        if elapsed.as_secs() > 0 || overflowed || end >= self.header.deadline() {
            return self.tick_through_deadlines(elapsed, world);
        }
        self.now = end;
        self.step_if(TaskFlags::FRAMES, Delivery::FRAME, world)
    }

    #[cold]
    fn tick_through_deadlines(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        match self.visit_deadlines(elapsed, world) {
            Some(value) => Status::Done(value),
            None => self.step_if(TaskFlags::FRAMES, Delivery::FRAME, world),
        }
    }

    pub(crate) fn catch_up(&mut self, elapsed: Duration, world: &mut W) -> Status<K::Output> {
        self.visit_deadlines(elapsed, world).map_or_else(|| self.start(world), Status::Done)
    }

    fn visit_deadlines(&mut self, elapsed: Duration, world: &mut W) -> Option<K::Output> {
        let end = state::advance(self.now, state::nanos(elapsed));
        while self.header.deadline() <= end {
            self.now = self.header.deadline();
            if let Status::Done(value) = self.step(Delivery::NOTHING, world) {
                return Some(value);
            }
        }
        self.now = end;
        None
    }

    pub(crate) fn cancel(&mut self, world: &mut W) {
        if !self.is_finished() {
            self.task.get_mut().as_mut().cancel(&mut self.header, self.now, Mode::empty(), world);
        }
    }

    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.header.has(TaskFlags::FINISHED)
    }

    pub(crate) fn needs(&self) -> Needs {
        Needs::new(
            self.header.schedule.flags,
            self.header.is_woken(),
            self.header.deadline(),
            self.now,
        )
    }

    #[inline]
    fn step_if(
        &mut self,
        wanted: TaskFlags,
        delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Status<K::Output> {
        if self.header.has(wanted) { self.step(delivery, world) } else { Status::Running }
    }

    #[inline]
    pub(super) fn step(&mut self, delivery: Delivery<'_, E>, world: &mut W) -> Status<K::Output> {
        match self.task.get_mut().as_mut().step(&mut self.header, self.now, delivery, world) {
            Poll::Ready(value) => Status::Done(value),
            Poll::Pending => Status::Running,
        }
    }
}
