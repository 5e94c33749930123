//! Reading tokens, one at a time or in runs.

use std::mem::replace;
use std::task::{Poll, ready};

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
            |(), state| state.window.narrow_at(state.at).map(Some),
            |(), state| state.window.token_at(state.at).map(|next| Some(next?.0)),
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
            |accepts, state| {
                let token =
                    Some(state.window.narrow_at(state.at)?).filter(|it| accepts(it.clone()));
                state.at += u64::from(token.is_some());
                Some(token)
            },
            |accepts, state| match ready!(state.window.token_at(state.at)) {
                Some((token, after)) if accepts(token.clone()) => {
                    state.at = after;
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
            |(_, pick), state| {
                let value = pick(state.window.narrow_at(state.at)?)?;
                state.at += 1;
                Some(Ok(value))
            },
            |(what, pick), state| {
                if let Some((token, after)) = ready!(state.window.token_at(state.at))
                    && let Some(value) = pick(token)
                {
                    state.at = after;
                    return Poll::Ready(Ok(value));
                }
                Poll::Ready(Err(state.expected(what)))
            },
        )
    }

    /// Reads tokens for as long as `accepts` does, and returns them. There may be none.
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
        self.map_while(accepts, I::to_owned)
    }

    /// Like [`take_while`](Self::take_while), but lends the tokens to `convert` without a copy.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn number(input: Cursor) -> Parsed<u32> {
    ///     let number = input.map_while(|c| c.is_ascii_digit(), str::parse).await;
    ///     number.map_err(|_| input.expected("a number"))
    /// }
    /// assert_eq!(Parser::new(number).parse("12"), Ok(12));
    /// ```
    #[inline]
    pub fn map_while<T>(
        self,
        accepts: impl FnMut(I::Token) -> bool,
        convert: impl Fn(&I) -> T,
    ) -> impl Future<Output = T> {
        self.attempt_quickly(
            (accepts, convert, 0),
            #[inline(always)]
            |(accepts, convert, length), state| {
                let mut end = state.at + *length;
                if state.window.scan_narrow(&mut end, accepts).is_none() {
                    *length = end - state.at;
                    return None;
                }
                Some(convert(state.window.slice(replace(&mut state.at, end)..end)))
            },
            |(accepts, convert, length), state| {
                let mut end = state.at + *length;
                if state.window.scan(&mut end, accepts).is_pending() {
                    *length = end - state.at;
                    return Poll::Pending;
                }
                Poll::Ready(convert(state.window.slice(replace(&mut state.at, end)..end)))
            },
        )
    }

    /// Reads tokens for as long as `accepts` does, and keeps none of them in memory. Gives the
    /// token after them, as [`peek`](Self::peek) would.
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
        accepts: impl FnMut(I::Token) -> bool,
    ) -> impl Future<Output = Option<I::Token>> {
        self.attempt_quickly(
            accepts,
            #[inline(always)]
            |accepts, state| state.window.scan_narrow(&mut state.at, accepts).map(Some),
            |accepts, state| state.window.scan(&mut state.at, accepts),
        )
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
        self.attempt(move |state| {
            let start = state.at;
            while count > 0 {
                let Some((_, after)) = ready!(state.window.token_at(start + length)) else {
                    state.at += length;
                    return Poll::Ready(Err(state.expected(MORE_INPUT)));
                };
                (length, count) = (after - start, count - 1);
            }
            state.at += length;
            Poll::Ready(Ok(state.window.slice(start..start + length).to_owned()))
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
        self.attempt(|state| state.poll_end())
    }
}
