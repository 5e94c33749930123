//! Which of the waits under a foreign combinator begins next in a replay.
//!
//! A `select!` that ended in its first step has left only lines to tell its order by, and an edit may
//! have moved those. So a wait in doubt stays pending, and further polls show whether the order varies.

use super::entry::Number;
use super::order::{EVIDENCE, period_of};
use crate::state::Site;

/// How many branches a `select!` is taken to have at most.
pub(super) const MAX_SHUFFLED: usize = 64;

/// How well a new wait fits the entry at the head.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Good,
    /// By its kind, but not by its line.
    Doubtful,
    None,
}

pub(super) enum Turn {
    Now,
    Later,
    /// Nothing has fitted better.
    Unclaimed(Rivals),
}

/// What the polls have shown of the waits in doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rivals {
    None,
    /// Or they rotate, as in `tokio::join!`.
    KeepTheirOrder,
    Shuffle,
}

#[derive(Default)]
pub(super) struct Turns {
    /// The entry that the rest is about.
    at: Number,
    must_retry: bool,
    /// Whether waits were put off earlier in this poll, for another entry, and so have yet to try this one.
    is_partial: bool,
    polls: usize,
    /// The waits in doubt in this poll.
    doubtful: Vec<Site>,
    /// The first of those in each earlier poll.
    leaders: Vec<Site>,
    rivals: Option<Rivals>,
}

impl Turns {
    pub(super) fn of(&mut self, site: Site, fit: Fit, at: Number) -> Turn {
        if fit == Fit::Good && self.at != at {
            return Turn::Now;
        }
        if self.at != at {
            let must_retry = self.must_retry;
            *self = Self { at, must_retry, is_partial: must_retry, ..Self::default() };
        }
        // A steady order is that of the first poll, but its leader may have been dropped since.
        let follows = self.leaders.first().is_some_and(|&leader| leader != site)
            && self.polls < self.leaders.len() + MAX_SHUFFLED;
        match self.rivals {
            // Behind one in doubt, a line may fit because all have moved. In a shuffle it will lead.
            None if fit == Fit::Good && self.doubtful.is_empty() => return Turn::Now,
            None if fit != Fit::None => self.doubtful.push(site),
            Some(rivals) if !follows => return Turn::Unclaimed(rivals),
            _ => {}
        }
        self.must_retry = true;
        Turn::Later
    }

    /// Ends a poll. Returns whether a wait was put off in it.
    pub(super) fn retries(&mut self) -> bool {
        if !std::mem::take(&mut self.must_retry) {
            return false;
        }
        self.polls += 1;
        if !std::mem::take(&mut self.is_partial) && self.rivals.is_none() {
            self.leaders.extend(self.doubtful.first());
            self.rivals = self.judge();
        }
        self.doubtful.clear();
        true
    }

    fn judge(&self) -> Option<Rivals> {
        if self.doubtful.iter().all(|&site| site == self.doubtful[0]) {
            return Some(Rivals::None);
        }
        if self.leaders.len() < EVIDENCE * self.doubtful.len().min(MAX_SHUFFLED) {
            return None;
        }
        // A rotation must first come round to where it began.
        period_of(&self.leaders).map_or(Some(Rivals::Shuffle), |period| {
            self.polls.is_multiple_of(period).then_some(Rivals::KeepTheirOrder)
        })
    }
}
