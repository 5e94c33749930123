//! What a driver keeps of a task between steps.

use std::task::Waker;

use super::annex::{Annex, LazyAnnex};
use super::probe::{self, Name, Probe};
use super::{BehaviorId, NEVER, Nanos, Scope, Wants};

#[repr(C)] // With the annex first, one register is the address of both.
pub(crate) struct Head<E: ?Sized, W: ?Sized> {
    pub(super) annex: LazyAnnex,
    pub(super) scope: Scope<E, W>,
    pub(super) rest: Rest,
}

/// Where the last step came to rest.
pub(super) struct Rest {
    pub(super) step: u64,
    pub(super) deadline: Nanos,
    pub(super) wants: Wants,
}

impl<E: ?Sized, W: ?Sized> Head<E, W> {
    /// The head of a new task, which waits for nothing until it is made due.
    pub(crate) fn new() -> Self {
        let rest = Rest { step: 0, deadline: NEVER, wants: Wants::NONE };
        Self { scope: Scope::fresh(), annex: LazyAnnex::new(), rest }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> BehaviorId {
        self.scope.id()
    }

    #[inline(always)]
    pub(crate) fn wants(&self) -> Wants {
        self.rest.wants
    }

    #[inline(always)]
    pub(crate) fn deadline(&self) -> Nanos {
        self.rest.deadline
    }

    pub(crate) fn make_due(&mut self) {
        if !self.wants().has(Wants::FINISHED | Wants::HALTED) {
            self.rest.wants = self.wants() | Wants::DUE;
        }
    }

    #[inline]
    pub(crate) fn is_woken(&self) -> bool {
        self.wants().has(Wants::ANNEXED) && self.annex.get().is_some_and(|it| it.signal.is_woken())
    }

    pub(crate) fn forward_wakes(&mut self, waker: Waker) {
        if !self.wants().has(Wants::FINISHED) {
            self.annex().signal.forward_to(Some(waker));
        }
    }

    /// Starts a new probe. Only a step can fill in its tree, so a started task is made due.
    pub(crate) fn inspect(&mut self, history: usize, now: Nanos) {
        *self.annex().probe() = Some(Box::new(Probe::new(history, now)));
        if self.rest.step > 0 {
            self.make_due();
        }
    }

    pub(crate) fn stop_inspecting(&mut self) {
        if let Some(annex) = self.annex.get() {
            *annex.probe() = None;
        }
    }

    pub(crate) fn read_probe<R>(&self, read: impl FnOnce(&Probe) -> R) -> Option<R> {
        self.annex.get()?.probe().as_ref().map(|listener| read(listener.probe()))
    }

    #[cfg(feature = "save")]
    pub(crate) fn has_started(&self) -> bool {
        self.rest.step > 0
    }

    /// Takes over what a saved task waited for.
    #[cfg(feature = "save")]
    pub(crate) fn resume(&mut self, wants: Wants, deadline: Nanos) {
        (self.rest.wants, self.rest.deadline) = (wants, deadline);
    }

    /// The outermost name around the panic that ended the task.
    pub(crate) fn take_blamed_name(&self) -> Option<Name> {
        probe::take_blamed_name(self.id(), self.rest.step)
    }

    /// Frees the annex of a finished task whose trace nobody can ask for.
    pub(crate) fn drop_annex(&mut self) {
        self.annex.take();
    }

    fn annex(&mut self) -> &Annex {
        if !self.wants().has(Wants::FINISHED) {
            self.rest.wants = self.wants() | Wants::ANNEXED;
        }
        self.annex.get_or_init(Box::default)
    }
}
