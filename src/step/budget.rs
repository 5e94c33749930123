//! The guards against behaviors that never come to rest.

use std::cell::Cell;

use crate::raw::{current_id, pass, with_lazy_extras};
use crate::state::{BUDGET, BehaviorId, LazyExtras, Pass, Site, lock, misuse};

/// The most that one pass may poll. It stops a loop that is slow to come back to a part, or never does.
const MAX_POLLS: u32 = 20 * BUDGET;

/// Counts one move that needed no input, and blames `site` if it is one too many. It is a reference
/// so that it is read only then.
#[inline]
pub(crate) fn spend(site: &Site) {
    let (left, ran_out) = pass(|pass| pass.fuel.get()).overflowing_sub(1);
    pass(|pass| pass.fuel.set(left));
    if ran_out {
        run_out(site);
    }
}

#[cold]
#[inline(never)]
fn run_out(site: &Site) {
    // On a plain executor nothing refills the fuel, so its end means nothing there.
    if current_id().is_some() {
        // The next move panics as well, in case this panic is caught.
        pass(|pass| pass.fuel.set(0));
        misuse::runaway(site);
    }
}

/// Counts a poll of the part that holds `site`, to catch a plain `loop` that spends nothing.
///
/// A million polls may be honest breadth, so only a million of one part are a runaway.
#[inline]
pub(crate) fn count_poll(site: &Site) {
    let left = pass(|pass| pass.polls_until_audit.get()).wrapping_sub(1);
    pass(|pass| pass.polls_until_audit.set(left));
    if left == 0 {
        audit(site);
    }
}

/// Says that the polls so far have led somewhere, although they spent nothing.
#[cfg(feature = "save")]
pub(crate) fn note_progress() {
    SUSPECT.set(None);
}

/// Says that the same parts will rightly be polled again. A loop may cause that in every round.
pub(super) fn note_repoll() {
    let anew = |old: Suspect| Suspect {
        returns: 0,
        polls: 0,
        repolls: old.repolls.saturating_add(1),
        ..old
    };
    SUSPECT.set(SUSPECT.get().map(anew));
}

/// The part that a loop may keep coming back to, found as Brent's algorithm finds a cycle.
#[derive(Clone, Copy)]
struct Suspect {
    /// The behavior, its pass and its fuel. A change in any is progress, or is counted elsewhere.
    moment: (Option<BehaviorId>, u64, u32),
    /// Its address and its source.
    part: (usize, Site),
    returns: u32,
    /// The polls of any part since the last repoll, and the repolls in this moment.
    polls: u32,
    repolls: u32,
    /// The polls of others since the last return.
    absence: u32,
    patience: u32,
}

thread_local! {
    static SUSPECT: Cell<Option<Suspect>> = const { Cell::new(None) };
}

#[cold]
#[inline(never)]
fn audit(site: &Site) {
    let moment = pass(|pass| (current_id(), pass.number.get(), pass.fuel.get()));
    // A parser lends its state as a step does, but makes no passes.
    let is_step = moment.0.is_some() && moment.1 > 0;
    let part = (std::ptr::from_ref(site).addr(), *site);
    let new = Suspect { moment, part, returns: 0, polls: 0, repolls: 0, absence: 0, patience: 1 };
    let old = SUSPECT.get().filter(|old| old.moment == moment && is_step);
    let suspect = old.map_or(new, |old| match old {
        _ if old.part == part => Suspect { returns: old.returns + 1, absence: 0, ..old },
        _ if old.absence < old.patience => Suspect { absence: old.absence + 1, ..old },
        _ => Suspect { patience: old.patience.saturating_mul(2), ..new },
    });
    let (polls, repolls) = old.map_or((0, 0), |old| (old.polls.saturating_add(1), old.repolls));
    let suspect = Suspect { polls, repolls, ..suspect };
    SUSPECT.set(Some(suspect));
    let next = if old.is_some() { 1 } else { Pass::POLLS_BETWEEN_AUDITS };
    pass(|pass| pass.polls_until_audit.set(next));
    // Parked wakers keep their tasks' memory, so under a foreign combinator no address comes back.
    let parked = |extras: &LazyExtras| Some(lock(&extras.get()?.parked).wakers.len());
    let piles_up = || with_lazy_extras(parked).flatten() > Some(2 * BUDGET as usize);
    if suspect.returns.max(repolls) > BUDGET || suspect.absence % 1_024 == 1_023 && piles_up() {
        misuse::runaway(site);
    }
    if polls > MAX_POLLS {
        misuse::too_many_polls(site, MAX_POLLS);
    }
}
