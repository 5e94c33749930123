//! Reading tokens for as long as a predicate accepts them.

use std::mem::replace;
use std::task::Poll;

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::Shortcut::Stayed;
use crate::parse::cursor::moves::{Counted, around};
use crate::parse::error::Parsed;
use crate::parse::input::{Source, is_stateless};
use crate::parse::state::State;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Reads tokens for as long as `accepts` does, and returns them. There may be none.
    ///
    /// An `accepts` that captures something is shown each token once, in order, and so may keep
    /// state. One that captures nothing may be asked about any token, any number of times.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut word = Parser::new(|input: Cursor| async move {
    ///     Ok(input.take_while(char::is_alphabetic).await)
    /// });
    /// word.push("pass")?;
    /// word.push("word")?;
    /// assert_eq!(word.finish()?, "password");
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn take_while(
        self,
        accepts: impl FnMut(I::Token) -> bool,
    ) -> impl Future<Output = I::Owned> {
        self.read_run(
            accepts,
            #[inline(always)]
            |state, at, end| Poll::Ready(state.window.slice(replace(at, end)..end).to_owned()),
        )
    }

    /// Like [`take_while`](Self::take_while), but lends the tokens to `convert` without a copy.
    ///
    /// While `convert` runs, the cursor is still at their start. It can [`reject`](Self::reject) them
    /// there, or say what was [`expected`](Self::expected), and then they stay unread.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn level(input: Cursor) -> Parsed<u8> {
    ///     let wrong = |_| input.expected("0 to 255");
    ///     input.capture_while(|c| c.is_ascii_digit(), |digits| digits.parse().map_err(wrong)).await
    /// }
    /// assert_eq!(Parser::new(level).parse("12"), Ok(12));
    /// assert_eq!(Parser::new(level).parse("300").unwrap_err().position.column, 1);
    /// ```
    #[inline]
    pub fn capture_while<T>(
        self,
        accepts: impl FnMut(I::Token) -> bool,
        mut convert: impl FnMut(&I) -> Parsed<T>,
    ) -> impl Future<Output = Parsed<T>> {
        self.read_run(
            accepts,
            #[inline(always)]
            move |state, at, end| state.convert(at, end, &mut convert),
        )
    }

    /// Finds the end of the run at the cursor, and leaves the rest of the move to `finish`.
    #[inline]
    fn read_run<T>(
        self,
        mut accepts: impl FnMut(I::Token) -> bool,
        mut finish: impl FnMut(&State<I, Item>, &mut u64, u64) -> Poll<T>,
    ) -> impl Future<Output = T> {
        let mut length = 0;
        self.attempt(
            #[inline(always)]
            move |state, at| {
                let mut end = *at + length;
                if state.window.scan(&mut end, &mut accepts).is_pending() {
                    length = end - *at;
                    return Poll::Pending;
                }
                finish(state, at, end)
            },
        )
    }

    /// Reads tokens for as long as `accepts` does, and keeps none of them in memory. Gives the
    /// token after them, as [`peek`](Self::peek) would. `accepts` is called as in
    /// [`take_while`](Self::take_while), with the cursor at no fixed place in the run.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     assert_eq!(input.skip_while(char::is_whitespace).await, Some('x'));
    ///     input.next().await
    /// });
    /// assert_eq!(parser.parse(" \t x"), Ok('x'));
    /// ```
    #[inline]
    pub fn skip_while(
        self,
        mut accepts: impl FnMut(I::Token) -> bool,
    ) -> impl Future<Output = Option<I::Token>> {
        around(
            (),
            #[inline(always)]
            move |_, _| {
                // Many runs are empty, such as the spaces that could stand between two tokens.
                let next = self.cut_short(
                    #[inline(always)]
                    |state, at| {
                        let next = state.window.narrow_at(at)?;
                        (is_stateless(&accepts) && !accepts(next.clone())).then_some(Stayed(next))
                    },
                );
                next.map_or_else(|| self.poll_skip(&mut accepts), |next| Poll::Ready(Some(next)))
            },
        )
    }

    #[inline(never)]
    fn poll_skip(self, accepts: &mut impl FnMut(I::Token) -> bool) -> Poll<Option<I::Token>> {
        let is_stateless = is_stateless(accepts);
        // A lean way for the usual run, which ends before the chunk does and has no wide character.
        let skip = |state: &State<I, Item>| {
            let (end, next) = state.window.end_of_run(state.at.get(), accepts);
            let next = next.filter(|_| state.count_quickly())?;
            state.at.set(end);
            Some(next)
        };
        if is_stateless && let Some(next) = self.look(skip) {
            return Poll::Ready(Some(next));
        }
        self.poll_move_apart(Counted::Always, |state, at| state.window.scan(at, accepts))
    }
}
