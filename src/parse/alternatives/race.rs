//! The alternatives of a choice, side by side.
//!
//! The result is that of a parser that tries one alternative after another. The first that has not
//! ended *leads*, and only the leader's end is ever settled. When the leader has to wait for input,
//! those after it catch up as *rivals*, so that they can drop out and free the input behind them.
//! A rival that ends keeps its outcome to itself until it leads.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::pin::Pin;
use std::task::Poll;

use super::alternative::{Alternative, Outcome, Outer};
use super::list::Rules;
use crate::parse::cursor::Cursor;
use crate::parse::error::{Fail, Parsed};
use crate::parse::input::Source;
use crate::parse::state::{Branch, RivalStatus, Role, State, Turns};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Winner {
    First,
    Longest,
}

/// While it runs, the cursor of the branch around it stays at its start.
pub(super) struct Race<I: Source + ?Sized, Item, T> {
    winner: Winner,
    /// How many alternatives are done with, which is the index of the leader.
    settled: usize,
    /// How many alternatives may still matter, from the first.
    count: usize,
    leader: Option<Alternative<I, Item, T>>,
    rivals: VecDeque<Alternative<I, Item, T>>,
    /// The longest settled match.
    best: Option<(T, Box<Branch<I, Item>>)>,
    /// The furthest cursor of those that dropped out.
    failed_at: u64,
    /// The alternative that has the cursor.
    entered: Option<(usize, Outer)>,
}

impl<I: Source + ?Sized, Item, T> Race<I, Item, T> {
    #[cold]
    pub(super) fn new(winner: Winner, count: usize) -> Box<Self> {
        let (leader, rivals) = (None, VecDeque::new());
        Box::new(Self {
            winner,
            settled: 0,
            count,
            leader,
            rivals,
            best: None,
            failed_at: 0,
            entered: None,
        })
    }

    /// An ordered choice of the alternatives that are `left`, of which the first has its turn.
    #[cold]
    #[inline(never)]
    pub(super) fn after_turns(
        state: &mut State<I, Item>,
        turns: Turns,
        left: Range<usize>,
    ) -> Box<Self> {
        let mut race = Self::new(Winner::First, left.end);
        (race.settled, race.failed_at) = (left.start, turns.failed_at);
        race.leader = Some(Alternative { branch: state.split_turn(turns), outcome: None });
        race.entered = Some((left.start, Outer { role: Role::Leader, keep: state.keep }));
        race
    }

    /// Takes in what the alternative that has the cursor has `polled`, if any has. Gives the cursor
    /// to the next and says which that is, or ends the poll.
    #[inline(never)]
    pub(super) fn go_on(
        &mut self,
        cursor: Cursor<I, Item>,
        mut rules: Pin<&mut impl Rules<T>>,
        polled: Option<Poll<Parsed<T>>>,
    ) -> ControlFlow<Poll<Parsed<T>>, usize> {
        let (mut index, mut has_run) = (self.settled, false);
        if let Some(polled) = polled
            && let Some((entered, outer)) = self.entered.take()
        {
            (index, has_run) = (entered, true);
            cursor.with(|state| self.alternative(index).leave(state, outer, polled));
        }
        while index < self.count {
            if !take(&mut has_run)
                && let Some(outer) = cursor.with(|state| self.enter(index, state))
            {
                self.entered = Some((index, outer));
                return Continue(index);
            }
            if self.is_decisive(index) {
                (index + 1..self.count).for_each(|later| rules.as_mut().drop_at(later));
                self.rivals.truncate(index - self.settled);
                self.count = index + 1;
            }
            if index == self.settled && self.alternative(index).outcome.is_some() {
                if let Some(decided) = cursor.with(|state| self.settle_leader(state)) {
                    return Break(decided);
                }
            } else if !cursor.with(|state| self.may_go_past(index, state)) {
                break;
            }
            index += 1;
        }
        Break(cursor.with(|state| self.end_poll(state)))
    }

    #[inline]
    fn alternative(&mut self, index: usize) -> &mut Alternative<I, Item, T> {
        match index - self.settled {
            0 => self.leader.as_mut().expect("an alternative is made before it is reached"),
            rank => &mut self.rivals[rank - 1],
        }
    }

    /// Gives the cursor to an alternative, unless it has ended.
    #[inline]
    fn enter(&mut self, index: usize, state: &mut State<I, Item>) -> Option<Outer> {
        let rank = index - self.settled;
        if self.leader.is_none() {
            self.leader = Some(Alternative::new(state));
        } else if rank > self.rivals.len() {
            self.rivals.push_back(Alternative::new(state));
        }
        let role = state.role.of_alternative(rank, state.levels.len());
        let alternative = self.alternative(index);
        alternative.outcome.is_none().then(|| alternative.enter(state, role))
    }

