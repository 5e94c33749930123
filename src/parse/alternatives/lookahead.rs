//! Trying a rule without reading anything.

use std::task::{Poll, ready};

use super::alternative::{Alternative, Outcome};
use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::error::Parsed;
use crate::parse::input::Source;
use crate::parse::state::State;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Gives the value that `rule` would have here, or `None` if it would fail in any way.
    ///
    /// It leaves no trace: the cursor stays, and the rule's items, errors and commits are dropped.
    /// Only a limit's error gets out.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn name(input: Cursor) -> Parsed<String> {
    ///     if input.lookahead(input.keyword("end")).await.is_some() {
    ///         return Err(input.expected("a name"));
    ///     }
    ///     Ok(input.take_while(char::is_alphabetic).await)
    /// }
    /// assert_eq!(Parser::new(name).parse("ending"), Ok("ending".to_owned()));
    /// assert!(Parser::new(name).parse("end").is_err());
    /// ```
    #[doc(alias("not", "followed_by", "not_followed_by", "rewind", "and_is"))]
    pub fn lookahead<T>(
        self,
        rule: impl Future<Output = Parsed<T>>,
    ) -> impl Future<Output = Option<T>> {
        let mut trial = None;
        around(rule, move |rule, context| {
            if trial.is_none() && !self.with(State::check_stack) {
                return Poll::Pending;
            }
            let mut running = trial.take().unwrap_or_else(|| self.with(Alternative::new));
            let outer = self.with(|state| running.enter(state, state.role));
            let polled = rule.poll(context);
            self.with(|state| running.leave(state, outer, polled));
            if running.outcome.is_some() {
                return self.with(|state| conclude(running, state));
            }
            trial = Some(running);
            self.with(State::suspend);
            Poll::Pending
        })
    }
}

fn conclude<I: Source + ?Sized, Item, T>(
    Alternative { mut branch, outcome }: Alternative<I, Item, T>,
    state: &mut State<I, Item>,
) -> Poll<Option<T>> {
    let value = match outcome {
        Some(Outcome::Matched(value)) => Some(value),
        Some(Outcome::Aborted) => {
            state.branch.get_mut().abort = branch.abort.take();
            return Poll::Pending;
        }
        _ => None,
    };
    state.branch.get_mut().absorb_work(&branch);
    ready!(state.charge_for_loser(branch));
    if state.count_move() { Poll::Ready(value) } else { Poll::Pending }
}
