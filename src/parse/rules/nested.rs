//! Recursion, within limits.

use std::task::Poll;

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::cursor::pooled::Pooled;
use crate::parse::input::Source;
use crate::parse::state::NOT_STARTED;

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
        let mut rule = Pooled::new(self, rule);
        let mut start = NOT_STARTED;
        around(
            (),
            #[inline(always)]
            move |_, context| {
                if !self.with(|state| state.enter_level(&mut start)) {
                    return Poll::Pending;
                }
                let polled = rule.pinned().poll(context);
                if polled.is_ready() {
                    rule.give_back(self);
                }
                self.with(|state| state.levels.pop());
                polled
            },
        )
    }
}
