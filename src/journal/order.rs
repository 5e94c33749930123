//! Finding foreign combinators that poll in a random order, as `select!` does.
//!
//! A replay could not follow one. They look like any `join`, so when two waits begin side by side
//! outside a fork of ours, the behavior gets some idle steps, and their orders are compared.

use std::cell::Cell;

use super::entry::Number;
use super::log::{Log, Unsavable};
use crate::raw::pass;
use crate::state::Site;

/// Two shuffled branches show no change in this many more calls once in four billion times.
pub(super) const EVIDENCE: usize = 32;
/// `tokio::join!` rotates its branches, which is no matter to a replay. This is the longest cycle.
const MAX_PERIOD: usize = 32;

/// Where the poll stands to a wait that has just begun and is pending.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trail {
    None,
    /// Nothing of ours lies in between, so whatever is polled next runs beside it.
    Behind,
    /// In a fork that runs beside it.
    Beside,
    /// In a later branch of a fork around it.
    InOurFork,
}

thread_local! {
    /// With the pass that it is about.
    static TRAIL: Cell<(Trail, u64)> = const { Cell::new((Trail::None, 0)) };
}

impl Trail {
    pub(super) fn get() -> Self {
        let (trail, number) = TRAIL.get();
        if number == pass(|pass| pass.number.get()) { trail } else { Self::None }
    }

    #[inline]
    pub(super) fn set(self) {
        TRAIL.set((self, pass(|pass| pass.number.get())));
    }

    pub(super) fn turn_into(self, new: Self) {
        if Self::get() == self {
            new.set();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Answer {
    wait: Number,
    section: usize,
    site: Site,
}

#[derive(Default)]
pub(super) struct Order {
    is_wanted: bool,
    /// The first entry of this step.
    pub(super) step_began_at: Number,
    /// The pending waits in the order of each roll call. The last is in progress.
    calls: Vec<Vec<Answer>>,
}

impl Order {
    pub(super) fn is_calling(&self) -> bool {
        !self.calls.is_empty()
    }

    pub(super) fn note_side_by_side(&mut self, log: &Log) {
        self.is_wanted |= log.around(log.current).all(|it| log.sections[it].unsavable.is_none());
    }

    pub(super) fn answer(&mut self, log: &Log, wait: Number, site: Site) {
        if let Some(call) = self.calls.last_mut() {
            call.push(Answer { wait, section: log.current, site });
        }
    }

    /// Called after each step. Returns whether a roll call must follow.
    #[inline]
    pub(super) fn calls_roll(&mut self, log: &mut Log) -> bool {
        self.step_began_at = log.next;
        (self.is_wanted || self.is_calling()) && self.next_call(log)
    }

    #[cold]
    fn next_call(&mut self, log: &mut Log) -> bool {
        let is_steady =
            self.calls.len() > EVIDENCE && self.calls.iter().all(|it| *it == self.calls[0]);
        if is_steady || self.calls.len() == EVIDENCE + MAX_PERIOD {
            refuse_shuffled(&std::mem::take(&mut self.calls), log);
            self.is_wanted = false;
            return false;
        }
        self.calls.push(Vec::new());
        true
    }
}

/// After how many items they repeat. A shuffle does not.
pub(super) fn period_of<T: PartialEq>(items: &[T]) -> Option<usize> {
    let repeats = |&period: &usize| items.iter().skip(period).zip(items).all(|(a, b)| a == b);
    (1..=MAX_PERIOD.min(items.len().div_ceil(2))).find(repeats)
}

fn refuse_shuffled(calls: &[Vec<Answer>], log: &mut Log) {
    let sorted = |call: &[Answer]| call.iter().copied().collect::<std::collections::BTreeSet<_>>();
    // A foreign future may have moved on meanwhile, and other waits with it.
    let last = sorted(&calls[calls.len() - 1]);
    let calls =
        Vec::from_iter(calls.iter().filter(|it| it.len() == last.len() && sorted(it) == last));
    for place in 0..calls.first().map_or(0, |call| call.len()) {
        let answers = Vec::from_iter(calls.iter().map(|call| call[place]));
        if period_of(&answers).is_some() {
            continue;
        }
        // The round that holds all these waits holds the combinator.
        let holds_all =
            |&outer: &usize| answers.iter().all(|it| log.around(it.section).any(|it| it == outer));
        let section = log.around(answers[0].section).find(holds_all);
        if let Some((section, site)) = section.zip(answers.iter().map(|it| it.site).min()) {
            log.give_up(section, Unsavable::RandomOrder { site });
        }
    }
}
