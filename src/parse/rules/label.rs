//! One name in errors for all that a rule could start with.

use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs `rule`. Errors at its start say `what`, in place of all that it could start with.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| {
    ///     input.label("a direction", input.choice((input.keyword("up"), input.keyword("down"))))
    /// });
    /// let error = parser.parse("?").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected a direction, found `?`");
    /// ```
    #[doc(alias("context", "labelled"))]
    #[inline]
    pub fn label<T>(
        self,
        what: &'static str,
        rule: impl Future<Output = T>,
    ) -> impl Future<Output = T> {
        let mut before = None;
        around(rule, move |rule, context| {
            let (start, older) = *before.get_or_insert_with(|| {
                self.with(|state| {
                    (state.at.get(), state.branch.get_mut().furthest.tally(state.at.get()))
                })
            });
            let value = ready!(rule.poll(context));
            self.with(|state| state.branch.get_mut().furthest.relabel(start, older, what));
            Poll::Ready(value)
        })
    }
}
