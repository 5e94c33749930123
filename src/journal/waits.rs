//! How a wait is written down and played back.

use std::task::Poll;

use super::current::{
    Journal, callback, diverge, is_recorded, is_replaying, with_journal, with_kept, with_log,
    with_replay,
};
use super::entry::{Number, Op};
use super::log::Log;
use super::marks::Mark;
use super::order::Trail;
use super::parts::EntryId;
use crate::raw::{pass, retell};
use crate::state::{Alerts, BehaviorId, ClockId, Kind, Memory, Mode, Outcome, Site};
use crate::step;

/// Whether this poll must go through [`poll_wait`]. Most have nothing to write but a plain end.
#[inline]
pub(crate) fn follows_closely(entry: &EntryId, kind: Kind, memory: &impl Memory) -> bool {
    let special = Mode::REPLAYING | Mode::SURVEYED;
    is_recorded()
        && (entry.number().is_none()
            || match kind {
                Kind::Until | Kind::Sleep | Kind::Tween | Kind::Never => {
                    step::mode().intersects(special)
                        || memory.time().is_some_and(|(_, clock)| clock != step::clock())
                }
                Kind::Wait | Kind::Event | Kind::EventIf | Kind::Each => {
                    step::mode().intersects(special | Mode::EVENT)
                }
                _ => true,
            })
}

#[cold]
#[inline(never)]
pub(crate) fn note_plain_end(entry: &EntryId, site: &Site) {
    let end = |of| Op::End { of, in_first_poll: false, outcome: Outcome::Nothing };
    with_log(|log| Some(log.write(site, end(entry.number()?))));
}

/// Polls a wait of a recorded behavior. `ending` turns its output into an outcome and back, or
/// into `None` if it could not have ended so.
#[inline]
pub(crate) fn poll_wait<M: Memory, T>(
    (entry, kind, site): (&mut EntryId, Kind, Site),
    memory: &mut M,
    advance: impl Fn(&mut M) -> Poll<T>,
    ending: (impl Fn(&T, Site) -> Outcome, impl Fn(Outcome) -> Option<T>),
) -> Poll<T> {
    let is_new = entry.number().is_none();
    if is_new && is_replaying() {
        let op = Op::begin(kind, memory.length());
        if with_replay(|it, log| Some(it.defers(log, (site, entry.place(log)), &op))) == Some(true)
        {
            return Poll::Pending;
        }
    }
    if step::mode().contains(Mode::SURVEYED) {
        survey(entry.number(), site);
    }
    let is_first_poll = is_new && entry.issue(kind, memory.length(), site);
    match (entry.number(), is_replaying()) {
        (Some(of), false) => {
            record((entry, of, kind, site), is_first_poll, memory, advance, ending.0)
        }
        (Some(_), true) => replay(entry, site, is_first_poll, memory, ending.1),
        (None, false) => advance(memory),
        (None, true) => Poll::Pending,
    }
}

fn survey(wait: Option<Number>, site: Site) {
    // Those with wakers of their own cannot be saved anyway.
    let is_beside =
        matches!(Trail::get(), Trail::Behind | Trail::Beside) && !step::has_alert(Alerts::FOREIGN);
    Trail::None.set();
    with_journal(|Journal { log, order, .. }| match wait {
        Some(wait) => order.answer(log, wait, site),
        None if is_beside => order.note_side_by_side(log),
        None => {}
    });
}

#[inline]
fn record<M: Memory, T>(
    (entry, of, kind, site): (&EntryId, Number, Kind, Site),
    in_first_poll: bool,
    memory: &mut M,
    advance: impl Fn(&mut M) -> Poll<T>,
    outcome: impl Fn(&T, Site) -> Outcome,
) -> Poll<T> {
    let time = memory.time();
    // The end comes before whatever a picker does, because a replay runs the picker at the end.
    let reserved = (kind == Kind::Wait).then(|| with_log(Log::take_number)).flatten();
    let result = match reserved {
        Some(_) => callback(true, || advance(memory)),
        None => advance(memory),
    };
    if let Poll::Ready(output) = &result {
        let op = Op::End { of, in_first_poll, outcome: outcome(output, site) };
        with_log(|log| {
            let number = reserved.unwrap_or_else(|| log.take_number());
            log.insert(number, site, op);
        });
        if in_first_poll {
            entry.store(|| Mark::EndedAtOnce.state());
        }
        return result;
    }
    if in_first_poll {
        // Parts come to run side by side only when one begins.
        pass(|pass| pass.mode.update(|mode| mode | Mode::SURVEYED));
        Trail::Behind.set();
    }
    if let Some(reserved) = reserved {
        // A picker that declined the event is not run again, so what it did is not kept.
        with_log(|log| (log.next > reserved + 1).then(|| log.forget(log.current, reserved)));
    }
    if let Some((word, clock)) = memory.time().filter(|&it| in_first_poll || Some(it) != time) {
        entry.store_timed(|| ([word], clock.to_word()));
    }
    result
}

fn replay<T>(
    entry: &EntryId,
    site: Site,
    is_first_poll: bool,
    memory: &mut impl Memory,
    output: impl Fn(Outcome) -> Option<T>,
) -> Poll<T> {
    if is_first_poll || step::clock() != ClockId::HOST {
        let ([time], clock) = entry.load_timed();
        match step::clock().as_of(clock) {
            Err(_) if !is_first_poll => {}
            Ok(clock) | Err(clock) => memory.resume(time, clock),
        }
    }
    let Some(outcome) = entry.take_end(is_first_poll) else { return Poll::Pending };
    let output = callback(true, || output(outcome));
    if output.is_none() {
        diverge(site, "this wait does not accept what ended the saved one");
    }
    output.map_or(Poll::Pending, Poll::Ready)
}

/// The outcome of a wait that this step's event has ended.
pub(crate) fn keep_event(site: Site) -> Outcome {
    let keep = || {
        let index = with_log(|log| log.is_listening().then(|| log.events.take()))??;
        with_kept(|kept| kept.keep_event(index, site))?;
        Some(Outcome::Event(index))
    };
    keep().unwrap_or(Outcome::Nothing)
}

/// What the scope or the loan `id` makes of a kept event.
pub(crate) fn kept_event<E: ?Sized + 'static>(id: BehaviorId, outcome: Outcome) -> Option<Box<E>> {
    let Outcome::Event(index) = outcome else { return None };
    let event = retell(id, with_kept(|kept| Some(kept.event(index)))?)?;
    event.downcast().ok().map(|boxed| *boxed)
}
