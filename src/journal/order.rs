//! Finding foreign combinators that poll in a random order, as `select!` does.
//!
//! A replay could not follow one. They look like any `join`, so when two parts are first seen side
//! by side outside a fork of ours, the behavior gets some idle steps, and their orders are compared.

use std::collections::{BTreeSet, HashSet};

use super::entry::Number;
use super::log::{Log, Unsavable};
use crate::state::Site;

/// Two branches keep their order through all of these once in four billion times.
const ROLL_CALLS: u8 = 33;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Answer {
    wait: Number,
    section: usize,
    site: Site,
}

#[derive(Default)]
pub(super) struct Order {
    /// Pairs that have kept their order, and those of the roll calls in progress.
    steady: HashSet<(Site, Site)>,
    on_trial: Vec<(Site, Site)>,
    has_seen_new_pair: bool,
    calls: u8,
    first: Vec<Answer>,
    latest: Vec<Answer>,
}

impl Order {
    pub(super) fn is_calling(&self) -> bool {
        self.calls > 0
    }

    pub(super) fn note_pair(&mut self, log: &Log, pair: (Site, Site)) {
        let is_savable = log.around(log.current).all(|it| log.sections[it].unsavable.is_none());
        if is_savable && !self.steady.contains(&pair) {
            self.has_seen_new_pair = true;
            self.on_trial.extend((self.calls == 1).then_some(pair));
        }
    }

    #[inline]
    pub(super) fn answer(&mut self, log: &Log, wait: Number, site: Site) {
        if self.is_calling() {
            self.latest.push(Answer { wait, section: log.current, site });
        }
    }

    /// Called after each step. Returns whether a roll call must follow.
    #[inline]
    pub(super) fn calls_roll(&mut self, log: &mut Log) -> bool {
        (self.has_seen_new_pair || self.is_calling()) && self.next_call(log)
    }

    #[cold]
    fn next_call(&mut self, log: &mut Log) -> bool {
        let sorted = |answers: &[Answer]| answers.iter().copied().collect::<BTreeSet<_>>();
        if self.first != self.latest && sorted(&self.first) == sorted(&self.latest) {
            self.refuse_shuffled(log);
            self.on_trial.clear();
        }
        self.first = std::mem::take(&mut self.latest);
        self.calls += 1;
        if !std::mem::take(&mut self.has_seen_new_pair) || self.calls > ROLL_CALLS {
            self.steady.extend(self.on_trial.drain(..).filter(|_| self.calls > ROLL_CALLS));
            (self.calls, self.first) = (0, Vec::new());
        }
        self.is_calling()
    }

    /// Where the two orders part, the round that holds both waits holds the combinator.
    fn refuse_shuffled(&self, log: &mut Log) {
        let mut unmatched = BTreeSet::new();
        for (a, b) in self.first.iter().zip(&self.latest).filter(|(a, b)| a != b) {
            let holds_b = |&outer: &usize| log.around(b.section).any(|it| it == outer);
            let shared = log.around(a.section).find(holds_b);
            if let Some(section) = shared.filter(|_| unmatched.is_empty()) {
                log.give_up(section, Unsavable::RandomOrder { site: a.site.min(b.site) });
            }
            for wait in [a.wait, b.wait] {
                _ = unmatched.remove(&wait) || unmatched.insert(wait);
            }
        }
    }
}
