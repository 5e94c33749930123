//! What follows a pending poll: another, or rest.

use std::sync::atomic::Ordering;
use std::task::Context;

use super::budget::spend;
use super::exit::{cancelling, raise_exit_panic};
use super::foreign::{self, Verdict};
use super::header::Schedule;
use super::view::{has_alert, mode, now};
use crate::raw::pass;
use crate::state::{Alerts, Asks, LazyExtras, Mode, NEVER, Note, TaskFlags, Wants};

pub(super) enum Next {
    Poll,
    Rest,
    /// An exit action has panicked while the host is unwinding.
    Finish,
}

#[inline]
pub(super) fn rests_at_once(extras: &LazyExtras, schedule: &mut Schedule) -> bool {
    if pass(|pass| !pass.alerts.get().is_empty()) || extras.get().is_some() {
        std::hint::cold_path();
        return false;
    }
    rest(schedule);
    true
}

#[inline]
pub(super) fn next<'a>(
    extras: &'a LazyExtras,
    schedule: &mut Schedule,
    context: &mut Context<'a>,
) -> Next {
    let is_only_stale = pass(|pass| pass.alerts.get()) == Alerts::STALE && extras.get().is_none();
    if is_only_stale && looks_again(schedule) {
        Next::Poll
    } else {
        next_with_care(extras, schedule, context)
    }
}

#[inline]
fn rest(schedule: &mut Schedule) {
    let Asks { wants, deadline } = pass(|pass| pass.asks());
    (schedule.flags, schedule.deadline) = (wants.into(), deadline);
}

/// Lowers all alerts, and begins another pass if a condition has yet to see a write.
#[inline]
fn looks_again(schedule: &mut Schedule) -> bool {
    let is_stale = pass(|pass| pass.alerts.replace(Alerts::empty())).contains(Alerts::STALE);
    let looks = is_stale && pass(|pass| pass.wants.get().contains(Wants::CONDITIONS));
    if looks {
        spend(&pass(|pass| pass.outdated_by.get()));
        schedule.passes += 1;
        pass(|pass| pass.begin(schedule.passes, (pass.mode.get() - Mode::INPUT) | Mode::SETTLING));
    }
    looks
}

#[cold]
#[inline(never)]
fn next_with_care<'a>(
    lazy: &'a LazyExtras,
    schedule: &mut Schedule,
    context: &mut Context<'a>,
) -> Next {
    raise_exit_panic();
    if has_alert(Alerts::EXIT_PANICKED) {
        return Next::Finish;
    }
    if has_alert(Alerts::HALTED) {
        pass(|pass| pass.alerts.set(Alerts::empty()));
        schedule.flags = TaskFlags::HALTED | (schedule.flags & TaskFlags::HAS_EXTRAS);
        schedule.deadline = NEVER;
        return Next::Rest;
    }
    let Some(extras) = lazy.get() else {
        // The conditions that a write had outdated have lost a race since.
        rest(schedule);
        return Next::Rest;
    };
    let verdict = foreign::judge_on_budget_of_pass(extras, Asks::NOTHING);
    extras.tell(Note::EndPoll { repoll_follows: verdict == Verdict::Repoll });
    match verdict {
        Verdict::Complete => {}
        Verdict::Repoll => return Next::Poll,
        // Some waits may not have been reached, so what they last asked for still stands.
        Verdict::GaveUp => {
            let wants = Wants::from_bits_truncate(schedule.flags.bits());
            let deadline = if schedule.deadline > now() { schedule.deadline } else { NEVER };
            pass(|pass| pass.ask(Asks { wants, deadline }));
        }
    }
    if looks_again(schedule) {
        begin_pass_with_extras(lazy, context);
        return Next::Poll;
    }
    rest(schedule);
    schedule.flags |= TaskFlags::HAS_EXTRAS;
    extras.wakes.end_step();
    Next::Rest
}

#[cold]
#[inline(never)]
pub(super) fn begin_pass_with_extras<'a>(extras: &'a LazyExtras, context: &mut Context<'a>) {
    let Some(extras) = extras.get() else { return };
    foreign::begin_pass(extras);
    pass(|pass| pass.mode.update(|mode| mode | Mode::HAS_EXTRAS));
    // Clones of the lent waker are not equal to it, and a reactor that compares them would spin.
    if extras.has_met_foreign.load(Ordering::Relaxed) && !mode().contains(Mode::NEEDS_LENT_WAKER) {
        *context = Context::from_waker(&extras.waker);
    }
    if extras.tell(Note::BeginPass { now: now() }).is_some() {
        pass(|pass| {
            pass.mode.update(|mode| mode | Mode::INSPECTED);
            pass.plain_context.set(0);
        });
    }
}

/// Marks the task as finished, and then runs `drop_future`, in which an exit action may panic.
#[cold]
pub(super) fn finish(extras: &LazyExtras, schedule: &mut Schedule, drop_future: &mut dyn FnMut()) {
    /// The record outlasts the step, and our combinators also run on plain executors.
    struct LowerAlerts;

    impl Drop for LowerAlerts {
        fn drop(&mut self) {
            pass(|pass| pass.alerts.set(Alerts::empty()));
        }
    }

    let _lower = LowerAlerts;
    (schedule.flags, schedule.deadline) = (TaskFlags::FINISHED, NEVER);
    if let Some(extras) = extras.get() {
        extras.wakes.forward_to(None);
        extras.tell(Note::Finish);
    }
    cancelling(drop_future);
}
