//! The rare parts of a step: an annex to serve, and polls that have to follow the first.

use super::annex::{Annex, ForeignProgress, LazyAnnex};
use super::head::Rest;
use super::ledger::Mode;
use super::probe::Note;
use super::record::{self, ledger};
use super::{NEVER, Wants, now, spend};

#[cold]
#[inline(never)]
pub(super) fn begin_annexed(annex: &LazyAnnex) {
    let Some(annex) = annex.get() else { return };
    annex.begin_step();
    if annex.tell(Note::BeginStep { now: now() }).is_some() {
        ledger(|ledger| ledger.mode.update(|mode| mode | Mode::INSPECTED));
        record::leave_fast_path();
    }
}

/// Decides after a pending poll whether the task may rest. If so, fills in `rest`, and if not,
/// readies the next poll.
#[cold]
#[inline(never)]
pub(super) fn comes_to_rest(lazy: &LazyAnnex, rest: &mut Rest) -> bool {
    let wants = ledger(|ledger| ledger.wants.get());
    if wants.has(Wants::HALTED) {
        (rest.wants, rest.deadline) = (Wants::HALTED | (rest.wants & Wants::ANNEXED), NEVER);
        return true;
    }
    let annex = lazy.get();
    if annex.is_some_and(|annex| needs_repoll(annex, rest)) {
        return false;
    }
    let is_outdated = wants.has(Wants::STALE) && wants.has(Wants::CONDITIONS);
    if let Some(write) = ledger(|ledger| ledger.outdated_by.get()).filter(|_| is_outdated) {
        spend(&write);
        rest.step += 1;
        ledger(|ledger| {
            ledger.begin_step(rest.step, ledger.mode.get() & (Mode::RECORDED | Mode::REPLAYING))
        });
        begin_annexed(lazy);
        return false;
    }
    rest.wants = ledger(|ledger| ledger.wants.get()) & Wants::INPUTS;
    rest.deadline = ledger(|ledger| ledger.deadline.get());
    if let Some(annex) = annex {
        rest.wants = rest.wants | Wants::ANNEXED;
        annex.signal.end_step();
    }
    true
}

#[cold]
#[inline(never)]
pub(super) fn mark_finished(annex: &LazyAnnex, rest: &mut Rest) {
    (rest.wants, rest.deadline) = (Wants::FINISHED, NEVER);
    if let Some(annex) = annex.get() {
        annex.signal.forward_to(None);
        annex.tell(Note::Finish);
    }
}

/// A re-poll keeps the step's number and what was asked so far: no wait sees the input twice, and
/// those that a foreign combinator skips are not forgotten.
fn needs_repoll(annex: &Annex, rest: &Rest) -> bool {
    let progress = annex.foreign_progress();
    let again = matches!(progress, ForeignProgress::PollAgain);
    annex.tell(Note::EndPoll { repoll_follows: again });
    if let ForeignProgress::GaveUp = progress {
        // Some waits may not have been reached, so what they last asked for still stands.
        ledger(|ledger| ledger.want(rest.wants & Wants::INPUTS));
        if rest.deadline > now() {
            ledger(|ledger| ledger.want_deadline(rest.deadline));
        }
    }
    again
}
