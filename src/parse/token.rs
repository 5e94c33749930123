//! Reading tokens, one at a time or in runs.

use std::mem::replace;
use std::task::{Poll, ready};

use super::moves::Shortcut::{Read, Stayed};
use super::moves::{Counted, around};
use super::run::is_stateless;
use super::state::State;
use super::{Cursor, Parsed, Source};

const MORE_INPUT: &str = "more input";

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// The next token, which stays unread. `None` at the end of the input.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     Ok((input.peek().await, input.next().await?, input.peek().await))
    /// });
    /// assert_eq!(parser.parse("é"), Ok((Some('é'), 'é', None)));
    /// ```
    #[inline]
    pub fn peek(self) -> impl Future<Output = Option<I::Token>> {
        self.attempt_quickly(
            (),
            |(), window, at| Some(Stayed(Some(window.narrow_at(at)?))),
            |(), state, at| state.window.token_at(*at).map(|next| Some(next?.0)),
        )
    }

    /// Reads the next token. Fails at the end of the input.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// assert_eq!(Parser::new(|input: Cursor<[u8]>| input.next()).parse([7]), Ok(7));
    /// ```
    #[doc(alias = "any")]
    #[inline]
    pub fn next(self) -> impl Future<Output = Parsed<I::Token>> {
        self.expect(MORE_INPUT, Some)
    }

    /// Reads the next token if `accepts` does. Errors do not mention that it could have been there.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let sign = |input: Cursor| async move { Ok(input.next_if(|c| "+-".contains(c)).await) };
    /// assert_eq!(Parser::new(sign).parse("-"), Ok(Some('-')));
    /// assert_eq!(Parser::new(sign).parse(""), Ok(None));
    /// ```
    #[inline]
    pub fn next_if(
        self,
        accepts: impl Fn(I::Token) -> bool,
    ) -> impl Future<Output = Option<I::Token>> {
        self.attempt_quickly(
            accepts,
            |accepts, window, at| {
                let token = window.narrow_at(at)?;
                Some(if accepts(token.clone()) { Read(Some(token), at + 1) } else { Stayed(None) })
            },
            |accepts, state, at| match ready!(state.window.token_at(*at)) {
                Some((token, after)) if accepts(token.clone()) => {
                    *at = after;
                    Poll::Ready(Some(token))
                }
                _ => Poll::Ready(None),
            },
        )
    }

    /// Reads the next token if `pick` makes a value of it. Otherwise fails, expecting `what`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let digit = |input: Cursor| input.expect("a digit", |c| c.to_digit(10));
    /// assert_eq!(Parser::new(digit).parse("7"), Ok(7));
    /// let error = Parser::new(digit).parse("x").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected a digit, found `x`");
    /// ```
    #[doc(alias("satisfy", "one_of"))]
    #[inline]
    pub fn expect<T>(
        self,
        what: &'static str,
        pick: impl Fn(I::Token) -> Option<T>,
    ) -> impl Future<Output = Parsed<T>> {
        self.attempt_quickly(
            (what, pick),
            |(_, pick), window, at| Some(Read(Ok(pick(window.narrow_at(at)?)?), at + 1)),
            |(what, pick), state, at| {
                if let Some((token, after)) = ready!(state.window.token_at(*at))
                    && let Some(value) = pick(token)
                {
                    *at = after;
                    return Poll::Ready(Ok(value));
                }
                Poll::Ready(Err(state.expected(*at, what)))
            },
        )
    }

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
                    |window, at| {
                        let next = window.narrow_at(at)?;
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
            let end = state.window.end_of_run(state.at.get(), accepts);
            let next = state.window.narrow_at(end).filter(|_| state.count_quickly())?;
            state.at.set(end);
            Some(next)
        };
        if is_stateless && let Some(next) = self.look(skip) {
            return Poll::Ready(Some(next));
        }
        self.poll_move_apart(Counted::Always, |state, at| state.window.scan(at, accepts))
    }

    /// Reads exactly `count` tokens. Fails at the end of the input if there are fewer.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn frame(input: Cursor<[u8]>) -> Parsed<Vec<u8>> {
    ///     let length = input.next().await?;
    ///     input.take(length.into()).await
    /// }
    /// assert_eq!(Parser::new(frame).parse([2, 10, 20]), Ok(vec![10, 20]));
    /// ```
    pub fn take(self, mut count: usize) -> impl Future<Output = Parsed<I::Owned>> {
        let mut length = 0;
        self.attempt(move |state, at| {
            let start = *at;
            while count > 0 {
                let Some((_, after)) = ready!(state.window.token_at(start + length)) else {
                    *at += length;
                    return Poll::Ready(Err(state.expected(*at, MORE_INPUT)));
                };
                (length, count) = (after - start, count - 1);
            }
            *at += length;
            Poll::Ready(Ok(state.window.slice(start..*at).to_owned()))
        })
    }

    /// Succeeds only at the end of the input. A [`Parser`](super::Parser) checks this by itself
    /// when its grammar returns.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let end_of_line = |input: Cursor| input.choice((input.literal("\n"), input.end()));
    /// assert_eq!(Parser::new(end_of_line).parse(""), Ok(()));
    /// ```
    #[doc(alias = "eof")]
    #[inline]
    pub fn end(self) -> impl Future<Output = Parsed> {
        self.attempt(|state, _| state.poll_end())
    }
}
