//! Our waits under foreign combinators, which poll only the children that were woken.
//!
//! Such a wait *parks* the waker that it was polled with. Each pass begins with a *sweep*, which
//! wakes them all, so those waits see its input and ask for the next like any other. A foreign
//! combinator may stop half way and wake itself, so the pass then *repolls*, under the same number:
//! no wait sees an input twice, and what the skipped waits have asked for stands.

use std::task::{Context, Poll, Waker};

use super::asks::{asked, has_plain_context};
use super::budget::note_repoll;
use super::observe::OpenNode;
use super::view::has_alert;
use crate::raw::{is_lent, pass, with_lazy_extras};
use crate::state::{Alerts, Asks, BUDGET, Extras, Note, Repolls, lock};

/// Repolls allowed beyond one for each waker that was parked or woken.
const SPARE_REPOLLS: u64 = 4;
/// The most that a future gets which keeps waking itself. Each freeze and each resume earns one
/// more, since its sweep makes the foreign combinator around it stop.
const MAX_REPOLLS: u64 = 10_000;
const MAX_EARNED_REPOLLS: u64 = BUDGET as u64 / 4;

fn with_extras<R>(access: impl FnOnce(&Extras) -> R) -> Option<R> {
    with_lazy_extras(|extras| extras.get().map(|extras| access(extras)))?
}

/// The waker whose clones are equal to it, if the behavior has one.
fn real_waker() -> Option<Waker> {
    with_extras(|extras| extras.waker.clone())
}

/// Parks `waker` if it is foreign, and returns whether it is.
#[cold]
#[inline(never)]
pub(crate) fn park(waker: &Waker) -> bool {
    let park = |extras: &Extras| {
        let is_foreign = waker.data() != extras.waker.data();
        if is_foreign {
            let waker = waker.clone();
            let mut parked = lock(&extras.parked);
            if !parked.wakers.last().is_some_and(|last| last.will_wake(&waker)) {
                parked.wakers.push(waker);
                parked.traffic += 1;
            }
            pass(|pass| pass.alert(Alerts::FOREIGN));
        }
        is_foreign
    };
    !is_lent(waker) && with_lazy_extras(|it| park(it.get_or_init(Box::default))) == Some(true)
}

/// If any wait is under a foreign combinator, a number that changes when all must ask again.
#[inline]
pub(crate) fn sweeps() -> Option<u64> {
    #[cold]
    fn count() -> Option<u64> {
        with_extras(|extras| lock(&extras.parked).sweeps)
    }

    if has_alert(Alerts::FOREIGN) { count() } else { None }
}

/// A number that changes when a foreign future may have become ready.
pub(crate) fn wakes() -> u64 {
    with_extras(|extras| extras.wakes.count()).unwrap_or(0)
}

fn sweep(extras: &Extras) {
    // Wakers are user code, so they are woken and dropped outside the lock.
    let mut wakers = std::mem::take(&mut lock(&extras.parked).wakers);
    let count = wakers.len() as u64;
    wakers.iter().for_each(Waker::wake_by_ref);
    wakers.clear();
    let mut parked = lock(&extras.parked);
    (parked.traffic, parked.sweeps) = (parked.traffic + count, parked.sweeps + 1);
    // Keeps the capacity, so that a warm step allocates nothing.
    wakers.append(&mut parked.wakers);
    parked.wakers = wakers;
}

fn no_repolls_yet(extras: &Extras) -> Repolls {
    let parked = lock(&extras.parked);
    Repolls { made: 0, traffic: parked.traffic, view_changes: parked.view_changes }
}

pub(super) fn begin_pass(extras: &Extras) {
    extras.wakes.begin_poll();
    let repolls = no_repolls_yet(extras);
    let mut parked = lock(&extras.parked);
    (parked.repolls, parked.sweeps) = (repolls, parked.sweeps + 1);
    if !parked.wakers.is_empty() {
        drop(parked);
        pass(|pass| pass.alert(Alerts::FOREIGN));
        sweep(extras);
        extras.wakes.begin_poll();
    }
}

#[derive(PartialEq)]
pub(super) enum Verdict {
    Complete,
    Repoll,
    /// The behavior stays woken, and goes on at the next host call.
    GaveUp,
}

