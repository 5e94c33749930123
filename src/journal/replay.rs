//! Taking saved entries one by one, and saying where the code left their path.

use std::fmt::Display;

use super::entry::{Number, Op, SavedEntry};
use super::log::Log;
use super::marks::Mark;
use super::passes::Passes;
use super::place::Place;
use super::turns::{Fit, MAX_SHUFFLED, Rivals, Turn, Turns};
use crate::state::Site;

#[derive(Default)]
pub(super) struct Replay {
    /// The entries still to come, the head last.
    ahead: Vec<SavedEntry>,
    /// Those in which the last entry was taken.
    passes: Passes,
    divergence: Option<Divergence>,
    /// The `during`s that [`Op::States`] speaks of, in order.
    pub(super) states: Vec<(u64, bool)>,
    /// The parts that have been polled, and whose next entry was not at the head.
    pub(super) waiting: Vec<Number>,
    /// Whether the code is known to be the saved one, so that no line has moved.
    is_same_code: bool,
    /// By how many lines the code of the last entry has moved since it was saved.
    shift: u32,
    turns: Turns,
    guesses: Vec<Guess>,
    /// How many entries at the head were guesses, and have been given back.
    given_back: usize,
    /// Which entry was at the head after the last poll from the top.
    polled_to: Option<Number>,
    owes_poll: bool,
}

/// A `Begin` that a wait took although its line differs. It may be a loser that the original never polled.
struct Guess {
    number: Number,
    entry: SavedEntry,
    is_dropped: bool,
}

fn is_alike(saved: &Op, found: &Op) -> bool {
    let start = |op: &Op| match *op {
        Op::Begin { kind, argument, .. } => Some((kind, argument)),
        _ => None,
    };
    start(saved).is_some() && start(saved) == start(found)
}

/// The first place at which the code did not do what the saved behavior did.
#[derive(Debug)]
pub(crate) struct Divergence {
    pub(crate) site: Option<Site>,
    pub(crate) detail: String,
    /// Exit actions that a panic runs are off the path too, but the panic is the cause.
    is_after_panic: bool,
}

impl Replay {
    pub(super) fn of(entries: &[SavedEntry], is_same_code: bool) -> Self {
        let (states, entries) = match entries {
            [rest @ .., SavedEntry { op: Op::States { unusual }, .. }] => (unusual.clone(), rest),
            _ => (Vec::new(), entries),
        };
        let ahead = entries.iter().rev().cloned().collect();
        Self { ahead, states, is_same_code, ..Self::default() }
    }

    /// There is none after a divergence.
    pub(super) fn head(&self) -> Option<&SavedEntry> {
        self.ahead.last().filter(|_| self.divergence.is_none())
    }

    /// Takes the head if `accept` makes something of it, and writes it into `log`.
    fn take_if<R>(
        &mut self,
        log: &mut Log,
        site: Site,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let head = self.head().filter(|head| !self.is_same_code || head.line == site.line())?;
        let result = accept(&head.op)?;
        let head = self.pop()?;
        (self.passes, self.shift) = (log.passes(), site.line().wrapping_sub(head.line));
        log.write(site, head.op);
        Some(result)
    }

    /// Like `take_if`, for the part `of`, which can wait, and so does until the head's pass has come.
    pub(super) fn take_if_due<R>(
        &mut self,
        log: &mut Log,
        (of, site): (Number, Site),
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        let is_due = self.head()?.new_pass.is_none_or(|depth| {
            log.passes().begun_since(&self.passes).is_some_and(|begun| begun <= depth)
        });
        let result = if is_due { self.take_if(log, site, accept) } else { None };
        if result.is_none() {
            self.waiting.push(of);
        }
        result
    }

    /// Like `take_if`, for an operation that cannot wait. `found` is that operation.
    pub(super) fn take<R>(
        &mut self,
        log: &mut Log,
        site: Site,
        found: &Op,
        accept: impl FnOnce(&Op) -> Option<R>,
    ) -> Option<R> {
        while self.is_optional(0) && self.head().is_some_and(|head| !is_alike(&head.op, found)) {
            self.pass_by(log);
        }
        let result = self.take_if(log, site, accept);
        if result.is_none() {
            self.diverge(Some(site), format_args!("the code reaches {found}, {}", self.next()));
        }
        result
    }

    fn pop(&mut self) -> Option<SavedEntry> {
        self.given_back = self.given_back.saturating_sub(1);
        self.ahead.pop()
    }

    /// Whether the entry this far behind the head may be that of a loser which is not polled this time.
    fn is_optional(&self, rank: usize) -> bool {
        let entry = self.ahead.iter().rev().nth(rank);
        rank < self.given_back || entry.is_some_and(|it| Mark::Lost.is_on(&it.op))
    }

    fn pass_by(&mut self, log: &mut Log) {
        self.pop();
        log.take_number();
    }

    /// How far behind the head, among the `Begin`s there, one has this operation, its line and its place.
    fn rank_of(&self, (site, place): (Site, Place), op: &Op) -> Option<usize> {
        // The shift of a guess that was given back may be false.
        let has_line = |line: u32| {
            line.wrapping_add(self.shift) == site.line()
                || self.given_back > 0 && line == site.line()
        };
        let has_place = |it: &SavedEntry| !self.is_same_code || it.place.may_be(place);
        self.begins().position(|it| has_line(it.line) && has_place(it) && is_alike(&it.op, op))
    }

