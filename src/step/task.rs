//! A behavior's future behind one virtual call, which makes a whole step.

use std::any::Any;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::header::{Schedule, TaskHeader};
use super::lazy::Lazy;
use super::settle::{self, Next};
use crate::raw::{self, LentWaker, Scope, pass};
use crate::state::{BUDGET, LazyExtras, Mode, Nanos, TaskFlags};

/// What one step delivers.
pub(crate) struct Delivery<'a, E: ?Sized> {
    event: Option<&'a E>,
    pub(crate) mode: Mode,
}

impl<E: ?Sized> Clone for Delivery<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E: ?Sized> Copy for Delivery<'_, E> {}

impl<'a, E: ?Sized> Delivery<'a, E> {
    /// A step for conditions, wakes and deadlines.
    pub(crate) const NOTHING: Self = Self { event: None, mode: Mode::empty() };
    pub(crate) const FRAME: Self = Self { event: None, mode: Mode::FRAME };
    pub(crate) const SIGNAL: Self = Self { event: None, mode: Mode::SIGNAL };

    #[inline]
    pub(crate) fn event(event: &'a E) -> Self {
        Self { event: Some(event), mode: Mode::EVENT }
    }

    pub(crate) fn keyed(event: &'a E) -> Self {
        Self { event: Some(event), mode: Mode::KEYED }
    }
}

/// The type is erased here and not at `poll`, so that a step's set-up inlines with the user's code.
pub(crate) trait Task<E: ?Sized, W: ?Sized> {
    type Output;

    /// Delivers `delivery`, then looks at conditions until they settle. If the future ends or panics,
    /// it is dropped within the step and the header says `FINISHED`.
    fn step(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<Self::Output>;

    /// Drops the future within a step, so that its exit actions have the world.
    fn cancel(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mode: Mode,
        world: &mut W,
    );

    /// The journal of a recorded task, or the keeper of one that keeps progress.
    fn recording(self: Pin<&mut Self>) -> Option<&mut dyn Any> {
        None
    }
}

/// A task that calls `make` in its first step.
pub(crate) fn task<E: ?Sized, W: ?Sized, F: Future>(
    make: impl FnOnce(Scope<E, W>) -> F,
) -> impl Task<E, W, Output = F::Output> {
    Lazy::new(make)
}

/// Ends the task when dropped: on completion, on cancellation and on a panic alike.
struct Finish<'a, M, F> {
    body: Pin<&'a mut Lazy<M, F>>,
    extras: &'a LazyExtras,
    schedule: &'a mut Schedule,
}

impl<M, F> Drop for Finish<'_, M, F> {
    #[inline(always)]
    fn drop(&mut self) {
        finish(self.body.as_mut(), self.extras, self.schedule);
    }
}

#[cold]
#[inline(never)]
fn finish<M, F>(mut body: Pin<&mut Lazy<M, F>>, extras: &LazyExtras, schedule: &mut Schedule) {
    settle::finish(extras, schedule, &mut || body.as_mut().end());
}

impl<E: ?Sized, W: ?Sized, M: FnOnce(Scope<E, W>) -> F, F: Future> Task<E, W> for Lazy<M, F> {
    type Output = F::Output;

    #[inline(never)] // A second copy, in the nested call, would keep the future from inlining.
    fn step(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<F::Output> {
        if raw::is_busy() {
            return step_nested(self, header, now, delivery, world);
        }
        let TaskHeader { scope, ref extras, ref mut schedule } = *header;
        raw::enter(
            scope,
            extras,
            delivery.event,
            world,
            #[inline(always)]
            || {
                let mut task = Finish { body: self, extras, schedule };
                let waker = LentWaker::new(extras);
                let mut context = Context::from_waker(waker.get());
                begin(extras, task.schedule, &mut context, now, delivery.mode);
                loop {
                    if let Poll::Ready(value) =
                        task.body.as_mut().poll(move |make| make(scope), &mut context)
                    {
                        drop(task);
                        return Poll::Ready(value);
                    }
                    if settle::rests_at_once(extras, task.schedule) {
                        break;
                    }
                    match settle::next(extras, task.schedule, &mut context) {
                        Next::Poll => {}
                        Next::Rest => break,
                        Next::Finish => return Poll::Pending,
                    }
                }
                std::mem::forget(task);
                Poll::Pending
            },
        )
    }

    fn cancel(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mode: Mode,
        world: &mut W,
    ) {
        let TaskHeader { scope, ref extras, ref mut schedule } = *header;
        raw::set_aside(|| {
            raw::enter(scope, extras, None, world, || {
                let task = Finish { body: self, extras, schedule };
                let mut unused = Context::from_waker(Waker::noop());
                begin(extras, task.schedule, &mut unused, now, mode);
            });
        });
    }
}

/// Its arguments are in the same registers as those of `step`, which so needs no stack for it.
#[cold]
#[inline(never)]
fn step_nested<E: ?Sized, W: ?Sized, K: Task<E, W>>(
    task: Pin<&mut K>,
    header: &mut TaskHeader<E, W>,
    now: Nanos,
    delivery: Delivery<'_, E>,
    world: &mut W,
) -> Poll<K::Output> {
    raw::set_aside(|| task.step(header, now, delivery, world))
}

/// Begins the first pass of a step.
#[inline(always)]
fn begin<'a>(
    extras: &'a LazyExtras,
    schedule: &mut Schedule,
    context: &mut Context<'a>,
    now: Nanos,
    mode: Mode,
) {
    schedule.passes += 1;
    pass(|pass| {
        pass.begin(schedule.passes, mode);
        pass.fuel.set(BUDGET);
        pass.now.set(now);
        pass.plain_context.set(std::ptr::from_ref(context).addr());
    });
    if schedule.flags.contains(TaskFlags::HAS_EXTRAS) {
        settle::begin_pass_with_extras(extras, context);
    }
}
