//! Recursion, within limits.

use std::mem::replace;
use std::task::Poll;

use super::cursor::around;
use super::state::{Role, State};
use super::{Cursor, Error, ErrorKind, Source};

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
        let mut rule = Box::pin(rule);
        let mut start = None;
        around(
            (),
            #[inline(always)]
            move |_, context| {
                let Some(role) = self.with(|state| state.enter_level(&mut start)) else {
                    return Poll::Pending;
                };
                // A guard, so that the value goes straight to the caller.
                let _level = OpenLevel { cursor: self, outer_role: role };
                rule.as_mut().poll(context)
            },
        )
    }
}

struct OpenLevel<I: Source + ?Sized, Item> {
    cursor: Cursor<I, Item>,
    outer_role: Role,
}

impl<I: Source + ?Sized, Item> Drop for OpenLevel<I, Item> {
    #[inline]
    fn drop(&mut self) {
        self.cursor.with(|state| {
            state.levels.pop();
            state.role = self.outer_role;
        });
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Returns the role to put back afterwards, or `None` if a limit has aborted the strand.
    #[inline]
    fn enter_level(&mut self, start: &mut Option<u64>) -> Option<Role> {
        if start.is_none() && (self.levels.len() >= self.limits.depth || self.is_out_of_stack()) {
            self.strand.abort = Some(self.nesting_error());
            return None;
        }
        self.levels.push(*start.get_or_insert(self.at));
        let role = if self.role == Role::Leader { Role::Leader } else { Role::DeepRival };
        Some(replace(&mut self.role, role))
    }

    #[inline]
    pub(super) fn is_out_of_stack(&self) -> bool {
        stack_address().abs_diff(self.stack_base) > self.limits.stack
    }

    #[cold]
    pub(super) fn nesting_error(&mut self) -> Error {
        let kind = if self.levels.ends_with(&[self.at; LEFT_RECURSIVE_LEVELS]) {
            ErrorKind::LeftRecursion
        } else if self.levels.len() >= self.limits.depth {
            ErrorKind::DepthLimit(self.limits.depth)
        } else {
            ErrorKind::StackLimit(self.limits.stack)
        };
        self.error_at(self.at, kind)
    }
}

/// About where the top of the stack is.
#[inline(always)]
pub(super) fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
