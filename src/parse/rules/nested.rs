//! Recursion, within limits.

use std::mem::ManuallyDrop;
use std::task::Poll;

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::input::Source;
use crate::parse::state::NOT_STARTED;
use crate::raw::vacate;

const POLLED_AGAIN: &str = "a `nested` rule was polled after it had ended";

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs a rule that leads back to the calling one. Put it on every cycle of the grammar.
    ///
    /// It boxes the rule, as any recursive `async fn` needs, and keeps to
    /// [`Limits::depth`](crate::parse::Limits::depth) and [`Limits::stack`](crate::parse::Limits::stack). Left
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
        let memory = self.with(|state| state.box_pool(size).take());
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
                    state.box_pool(size_of_val(&*memory)).put(memory);
                });
                Poll::Ready(value)
            },
        )
    }
}
