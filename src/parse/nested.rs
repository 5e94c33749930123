//! Recursion, within limits.

use std::mem::ManuallyDrop;
use std::task::Poll;

use super::moves::around;
use super::state::State;
use super::{Cursor, Error, ErrorKind, Source};
use crate::step::vacate;

/// In place of the offset where a rule has started.
const NOT_STARTED: u64 = u64::MAX;
const POLLED_AGAIN: &str = "a `nested` rule was polled after it had ended";

/// At a limit, this many levels in a row without input between them mean left recursion.
const LEFT_RECURSIVE_LEVELS: usize = 16;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs a rule that leads back to the calling one. Put it on every cycle of the grammar.
    ///
    /// It boxes the rule, as any recursive `async fn` needs, and keeps to
    /// [`Limits::depth`](super::Limits::depth) and [`Limits::stack`](super::Limits::stack). Left
    /// recursion is an error: use [`operators`](Self::operators) or a loop.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn depth(input: Cursor) -> Parsed<u32> {
    ///     if !input.eat("(").await {
    ///         return Ok(0);
    ///     }
    ///     let inner = input.nested(depth(input)).await?;
    ///     input.literal(")").await?;
    ///     Ok(inner + 1)
    /// }
    /// assert_eq!(Parser::new(depth).parse("(())"), Ok(2));
    /// let error = Parser::new(depth).parse("(".repeat(100_000)).unwrap_err();
    /// assert_eq!(error.kind, ErrorKind::DepthLimit(128));
    /// ```
    #[doc(alias("recursive", "recurse"))]
    #[inline]
    pub fn nested<T>(self, rule: impl Future<Output = T>) -> impl Future<Output = T> {
        // With nothing to drop on a panic, the compiler builds the rule in its box, and copies none.
        let rule = ManuallyDrop::new(rule);
        let size = size_of_val(&rule);
        let memory = self.with(|state| state.shelf(size).take());
        let mut rule = Some(Box::into_pin(Box::write(memory, ManuallyDrop::into_inner(rule))));
        let mut start = NOT_STARTED;
        around(
            (),
            #[inline(always)]
            move |_, context| {
                if !self.with(|state| state.enter_level(&mut start)) {
                    return Poll::Pending;
                }
                let Poll::Ready(value) = rule.as_mut().expect(POLLED_AGAIN).as_mut().poll(context)
                else {
                    self.with(|state| state.levels.pop());
                    return Poll::Pending;
                };
                let memory = vacate(rule.take().expect(POLLED_AGAIN));
                self.with(|state| {
                    state.levels.pop();
                    state.shelf(size_of_val(&*memory)).put(memory);
                });
                Poll::Ready(value)
            },
        )
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// False if a limit has aborted the strand.
    #[inline(always)]
    fn enter_level(&mut self, start: &mut u64) -> bool {
        if *start == NOT_STARTED {
            if self.levels.len() >= self.limits.depth || self.is_out_of_stack() {
                self.strand.get_mut().abort = Some(self.nesting_error());
                return false;
            }
            *start = self.at.get();
        }
        self.levels.push(*start);
        true
    }

    #[inline]
    pub(super) fn is_out_of_stack(&self) -> bool {
        stack_address().abs_diff(self.stack_base) > self.limits.stack
    }

    #[cold]
    pub(super) fn nesting_error(&self) -> Error {
        let kind = if self.levels.ends_with(&[self.at.get(); LEFT_RECURSIVE_LEVELS]) {
            ErrorKind::LeftRecursion
        } else if self.levels.len() >= self.limits.depth {
            ErrorKind::DepthLimit(self.limits.depth)
        } else {
            ErrorKind::StackLimit(self.limits.stack)
        };
        self.error_at(self.at.get(), kind)
    }
}

/// About where the top of the stack is.
#[inline(always)]
pub(super) fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
