//! Recursion, within limits.

use std::future::poll_fn;
use std::mem::replace;
use std::task::Poll;

use super::state::{Role, State};
use super::{Cursor, Error, ErrorKind, Source};

/// At a limit, this many levels in a row without input between them mean left recursion.
const LEFT_RECURSIVE_LEVELS: u32 = 16;

/// The innermost open `nested`.
#[derive(Clone, Copy)]
pub(super) struct Level {
    start: u64,
    depth: u32,
    /// How many of the levels just around it have the same start.
    idle: u32,
}

impl Level {
    pub(super) const OUTERMOST: Self = Self { start: u64::MAX, depth: 0, idle: 0 };
}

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
        let mut own = None;
        poll_fn(
            #[inline(always)]
            move |context| {
                let Some(outer) = self.with(|state| state.enter(&mut own)) else {
                    return Poll::Pending;
                };
                let polled = rule.as_mut().poll(context);
                self.with(|state| (state.level, state.role) = outer);
                polled
            },
        )
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Makes `own` the current level, opening it if need be. Returns what to put back afterwards.
    #[inline]
    fn enter(&mut self, own: &mut Option<Level>) -> Option<(Level, Role)> {
        let level = match *own {
            Some(level) => level,
            None => *own.insert(self.open_level()?),
        };
        let role = if self.role == Role::Leader { Role::Leader } else { Role::NestedRival };
        Some((replace(&mut self.level, level), replace(&mut self.role, role)))
    }

    #[inline]
    fn open_level(&mut self) -> Option<Level> {
        let start = self.strand.at;
        let idle = if start == self.level.start { self.level.idle + 1 } else { 0 };
        let level = Level { start, depth: self.level.depth + 1, idle };
        if level.depth as usize > self.limits.depth || self.is_out_of_stack() {
            self.strand.abort = Some(self.nesting_error(level));
            return None;
        }
        Some(level)
    }

    #[inline]
    pub(super) fn is_out_of_stack(&self) -> bool {
        stack_address().abs_diff(self.stack_base) > self.limits.stack
    }

    #[cold]
    pub(super) fn nesting_error(&mut self, level: Level) -> Error {
        let kind = if level.idle >= LEFT_RECURSIVE_LEVELS {
            ErrorKind::LeftRecursion
        } else if level.depth as usize > self.limits.depth {
            ErrorKind::DepthLimit(self.limits.depth)
        } else {
            ErrorKind::StackLimit(self.limits.stack)
        };
        self.error_at(self.strand.at, kind)
    }
}

/// About where the top of the stack is.
#[inline(always)]
pub(super) fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
