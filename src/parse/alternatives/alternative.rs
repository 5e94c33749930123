//! One alternative of a choice: its branch, and how it has ended.

use std::mem::replace;
use std::task::Poll;

use crate::parse::error::{Fail, Final, Parsed};
use crate::parse::input::Source;
use crate::parse::state::{Branch, Role, State};

pub(crate) struct Alternative<I: Source + ?Sized, Item, T> {
    pub(crate) branch: Box<Branch<I, Item>>,
    /// `None` while it runs.
    pub(crate) outcome: Option<Outcome<T>>,
}

pub(crate) enum Outcome<T> {
    Matched(T),
    /// It has failed, and leaves the choice to the others.
    DroppedOut,
    /// It has failed, and takes the choice with it.
    Failed(Fail),
    Aborted,
}

/// What an alternative has set aside in order to run.
#[derive(Clone, Copy)]
pub(crate) struct Outer {
    pub(crate) role: Role,
    pub(crate) keep: u64,
}

impl<I: Source + ?Sized, Item, T> Alternative<I, Item, T> {
    #[inline]
    pub(crate) fn new(state: &mut State<I, Item>) -> Self {
        Self { branch: state.new_branch(), outcome: None }
    }

    /// Gives the cursor to this alternative, for one poll of its rule.
    #[inline]
    pub(crate) fn enter(&mut self, state: &mut State<I, Item>, role: Role) -> Outer {
        state.switch(&mut self.branch);
        state.is_waiting = false;
        Outer { role: replace(&mut state.role, role), keep: state.keep }
    }

    #[inline]
    pub(crate) fn leave(
        &mut self,
        state: &mut State<I, Item>,
        outer: Outer,
        polled: Poll<Parsed<T>>,
    ) {
        self.outcome = match polled {
            Poll::Ready(Ok(value)) => Some(Outcome::Matched(value)),
            Poll::Ready(Err(Fail(None))) if state.branch.get_mut().is_committed() => {
                Some(Outcome::Failed(Fail(Some(Box::new(Final::Committed)))))
            }
            Poll::Ready(Err(Fail(None))) => Some(Outcome::DroppedOut),
            Poll::Ready(Err(fail)) => Some(Outcome::Failed(fail)),
            Poll::Pending if state.branch.get_mut().abort.is_some() => {
                state.keep = outer.keep;
                Some(Outcome::Aborted)
            }
            Poll::Pending => {
                state.assert_waiting();
                None
            }
        };
        state.role = outer.role;
        state.switch(&mut self.branch);
    }

    /// The oldest offset that it needs if it turns out to decide the choice. While it runs, its
    /// rule asks for the input that it reads.
    #[inline]
    pub(crate) fn oldest_need(&self) -> u64 {
        match self.outcome {
            Some(Outcome::DroppedOut) => u64::MAX,
            Some(Outcome::Matched(_) | Outcome::Failed(_)) => {
                self.branch.output_since().min(self.branch.at)
            }
            Some(Outcome::Aborted) | None => self.branch.output_since(),
        }
    }
}
