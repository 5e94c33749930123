//! A behavior's future behind one virtual call, which makes a whole step.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use pin_project_lite::pin_project;

use super::annex::{Annex, ForeignProgress, LazyAnnex};
use super::ledger::Mode;
use super::probe::Probe;
use super::record::{self, ledger};
use super::waker::LentWaker;
use super::{BehaviorId, NEVER, Nanos, Scope, Wants, spend};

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

/// What a driver keeps of a task between steps.
pub(crate) struct Head<E: ?Sized, W: ?Sized> {
    scope: Scope<E, W>,
    annex: LazyAnnex,
    rest: Rest,
}

/// Where the last step came to rest.
struct Rest {
    step: u64,
    deadline: Nanos,
    wants: Wants,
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
        *self.annex().probe() = Some(Probe::new(history, now));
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
        self.annex.get()?.probe().as_ref().map(read)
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
}

/// A task that calls `make` in its first step.
pub(crate) fn task<E: ?Sized, W: ?Sized, F: Future>(
    make: impl FnOnce(Scope<E, W>) -> F,
) -> impl Task<E, W, Output = F::Output> {
    Body::Unstarted { make: Some(make) }
}

pin_project! {
    #[project = BodyProjection]
    enum Body<M, F> {
        Running { #[pin] future: F },
        Unstarted { make: Option<M> },
        Ended,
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
            BodyProjection::Unstarted { make } => make.take(),
            _ => None,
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
    (rest.wants, rest.deadline) = (Wants::FINISHED, NEVER);
    if let Some(annex) = annex.get() {
        annex.signal.forward_to(None);
        if let Some(probe) = annex.probe().as_mut() {
            probe.finish();
        }
    }
    body.set(Body::Ended);
}

impl<E: ?Sized, W: ?Sized, M: FnOnce(Scope<E, W>) -> F, F: Future> Task<E, W> for Body<M, F> {
    type Output = F::Output;

    fn step(
        self: Pin<&mut Self>,
        head: &mut Head<E, W>,
        now: Nanos,
        input: Input<'_, E>,
        world: &mut W,
    ) -> Poll<F::Output> {
        let Head { scope, ref annex, ref mut rest } = *head;
        record::enter(
            scope,
            annex,
            input.event,
            world,
            #[inline(always)]
            || {
                let mut task = Finish { body: self, annex, rest };
                let lent = LentWaker::new(annex);
                let waker = begin(annex, task.rest, now, input.mode).unwrap_or(lent.get());
                let mut context = Context::from_waker(waker);
                loop {
                    if let Poll::Ready(value) = task.body.as_mut().poll(scope, &mut context) {
                        drop(task);
                        return Poll::Ready(value);
                    }
                    let is_plain = !ledger(|it| it.wants.get()).has(Wants::STALE | Wants::HALTED);
                    if is_plain && annex.get().is_none() || comes_to_rest(annex, task.rest) {
                        break;
                    }
                }
                task.rest.wants = ledger(|ledger| ledger.wants.get());
                task.rest.deadline = ledger(|ledger| ledger.deadline.get());
                std::mem::forget(task);
                Poll::Pending
            },
        )
    }

    fn cancel(self: Pin<&mut Self>, head: &mut Head<E, W>, now: Nanos, world: &mut W) {
        let Head { scope, ref annex, ref mut rest } = *head;
        record::enter(scope, annex, None, world, || {
            let task = Finish { body: self, annex, rest };
            begin(annex, task.rest, now, Mode::NONE);
        });
    }
}

/// Readies the ledger for a new input. Returns the waker to poll with, if not the lent one.
#[inline(always)]
fn begin<'a>(annex: &'a LazyAnnex, rest: &mut Rest, now: Nanos, mode: Mode) -> Option<&'a Waker> {
    rest.step += 1;
    ledger(|ledger| {
        ledger.begin_step(rest.step, mode);
        ledger.spent.set(0);
        ledger.now.set(now);
    });
    if rest.wants.has(Wants::ANNEXED) { begin_annexed(annex) } else { None }
}

#[cold]
#[inline(never)]
fn begin_annexed(annex: &LazyAnnex) -> Option<&Waker> {
    let annex = annex.get()?;
    annex.begin_step();
    annex.probe().as_mut()?.begin_step(super::now());
    ledger(|ledger| ledger.mode.set(ledger.mode.get() | Mode::INSPECTED));
    Some(annex.waker())
}

/// Decides after a pending poll whether the task may rest. If not, readies the next poll.
#[cold]
#[inline(never)]
fn comes_to_rest(lazy: &LazyAnnex, rest: &mut Rest) -> bool {
    let wants = ledger(|ledger| ledger.wants.get());
    if wants.has(Wants::HALTED) {
        ledger(|ledger| ledger.begin_step(rest.step, Mode::NONE));
        ledger(|ledger| ledger.want(Wants::HALTED | (rest.wants & Wants::ANNEXED)));
        return true;
    }
    let annex = lazy.get();
    if annex.is_some_and(|annex| needs_repoll(annex, rest)) {
        return false;
    }
    let outdated = wants.has(Wants::STALE) && wants.has(Wants::CONDITIONS);
    if let Some(write) = ledger(|ledger| ledger.last_write.get()).filter(|_| outdated) {
        spend(write);
        rest.step += 1;
        ledger(|ledger| ledger.begin_step(rest.step, Mode::NONE));
        begin_annexed(lazy);
        return false;
    }
    if let Some(annex) = annex {
        ledger(|ledger| ledger.want(Wants::ANNEXED));
        annex.signal.end_step();
    }
    true
}

/// A re-poll keeps the step's number and what was asked so far: no wait sees the input twice, and
/// those that a foreign combinator skips are not forgotten.
fn needs_repoll(annex: &Annex, rest: &Rest) -> bool {
    let progress = annex.foreign_progress();
    let again = matches!(progress, ForeignProgress::PollAgain);
    if let Some(probe) = annex.probe().as_mut() {
        probe.end_poll(again);
    }
    if let ForeignProgress::GaveUp = progress {
        // Some waits may not have been reached, so what they last asked for still stands.
        ledger(|ledger| ledger.want(rest.wants & Wants::INPUTS));
        if rest.deadline > super::now() {
            ledger(|ledger| ledger.want_deadline(rest.deadline));
        }
    }
    again
}
