//! One alternative of a choice: its strand, and how it has ended.

use std::mem::replace;
use std::task::Poll;

use super::error::Final;
use super::role::Role;
use super::state::State;
use super::strand::Strand;
use super::{Fail, Parsed, Source};

pub(super) struct Lane<I: Source + ?Sized, Item, T> {
    pub(super) strand: Box<Strand<I, Item>>,
    /// `None` while it runs.
    pub(super) outcome: Option<Outcome<T>>,
}

pub(super) enum Outcome<T> {
    Matched(T),
    /// It has failed, and leaves the choice to the others.
    DroppedOut,
    /// It has failed, and takes the choice with it.
    Failed(Fail),
    Aborted,
}

/// What a lane has set aside in order to run.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    role: Role,
    keep: u64,
}

impl<I: Source + ?Sized, Item, T> Lane<I, Item, T> {
    #[inline]
    pub(super) fn new(state: &mut State<I, Item>) -> Self {
        let mut lane = Self { strand: state.branch(), outcome: None };
        // A choice boxes its rules, so a grammar can recurse through it without `nested`.
        if state.is_out_of_stack() {
            lane.strand.abort = Some(state.nesting_error());
            lane.outcome = Some(Outcome::Aborted);
        }
        lane
    }

    /// Gives the cursor to this lane, for one poll of its rule.
    #[inline]
    pub(super) fn enter(&mut self, state: &mut State<I, Item>, role: Role) -> Outer {
        state.switch(&mut self.strand);
        state.is_waiting = false;
        Outer { role: replace(&mut state.role, role), keep: state.keep }
    }

    #[inline]
    pub(super) fn leave(
        &mut self,
        state: &mut State<I, Item>,
        outer: Outer,
        polled: Poll<Parsed<T>>,
    ) {
        self.outcome = match polled {
            Poll::Ready(Ok(value)) => Some(Outcome::Matched(value)),
            Poll::Ready(Err(Fail(None))) if state.strand.get_mut().is_committed => {
                Some(Outcome::Failed(Fail(Some(Box::new(Final::Committed)))))
            }
            Poll::Ready(Err(Fail(None))) => Some(Outcome::DroppedOut),
            Poll::Ready(Err(fail)) => Some(Outcome::Failed(fail)),
            Poll::Pending if state.strand.get_mut().abort.is_some() => {
                state.keep = outer.keep;
                Some(Outcome::Aborted)
            }
            Poll::Pending => {
                state.assert_waiting();
                None
            }
        };
        state.role = outer.role;
        state.switch(&mut self.strand);
    }

    /// The oldest offset that it needs if it turns out to decide the choice. While it runs, its
    /// rule asks for the input that it reads.
    #[inline]
    pub(super) fn oldest_need(&self) -> u64 {
        match self.outcome {
            Some(Outcome::DroppedOut) => u64::MAX,
            Some(Outcome::Matched(_) | Outcome::Failed(_)) => {
                self.strand.output_since().min(self.strand.at)
            }
            Some(Outcome::Aborted) | None => self.strand.output_since(),
        }
    }
}
