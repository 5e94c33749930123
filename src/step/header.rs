//! What a driver keeps of a task between steps.

use std::any::Any;
use std::task::Waker;

use super::blame::take_blamed_path;
use crate::raw::Scope;
use crate::state::{
    BehaviorId, Extras, LazyExtras, NEVER, Nanos, Observer, Panic, TaskFlags, lock,
};

#[repr(C)] // With the extras first, one register is the address of both.
pub(crate) struct TaskHeader<E: ?Sized, W: ?Sized> {
    pub(super) extras: LazyExtras,
    pub(crate) scope: Scope<E, W>,
    pub(crate) schedule: Schedule,
}

/// What the last step has left the task waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// How many it has made.
    pub(crate) passes: u64,
    pub(crate) deadline: Nanos,
    pub(crate) flags: TaskFlags,
}

impl<E: ?Sized, W: ?Sized> TaskHeader<E, W> {
    /// The header of a new task, which waits for nothing until it is made due.
    pub(crate) fn new() -> Self {
        let schedule = Schedule { passes: 0, deadline: NEVER, flags: TaskFlags::empty() };
        Self { scope: Scope::fresh(), extras: LazyExtras::new(), schedule }
    }

    #[inline]
    pub(crate) fn id(&self) -> BehaviorId {
        self.scope.id()
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub(crate) fn has(&self, flags: TaskFlags) -> bool {
        self.schedule.flags.intersects(flags)
    }

    #[inline]
    pub(crate) fn deadline(&self) -> Nanos {
        self.schedule.deadline
    }

    pub(crate) fn make_due(&mut self) {
        if !self.has(TaskFlags::FINISHED | TaskFlags::HALTED) {
            self.schedule.flags |= TaskFlags::DUE;
        }
    }

    #[inline]
    pub(crate) fn is_woken(&self) -> bool {
        self.has(TaskFlags::HAS_EXTRAS) && self.extras.get().is_some_and(|it| it.wakes.is_woken())
    }

    /// How many foreign futures hold the task's waker.
    pub(crate) fn held_wakers(&self) -> usize {
        self.extras.get().map_or(0, |extras| extras.held_wakers())
    }

    pub(crate) fn forward_wakes(&mut self, waker: Waker) {
        if !self.has(TaskFlags::FINISHED) {
            self.extras().wakes.forward_to(Some(waker));
        }
    }

    /// Only a step can show `observer` the tree, so a started task is made due.
    pub(crate) fn observe(&mut self, observer: impl Observer) {
        *lock(&self.extras().observer) = Some(Box::new(observer));
        if self.schedule.passes > 0 {
            self.make_due();
        }
    }

    pub(crate) fn stop_observing(&mut self) {
        if let Some(extras) = self.extras.get() {
            *lock(&extras.observer) = None;
        }
    }

    /// Runs `step`, of which an observer is to hear nothing.
    #[cfg(feature = "save")]
    pub(crate) fn unobserved(&mut self, step: impl FnOnce(&mut Self)) {
        let observer = self.extras.get().and_then(|extras| lock(&extras.observer).take());
        step(self);
        if let Some((extras, observer)) = self.extras.get().zip(observer) {
            *lock(&extras.observer) = Some(observer);
        }
    }

    pub(crate) fn read_observer<O: Observer, R>(&self, read: impl FnOnce(&O) -> R) -> Option<R> {
        let observer = lock(&self.extras.get()?.observer);
        (observer.as_deref()? as &dyn Any).downcast_ref().map(read)
    }

    /// The names around the panic that ended the task, outermost first.
    pub(crate) fn take_blamed_path(&self) -> Vec<String> {
        take_blamed_path(self.id(), self.schedule.passes)
    }

    /// The panic of an exit action that could not be raised because the thread was unwinding.
    pub(crate) fn take_held_panic(&self) -> Option<Panic> {
        lock(&self.extras.get()?.exit_panic).take().map(|held| held.panic)
    }

    /// For a finished task.
    pub(crate) fn drop_extras(&mut self) {
        self.extras.take();
    }

    fn extras(&mut self) -> &Extras {
        if !self.has(TaskFlags::FINISHED) {
            self.schedule.flags |= TaskFlags::HAS_EXTRAS;
        }
        self.extras.get_or_init(Box::default)
    }
}
