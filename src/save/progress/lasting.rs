//! A task that keeps progress, and what saving and loading do to any task.

use std::any::Any;
use std::pin::Pin;
use std::task::Poll;

use pin_project_lite::pin_project;

use crate::keeper::{self, Findings, Keeper, Step, Text, Unclaimed};
use crate::save::Error;
use crate::state::{Mode, Nanos, TaskFlags};
use crate::step::{self, Delivery, Task, TaskHeader};

pin_project! {
    /// Lends its keeper to each step of the task inside, and holds a `G` for as long as it lives.
    pub(crate) struct Lasting<K, G> {
        #[pin]
        task: K,
        // `None` while it is lent.
        keeper: Option<Box<Keeper>>,
        guard: G,
    }
}

impl<K, G> Lasting<K, G> {
    pub(crate) fn new(task: K, keeper: Box<Keeper>, guard: G) -> Self {
        Self { task, keeper: Some(keeper), guard }
    }

    /// For the first step, and for those that `find_repeats` listens to.
    #[cold]
    fn step_with_care<E: ?Sized, W: ?Sized>(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mut delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<K::Output>
    where
        K: Task<E, W>,
    {
        let this = self.project();
        let (is_loading, is_traced) = (header.schedule.passes == 0, Keeper::is_traced());
        if let Some(keeper) = this.keeper.as_ref().filter(|_| is_loading) {
            let has_rounds = keeper.has_stored_rounds();
            delivery.mode.set(Mode::LOADING, has_rounds);
            delivery.mode.set(Mode::UNSETTLED_LOAD, has_rounds || keeper.is_loaded_with_others);
        }
        delivery.mode.set(Mode::TRACED, is_traced);
        if is_traced {
            Keeper::begin_traced_step(now);
        }
        let result = Keeper::lend(this.keeper, || this.task.step(header, now, delivery, world));
        let keeper = this.keeper.as_mut().expect("it has been returned");
        if is_loading {
            keeper.end_load();
        }
        if is_traced {
            keeper.end_traced_step(result.is_ready());
            if !delivery.mode.contains(Mode::STAGED) {
                keeper::end_call();
            }
        }
        result
    }
}

impl<E: ?Sized, W: ?Sized, K: Task<E, W>, G> Task<E, W> for Lasting<K, G> {
    type Output = K::Output;

    fn step(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mut delivery: Delivery<'_, E>,
        world: &mut W,
    ) -> Poll<K::Output> {
        delivery.mode |= Mode::KEEPING;
        if header.schedule.passes == 0 || Keeper::is_traced() {
            return self.step_with_care(header, now, delivery, world);
        }
        let this = self.project();
        Keeper::lend(this.keeper, || this.task.step(header, now, delivery, world))
    }

    fn cancel(
        self: Pin<&mut Self>,
        header: &mut TaskHeader<E, W>,
        now: Nanos,
        mode: Mode,
        world: &mut W,
    ) {
        let this = self.project();
        if let Some(keeper) = this.keeper.as_ref().filter(|_| Keeper::is_traced()) {
            keeper.end_traced_step(true);
        }
        this.task.cancel(header, now, mode, world);
    }

    fn recording(self: Pin<&mut Self>) -> Option<&mut dyn Any> {
        Some(&mut **self.project().keeper.as_mut()?)
    }
}

pub(crate) fn keeper_of<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>>(
    task: Pin<&mut K>,
) -> Option<&mut Keeper> {
    task.recording()?.downcast_mut()
}

type RoleAndSteps = (Option<Text>, Vec<Step>);

/// Unsets the states of a task in `copy`, and gives its role and its steps if it keeps progress. Call this
/// while [`keeper::checking`].
pub(crate) fn save_task<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>>(
    (mut task, header): (Pin<&mut K>, &mut TaskHeader<E, W>),
    (now, mode): (Nanos, Mode),
    copy: &mut W,
) -> Result<Option<RoleAndSteps>, Error> {
    let has_nothing_set = keeper_of(task.as_mut()).is_some_and(|it| !it.begin_save());
    if header.schedule.passes > 0 && !has_nothing_set {
        if header.is_woken() {
            return Err(Error::Woken { actor: keeper_of(task).and_then(|it| it.actor()) });
        }
        let has_gone_on = poll_on_copy((task.as_mut(), header), (now, mode), copy);
        check_poll(keeper_of(task.as_mut()), has_gone_on)?;
    }
    let Some(keeper) = keeper_of(task) else { return Ok(None) };
    let steps = keeper.to_steps().map_err(|problem| Error::checkpoint(keeper.actor(), problem))?;
    Ok(Some((keeper.role.clone(), steps)))
}

/// The closures of states can be reached only by a poll. Returns whether that has moved the behavior.
fn poll_on_copy<E: ?Sized, W: ?Sized, K: ?Sized + Task<E, W>>(
    (task, header): (Pin<&mut K>, &mut TaskHeader<E, W>),
    (now, mode): (Nanos, Mode),
    copy: &mut W,
) -> bool {
    let (was_due, writes) = (header.has(TaskFlags::DUE), step::writes());
    let mut delivery = Delivery::NOTHING;
    delivery.mode = mode | Mode::FREEZING | Mode::SAVING;
    header.unobserved(|header| _ = task.step(header, now, delivery, copy));
    if was_due {
        header.make_due();
    }
    header.has(TaskFlags::FINISHED) || writes != step::writes()
}

fn check_poll(keeper: Option<&mut Keeper>, has_gone_on: bool) -> Result<(), Error> {
    let (location, reason) = if has_gone_on {
        (None, "a foreign future became ready during the save, and what the behavior then did went to the copy".into())
    } else if let Some((site, message)) = keeper::take_panic() {
        (Some(site), format!("a state panicked as it was unset in the copy: {message}"))
    } else if let Some(site) = keeper.as_ref().and_then(|it| it.unreached()) {
        (
            Some(site),
            "a state or a kept sleep is pinned and left aside, where a save cannot reach it".into(),
        )
    } else {
        return Ok(());
    };
    Err(Error::Unsaved { actor: keeper.and_then(|it| it.actor()), location, reason })
}

/// Runs the host call that loads.
pub(crate) fn checked_load<R>(start: impl FnOnce() -> R) -> Result<(R, Vec<Unclaimed>), Error> {
    match keeper::checking(start) {
        (_, Findings { unfit: Some((actor, problem)), .. }) => {
            Err(Error::checkpoint(actor, problem))
        }
        (result, findings) => Ok((result, findings.unclaimed)),
    }
}
