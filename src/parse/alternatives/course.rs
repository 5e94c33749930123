//! One poll of a choice.
//!
//! Usually each alternative ends without waiting for input. Then they take [`Turns`], and nothing is
//! stored. At anything else a [`Race`] takes over, with the same result.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::task::{Context, Poll};

use super::list::Rules;
use super::race::{Race, Winner};
use crate::parse::cursor::Cursor;
use crate::parse::cursor::rare::Rare;
use crate::parse::error::{Fail, Parsed};
use crate::parse::input::Source;
use crate::parse::state::{State, Turns};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    First,
    /// The last rule matches at once, and does nothing else.
    Optional,
    Longest,
}

/// Both courses poll the rules from this one frame, so that the stack limit does not depend on the
/// cut. It is small, because each level of a recursive grammar has it on the stack.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn poll_choice<I: Source + ?Sized, Item, T>(
    cursor: Cursor<I, Item>,
    kind: Kind,
    Rare(race): &mut Rare<Box<Race<I, Item, T>>>,
    mut rules: Pin<&mut impl Rules<T>>,
    context: &mut Context<'_>,
) -> Poll<Parsed<T>> {
    let count = rules.count();
    let (mut index, mut turns) = (0, None);
    if race.is_none()
        && !cursor.with(
            #[inline(always)]
            |state| begin(state, kind, count, &mut turns),
        )
    {
        return Poll::Pending;
    }
    let winner = if kind == Kind::Longest { Winner::Longest } else { Winner::First };
    if turns.is_none() {
        let race = race.get_or_insert_with(|| Race::new(winner, count));
        match race.go_on(cursor, rules.as_mut(), None) {
            Continue(next) => index = next,
            Break(ended) => return ended,
        }
    }
    loop {
        let parsed = poll_rules(
            rules.as_mut(),
            index,
            context,
            #[inline(always)]
            |left| {
                let Some(turns) = &mut turns else { return false };
                let is_last = left <= usize::from(kind == Kind::Optional);
                let goes_on = cursor.with(
                    #[inline(always)]
                    |state| state.next_turn(turns, is_last),
                );
                index += usize::from(goes_on);
                goes_on
            },
        );
        if let Some(taken) = &turns {
            let has_matched = matches!(parsed, Poll::Ready(Ok(_)));
            if has_matched || index == count {
                if !has_matched {
                    cursor.with(|state| state.at.set(taken.failed_at));
                }
                if !end(cursor, taken) {
                    return Poll::Pending;
                }
                rules.recycle(cursor);
                return parsed;
            }
            **race = Some(cursor.with(|state| Race::after_turns(state, *taken, index..count)));
            turns = None;
        }
        let race = race.as_mut().expect("without turns there is a race");
        match race.go_on(cursor, rules.as_mut(), Some(parsed)) {
            Continue(next) => index = next,
            Break(ended) => return ended,
        }
    }
}

/// Gives the result of the last rule that [`Rules::poll_from`] polls.
#[cfg_attr(not(debug_assertions), inline(always))]
fn poll_rules<T>(
    rules: Pin<&mut impl Rules<T>>,
    index: usize,
    context: &mut Context<'_>,
    mut goes_on: impl FnMut(usize) -> bool,
) -> Poll<Parsed<T>> {
    let mut polled = Poll::Ready(Err(Fail::MISMATCH));
    rules.poll_from(index, context, &mut polled, &mut goes_on);
    polled
}

/// False if the branch has been aborted.
#[cfg_attr(not(debug_assertions), inline(always))]
fn begin<I: Source + ?Sized, Item>(
    state: &mut State<I, Item>,
    kind: Kind,
    count: usize,
    turns: &mut Option<Turns>,
) -> bool {
    // A choice boxes its rules, so a grammar can recurse through it without `nested`.
    if !state.check_stack() {
        return false;
    }
    if kind != Kind::Longest && count > 0 && state.may_take_turns() {
        *turns = Some(state.begin_turns());
    }
    true
}

/// False if the branch has been aborted.
#[cfg_attr(not(debug_assertions), inline(always))]
fn end<I: Source + ?Sized, Item>(cursor: Cursor<I, Item>, turns: &Turns) -> bool {
    cursor.with(
        #[inline(always)]
        |state| {
            state.end_turns(*turns);
            state.count_move()
        },
    )
}
