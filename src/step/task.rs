//! A behavior's future behind one virtual call, which makes a whole step.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::annex::LazyAnnex;
use super::head::{Head, Rest};
use super::ledger::Mode;
use super::record::{self, ledger};
use super::waker::LentWaker;
use super::{BUDGET, Nanos, Scope, Wants, settle};

/// What one step delivers.
pub(crate) struct Input<'a, E: ?Sized> {
    event: Option<&'a E>,
    mode: Mode,
}

impl<E: ?Sized> Clone for Input<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: ?Sized> Copy for Input<'_, E> {}

impl<'a, E: ?Sized> Input<'a, E> {
    /// A step for conditions, wakes and deadlines.
    pub(crate) const NOTHING: Self = Self { event: None, mode: Mode::NONE };
    pub(crate) const FRAME: Self = Self { event: None, mode: Mode::FRAME };

    #[inline(always)]
    pub(crate) fn event(event: &'a E) -> Self {
        Self { event: Some(event), mode: Mode::EVENT }
    }
}

#[cfg(feature = "save")]
impl<E: ?Sized> Input<'_, E> {
    pub(crate) fn replay() -> Self {
        Self { event: None, mode: Mode::REPLAYING }
    }

    pub(crate) fn recorded(self) -> Self {
        Self { mode: self.mode | Mode::RECORDED, ..self }
    }
}

/// The type is erased here and not at `poll`, so that a step's set-up inlines with the user's code.
pub(crate) trait Task<E: ?Sized, W: ?Sized> {
    type Output;

    /// Delivers `input`, then looks at conditions until they settle. If the future ends or panics,
    /// it is dropped within the step and the head says `FINISHED`.
    fn step(
        self: Pin<&mut Self>,
        head: &mut Head<E, W>,
        now: Nanos,
        input: Input<'_, E>,
        world: &mut W,
    ) -> Poll<Self::Output>;

    /// Drops the future within a step, so that its exit actions have the world.
    fn cancel(self: Pin<&mut Self>, head: &mut Head<E, W>, now: Nanos, world: &mut W);

    #[cfg(feature = "save")]
    fn recording(self: Pin<&mut Self>) -> Option<&mut super::journal::Recording<E, W>> {
        None
    }
}

/// A task that calls `make` in its first step.
pub(crate) fn task<E: ?Sized, W: ?Sized, F: Future>(
    make: impl FnOnce(Scope<E, W>) -> F,
) -> impl Task<E, W, Output = F::Output> {
    Body::Idle { make: Some(make) }
}

pin_project! {
    #[project = BodyProjection]
    enum Body<M, F> {
        Running { #[pin] future: F },
        // Without `make`, it has finished.
        Idle { make: Option<M> },
    }
}

impl<M, F: Future> Body<M, F> {
    #[inline(always)]
    fn poll<E: ?Sized, W: ?Sized>(
        mut self: Pin<&mut Self>,
        scope: Scope<E, W>,
        context: &mut Context<'_>,
    ) -> Poll<F::Output>
    where
        M: FnOnce(Scope<E, W>) -> F,
    {
        loop {
            if let BodyProjection::Running { future } = self.as_mut().project() {
                return future.poll(context);
            }
            self.as_mut().begin(scope);
        }
    }

    #[cold]
    #[inline(never)]
    fn begin<E: ?Sized, W: ?Sized>(mut self: Pin<&mut Self>, scope: Scope<E, W>)
    where
        M: FnOnce(Scope<E, W>) -> F,
    {
        let make = match self.as_mut().project() {
            BodyProjection::Idle { make } => make.take(),
            BodyProjection::Running { .. } => None,
        };
        let make = make.expect("drivers do not step a finished task");
        self.set(Self::Running { future: make(scope) });
    }
}

/// Ends the task when dropped: on completion, on cancellation and on a panic alike.
struct Finish<'a, M, F> {
    body: Pin<&'a mut Body<M, F>>,
    annex: &'a LazyAnnex,
    rest: &'a mut Rest,
}

impl<M, F> Drop for Finish<'_, M, F> {
    #[inline(always)]
    fn drop(&mut self) {
        finish(self.body.as_mut(), self.annex, self.rest);
    }
}

#[cold]
#[inline(never)]
fn finish<M, F>(mut body: Pin<&mut Body<M, F>>, annex: &LazyAnnex, rest: &mut Rest) {
    // First, because an exit action may panic.
    settle::mark_finished(annex, rest);
    body.set(Body::Idle { make: None });
}

impl<E: ?Sized, W: ?Sized, M: FnOnce(Scope<E, W>) -> F, F: Future> Task<E, W> for Body<M, F> {
    type Output = F::Output;

    #[inline(never)] // A second copy, in the nested call, would keep the future from inlining.
    fn step(
        self: Pin<&mut Self>,
        head: &mut Head<E, W>,
        now: Nanos,
        input: Input<'_, E>,
        world: &mut W,
    ) -> Poll<F::Output> {
        if record::is_busy() {
            return step_nested(self, head, now, input, world);
        }
        let Head { scope, ref annex, ref mut rest } = *head;
        record::enter(
            scope,
            annex,
            input.event,
            world,
            #[inline(always)]
            || {
                let mut task = Finish { body: self, annex, rest };
                begin(annex, task.rest, now, input.mode);
                let waker = LentWaker::new(annex);
                let mut context = Context::from_waker(waker.get());
                loop {
                    if let Poll::Ready(value) = task.body.as_mut().poll(scope, &mut context) {
                        drop(task);
                        return Poll::Ready(value);
                    }
                    let wants = ledger(|ledger| ledger.wants.get());
                    if wants - Wants::INPUTS == Wants::NONE && annex.get().is_none() {
                        task.rest.wants = wants;
                        task.rest.deadline = ledger(|ledger| ledger.deadline.get());
                    } else if !settle::comes_to_rest(annex, task.rest) {
                        continue;
                    }
                    std::mem::forget(task);
                    return Poll::Pending;
                }
            },
        )
    }

    fn cancel(self: Pin<&mut Self>, head: &mut Head<E, W>, now: Nanos, world: &mut W) {
        let Head { scope, ref annex, ref mut rest } = *head;
        record::set_aside(|| {
            record::enter(scope, annex, None, world, || {
                let task = Finish { body: self, annex, rest };
                begin(annex, task.rest, now, Mode::NONE);
            });
        });
    }
}

/// Its arguments are in the same registers as those of `step`, which so needs no stack for it.
#[cold]
#[inline(never)]
fn step_nested<E: ?Sized, W: ?Sized, K: Task<E, W>>(
    task: Pin<&mut K>,
    head: &mut Head<E, W>,
    now: Nanos,
    input: Input<'_, E>,
    world: &mut W,
) -> Poll<K::Output> {
    record::set_aside(|| task.step(head, now, input, world))
}

/// Readies the ledger for a new input.
#[inline(always)]
fn begin(annex: &LazyAnnex, rest: &mut Rest, now: Nanos, mode: Mode) {
    rest.step += 1;
    ledger(|ledger| {
        ledger.begin_step(rest.step, mode);
        ledger.fuel.set(BUDGET);
        ledger.now.set(now);
    });
    if rest.wants.has(Wants::ANNEXED) {
        settle::begin_annexed(annex);
    }
}
