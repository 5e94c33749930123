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
    race: &mut Option<Box<Race<I, Item, T>>>,
    mut rules: Pin<&mut impl Rules<T>>,
    context: &mut Context<'_>,
) -> Poll<Parsed<T>> {
    let count = rules.count();
    let last = count.wrapping_sub(1 + usize::from(kind == Kind::Optional));
    let (mut index, mut turns) = (0, None);
    if race.is_none()
        && !cursor.with(
            #[inline(always)]
            |state| begin(state, kind, count, &mut turns),
        )
    {
        return Poll::Pending;
    }
    let mut polled = None;
    loop {
        if turns.is_none() {
            let winner = if kind == Kind::Longest { Winner::Longest } else { Winner::First };
            let race = race.get_or_insert_with(|| Race::new(winner, count));
            match race.go_on(cursor, rules.as_mut(), polled.take()) {
                Continue(next) => index = next,
                Break(ended) => return ended,
            }
        }
        let parsed = loop {
            let parsed = rules.as_mut().poll_at(index, context);
            let Some(turns) = &mut turns else { break parsed };
            let is_mismatch = matches!(parsed, Poll::Ready(Err(Fail(None))));
            if is_mismatch
                && cursor.with(
                    #[inline(always)]
                    |state| state.next_turn(turns, index == last),
                )
            {
                if index != last {
                    index += 1;
                    continue;
                } else if kind == Kind::Optional {
                    return end(cursor, turns, rules.poll_at(last + 1, context));
                }
                cursor.with(|state| state.at.set(turns.failed_at));
            } else if !matches!(parsed, Poll::Ready(Ok(_))) {
                break parsed;
            }
            return end(cursor, turns, parsed);
        };
        if let Some(turns) = turns.take() {
            *race = Some(cursor.with(|state| Race::after_turns(state, turns, index..count)));
        }
        polled = Some(parsed);
    }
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

#[cfg_attr(not(debug_assertions), inline(always))]
fn end<I: Source + ?Sized, Item, T>(
    cursor: Cursor<I, Item>,
    turns: &Turns,
    parsed: Poll<Parsed<T>>,
) -> Poll<Parsed<T>> {
    let goes_on = cursor.with(
        #[inline(always)]
        |state| {
            state.end_turns(*turns);
            state.count_move()
        },
    );
    if goes_on { parsed } else { Poll::Pending }
}