/// Decides after a pending poll whether another must follow. `before` was asked ahead of the first.
fn judge(extras: &Extras, repolls: &mut Repolls, before: Asks) -> Verdict {
    let must_ask_again = !pass(|pass| pass.take_alerts(Alerts::WITHDRAWN)).is_empty();
    if !has_alert(Alerts::FOREIGN) || !must_ask_again && !extras.wakes.is_woken() {
        return Verdict::Complete;
    }
    if must_ask_again {
        sweep(extras);
    }
    let Repolls { traffic, view_changes, .. } = no_repolls_yet(extras);
    let earned = (view_changes - repolls.view_changes).min(MAX_EARNED_REPOLLS);
    if repolls.made >= (traffic - repolls.traffic + SPARE_REPOLLS).min(MAX_REPOLLS + earned) {
        return Verdict::GaveUp;
    }
    if must_ask_again {
        // An earlier poll's asks may be those of a loser.
        pass(|pass| pass.set_asks(before));
    }
    repolls.made += 1;
    note_repoll();
    extras.wakes.begin_poll();
    Verdict::Repoll
}

pub(super) fn judge_on_budget_of_pass(extras: &Extras, before: Asks) -> Verdict {
    let mut repolls = lock(&extras.parked).repolls;
    let verdict = judge(extras, &mut repolls, before);
    lock(&extras.parked).repolls = repolls;
    verdict
}

/// Polls a body so that each of its waits is reached, for a view that is gone when the pass repolls.
/// If the view `is_new`, waits that this pass has polled under another are polled again.
pub(crate) fn poll_wholly<T>(
    context: &mut Context<'_>,
    is_new: bool,
    mut poll: impl FnMut(&mut Context<'_>) -> Poll<T>,
) -> Poll<T> {
    // A foreign combinator further out would swallow the wakes that ask for a repoll.
    let own = (!has_plain_context(context) && park(context.waker())).then(real_waker).flatten();
    let mut whole = WholePoll::begin(is_new);
    let mut repoll = OpenNode(None);
    loop {
        let result = match &own {
            Some(own) => poll(&mut Context::from_waker(own)),
            None => poll(context),
        };
        repoll.keep_if(false);
        if result.is_ready() || !whole.needs_repoll() {
            return result;
        }
        repoll = OpenNode::new(|| Note::OpenDraft);
    }
}

/// Keeps the wakes and withdrawals outside a body apart from those in it.
struct WholePoll {
    /// A new view comes once, and has a budget of its own.
    own_repolls: Option<Repolls>,
    made: u64,
    before: Asks,
    outer_alerts: Alerts,
    /// Whether wakes were taken that may have been meant for another branch.
    owes_wake: bool,
}

impl WholePoll {
    fn begin(is_new: bool) -> Self {
        let outer_alerts = pass(|pass| pass.take_alerts(Alerts::WITHDRAWN));
        let (mut own_repolls, mut owes_wake) = (None, false);
        if has_alert(Alerts::FOREIGN) {
            with_extras(|extras| {
                if is_new {
                    own_repolls = Some(no_repolls_yet(extras));
                    lock(&extras.parked).view_changes += 1;
                    sweep(extras);
                }
                owes_wake = extras.wakes.begin_poll();
            });
        }
        Self { own_repolls, made: 0, before: asked(), outer_alerts, owes_wake }
    }

    fn needs_repoll(&mut self) -> bool {
        let verdict = |extras: &Extras| match &mut self.own_repolls {
            Some(own) => judge(extras, own, self.before),
            None if self.made < SPARE_REPOLLS => {
                judge(extras, &mut no_repolls_yet(extras), self.before)
            }
            None => judge_on_budget_of_pass(extras, self.before),
        };
        let again = has_alert(Alerts::FOREIGN) && with_extras(verdict) == Some(Verdict::Repoll);
        self.owes_wake |= again;
        self.made += 1;
        again
    }
}

impl Drop for WholePoll {
    fn drop(&mut self) {
        pass(|pass| pass.alert(self.outer_alerts));
        if self.owes_wake {
            with_extras(|extras| extras.waker.wake_by_ref());
        }
    }
}