    fn begins(&self) -> impl Iterator<Item = &SavedEntry> {
        let entries = self.ahead.iter().rev().take(MAX_SHUFFLED);
        entries.take_while(|entry| matches!(entry.op, Op::Begin { .. }))
    }

    fn fit(&self, op: &Op, rank: Option<usize>) -> Fit {
        if rank == Some(0) {
            return Fit::Good;
        }
        if self.is_same_code || !self.head().is_some_and(|head| is_alike(&head.op, op)) {
            return Fit::None;
        }
        // To put a wait off can upset a `join`, so that takes a sign of a short race.
        let has_loser = rank.is_some() && (0..self.begins().count()).any(|it| self.is_optional(it));
        match has_loser || self.begins().any(|it| Mark::EndedAtOnce.is_on(&it.op)) {
            true => Fit::Doubtful,
            false => Fit::Good,
        }
    }

    /// Whether a wait that is about to begin should let the others under its foreign combinator go first.
    pub(super) fn defers(&mut self, log: &mut Log, (site, place): (Site, Place), op: &Op) -> bool {
        while self.divergence.is_none() {
            let rank = self.rank_of((site, place), op);
            let fit = self.fit(op, rank);
            match self.turns.of(site, fit, log.next) {
                Turn::Later => {
                    self.owes_poll = true;
                    return true;
                }
                Turn::Unclaimed(rivals)
                    if self.is_optional(0)
                        && (fit == Fit::None
                            || rivals == Rivals::Shuffle
                            || rivals == Rivals::None && rank > Some(0)) =>
                {
                    self.pass_by(log);
                }
                Turn::Unclaimed(Rivals::Shuffle) => {
                    self.diverge(Some(site), "this wait has moved, and what polls it shuffles");
                }
                _ => {
                    self.note_guess(log.next, rank == Some(0));
                    break;
                }
            }
        }
        false
    }

    fn note_guess(&mut self, number: Number, has_line: bool) {
        if self.guesses.last().is_some_and(|last| last.number + 1 != number) {
            self.guesses.clear();
        }
        // After a guess, a line fits by the shift of that guess.
        let is_guess = !has_line || !self.guesses.is_empty();
        let entry = self.head().filter(|head| is_guess && !Mark::Lost.is_on(&head.op)).cloned();
        self.guesses.extend(entry.map(|entry| Guess { number, entry, is_dropped: false }));
    }

    /// Gives back the entries that losers have taken by mistake.
    pub(super) fn note_dropped(&mut self, log: &mut Log, part: Number) {
        if let Ok(index) = self.guesses.binary_search_by_key(&part, |it| it.number) {
            self.guesses[index].is_dropped = true;
        }
        while let Some(guess) = self.guesses.pop_if(|it| it.is_dropped && it.number + 1 == log.next)
        {
            log.forget(log.current, guess.number);
            log.next = guess.number;
            self.ahead.push(guess.entry);
            self.given_back += 1;
        }
    }

    /// Whether a wait has deferred, and must be polled again.
    pub(super) fn retries(&mut self) -> bool {
        self.turns.retries() && self.divergence.is_none()
    }

    /// Called after each poll from the top. Returns whether another must follow.
    pub(super) fn goes_on(&mut self, log: &mut Log) -> bool {
        self.waiting.clear();
        let has_moved = self.polled_to.replace(log.next) != Some(log.next);
        if self.retries() | std::mem::take(&mut self.owes_poll) {
            return self.divergence.is_none();
        }
        if self.head().is_none() {
            return false;
        }
        let passes_by = !has_moved && self.is_optional(0);
        if passes_by {
            self.pass_by(log);
        }
        has_moved || passes_by
    }

    fn next(&self) -> String {
        match self.ahead.last() {
            Some(SavedEntry { line, op, .. }) => {
                format!("where the saved behavior had {op} (then on line {line})")
            }
            None => "where the saved behavior had gone no further".to_owned(),
        }
    }

    pub(super) fn diverge(&mut self, site: Option<Site>, detail: impl Display) {
        self.divergence.get_or_insert_with(|| Divergence {
            site,
            detail: detail.to_string(),
            is_after_panic: std::thread::panicking(),
        });
    }

    /// Tells whether it has arrived where the original stood.
    pub(super) fn end(
        mut self,
        log: &Log,
        has_ended: bool,
        has_panicked: bool,
    ) -> Result<(), Divergence> {
        let last = log.last_site;
        let dormant = log.sections.iter().filter(|it| !it.has_round).find_map(|it| it.owner);
        if has_panicked {
            // Only a divergence that came first explains more than the panic does.
            self.divergence.take_if(|it| it.is_after_panic);
        } else if has_ended {
            self.diverge(
                last,
                "the behavior ends after this, where the saved one was still running",
            );
        } else if log.unsavable().is_some() {
            self.diverge(
                last,
                "a foreign future waits after this, and the saved behavior had none",
            );
        } else if self.head().is_some() {
            self.diverge(last, format_args!("the code goes no further, {}", self.next()));
        } else if let Some((_, site)) = dormant {
            self.diverge(Some(site), "this loop is running, where the saved one was not");
        }
        self.divergence.map_or(Ok(()), Err)
    }
}