    /// Whether the alternative after this one is to run beside the leader, which waits.
    fn may_go_past(&self, index: usize, state: &mut State<I, Item>) -> bool {
        let next = match self.rivals.get(index - self.settled) {
            None => RivalStatus::Unstarted,
            Some(Alternative { outcome: None, .. }) => RivalStatus::Running,
            Some(_) => RivalStatus::Ended,
        };
        index + 1 < self.count
            && (!state.role.is_deep(state.levels.len()) || state.deep_rivals.admit(next))
    }

    /// Whether the choice would end with this alternative, if it got that far.
    #[inline]
    fn is_decisive(&mut self, index: usize) -> bool {
        let winner = self.winner;
        let alternative = self.alternative(index);
        alternative.branch.is_committed()
            || match alternative.outcome {
                None | Some(Outcome::DroppedOut) => false,
                Some(Outcome::Matched(_)) => winner == Winner::First,
                Some(Outcome::Failed(_) | Outcome::Aborted) => true,
            }
    }

    /// Takes in the leader's outcome. `Some` if that ends the choice, or aborts it.
    #[inline]
    fn settle_leader(&mut self, state: &mut State<I, Item>) -> Option<Poll<Parsed<T>>> {
        let Alternative { mut branch, outcome } = self.leader.take()?;
        self.leader = self.rivals.pop_front();
        self.settled += 1;
        state.branch.get_mut().absorb(&mut branch);
        if branch.is_committed() {
            state.branch.get_mut().adopt(&mut branch);
        }
        let loser = match outcome? {
            Outcome::Matched(value) if self.winner == Winner::First || branch.is_committed() => {
                return Some(state.win(value, branch));
            }
            Outcome::Matched(_) if self.best.as_ref().is_some_and(|it| it.1.at >= branch.at) => {
                branch
            }
            Outcome::Matched(value) => self.best.replace((value, branch))?.1,
            Outcome::DroppedOut => {
                self.failed_at = self.failed_at.max(branch.at);
                branch
            }
            Outcome::Failed(fail) => {
                state.at.set(branch.at);
                return Some(state.conclude(Err(fail)));
            }
            Outcome::Aborted => {
                state.branch.get_mut().abort = branch.abort.take();
                return Some(Poll::Pending);
            }
        };
        state.charge_for_loser(loser).is_pending().then_some(Poll::Pending)
    }

    /// Ends a poll in which no alternative has decided the choice.
    fn end_poll(&mut self, state: &mut State<I, Item>) -> Poll<Parsed<T>> {
        if self.settled == self.count {
            if let Some((value, branch)) = self.best.take() {
                return state.win(value, branch);
            }
            state.at.set(state.at.get().max(self.failed_at));
            return state.conclude(Err(Fail::MISMATCH));
        }
        if let Some(leader) = self.leader.as_mut().filter(|leader| leader.branch.is_committed()) {
            state.branch.get_mut().adopt(&mut leader.branch);
        }
        state.keep_from(self.oldest_need(state.at.get()));
        state.is_waiting = true;
        Poll::Pending
    }

    /// The oldest offset from which the choice may still go on.
    fn oldest_need(&self, start: u64) -> u64 {
        let mut oldest = u64::MAX;
        if self.settled + 1 + self.rivals.len() < self.count {
            oldest = start;
        }
        // Of the matches that compete by length, only the longest can win.
        let mut longest = self.best.as_ref().map(|(_, branch)| &**branch);
        for (rank, alternative) in self.leader.iter().chain(&self.rivals).enumerate() {
            let branch = &*alternative.branch;
            if matches!(alternative.outcome, Some(Outcome::Matched(_))) && !branch.is_committed() {
                longest = longest.filter(|it| it.at >= branch.at).or(Some(branch));
            } else {
                oldest = oldest.min(alternative.oldest_need());
            }
            if rank == 0 && branch.is_committed() {
                longest = None;
            }
        }
        longest.map_or(oldest, |branch| oldest.min(branch.at).min(branch.output_since()))
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    #[inline]
    fn win<T>(&mut self, value: T, mut winner: Box<Branch<I, Item>>) -> Poll<Parsed<T>> {
        self.at.set(winner.at);
        self.branch.get_mut().adopt(&mut winner);
        self.recycle(winner);
        self.conclude(Ok(value))
    }

    #[inline]
    fn conclude<T>(&mut self, parsed: Parsed<T>) -> Poll<Parsed<T>> {
        if self.count_move() { Poll::Ready(parsed) } else { Poll::Pending }
    }
}
