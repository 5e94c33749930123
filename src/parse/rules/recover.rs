//! Going on after an error.

use std::task::{Poll, ready};

use crate::combinator::Pair;
use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::{Counted, around};
use crate::parse::error::Parsed;
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs `rule`. If it fails, reports the error among the items, runs `skip` to find a place to
    /// go on from, and gives `None`.
    ///
    /// After a mismatch, `skip` starts where the error stands: at the furthest failure of `rule`.
    /// After a rejection, it starts at the cursor. No failure before `rule` began moves either.
    /// What was expected earlier in the place of the error is listed in it, and in no later one.
    ///
    /// It catches failures after a commit point and rejections too, but no limit's error. The value
    /// of `skip` is dropped, even an `Err`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn answer(input: Cursor) -> Parsed<Option<()>> {
    ///     Ok(input.recover(input.keyword("ok"), input.skip_while(|c| c != ',')).await)
    /// }
    /// let mut parser = Parser::new(|input: Cursor| {
    ///     input.separated(move || answer(input), move || input.literal(","))
    /// });
    /// parser.push("no,ok,eh")?;
    /// assert_eq!(parser.finish()?, [None, Some(()), None]);
    /// let errors = parser.items().filter_map(Result::err);
    /// assert!(errors.map(|error| error.position.column).eq([1, 7]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "synchronize")]
    pub fn recover<T>(
        self,
        rule: impl Future<Output = Parsed<T>>,
        skip: impl Future,
    ) -> impl Future<Output = Option<T>> {
        let (mut unreported, mut set_aside) = (None, None);
        // An `async` block would store both futures twice, at each level of a recursive grammar.
        around(Pair { head: Some(rule), tail: skip }, move |both, context| {
            let (mut rule, skip) = both.split();
            if let Some(running) = rule.as_mut().as_pin_mut() {
                let (start, older) = set_aside.get_or_insert_with(|| {
                    self.with(|state| (state.at.get(), state.set_failures_aside()))
                });
                let parsed = ready!(running.poll(context));
                rule.set(None);
                match parsed {
                    Ok(value) => {
                        self.with(|state| set_aside.take().map(|it| state.put_failures_back(it.1)));
                        return Poll::Ready(Some(value));
                    }
                    Err(fail) => unreported = Some(fail),
                }
                // Of the failures before `rule` began, those where its error stands are part of it.
                self.with(|state| {
                    let (branch, at) = (state.branch.get_mut(), state.at.get());
                    branch.furthest.move_up(at, at);
                    if branch.furthest.offset() != *start {
                        branch.furthest.prepend(older, branch.start);
                    }
                });
            }
            if let Some(fail) = &unreported {
                let error = ready!(
                    self.poll_move_apart(Counted::Always, |state, at| state.poll_error(fail, at))
                );
                unreported = None;
                self.with(|state| {
                    state.emit(Err(error));
                    state.branch.get_mut().furthest.forget();
                    if let Some((_, mut older)) = set_aside.take() {
                        older.spend(state.branch.get_mut().start, state.at.get());
                        state.put_failures_back(older);
                    }
                });
            }
            skip.poll(context).map(|_| None)
        })
    }
}
