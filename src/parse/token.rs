//! Reading tokens, one at a time or in runs.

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
        self.attempt(
            #[inline(always)]
            |state| Poll::Ready(ready!(state.window.token_at(state.strand.at)).map(|next| next.0)),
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
        mut accepts: impl FnMut(I::Token) -> bool,
    ) -> impl Future<Output = Option<I::Token>> {
        self.attempt(
            #[inline(always)]
            move |state| match ready!(state.window.token_at(state.strand.at)) {
                Some((token, after)) if accepts(token.clone()) => {
                    state.strand.at = after;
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
        mut pick: impl FnMut(I::Token) -> Option<T>,
    ) -> impl Future<Output = Parsed<T>> {
        self.attempt(
            #[inline(always)]
            move |state| {
                if let Some((token, after)) = ready!(state.window.token_at(state.strand.at))
                    && let Some(value) = pick(token)
                {
                    state.strand.at = after;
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
        mut accepts: impl FnMut(I::Token) -> bool,
    ) -> impl Future<Output = I::Owned> {
        let mut length = 0;
        self.attempt(
            #[inline(always)]
            move |state| {
                let start = state.strand.at;
                let mut end = start + length;
                let scanned = state.window.scan(&mut end, &mut accepts);
                length = end - start;
                ready!(scanned);
                state.strand.at = end;
                Poll::Ready(state.window.slice(start..end).to_owned())
            },
        )
    }

    /// Reads tokens for as long as `accepts` does, and keeps none of them in memory.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     input.skip_while(char::is_whitespace).await;
    ///     input.next().await
    /// });
    /// assert_eq!(parser.parse(" \t x"), Ok('x'));
    /// ```
    #[inline]
    pub fn skip_while(self, mut accepts: impl FnMut(I::Token) -> bool) -> impl Future<Output = ()> {
        self.attempt(
            #[inline(always)]
            move |state| {
                let mut at = state.strand.at;
                let scanned = state.window.scan(&mut at, &mut accepts);
                state.strand.at = at;
                scanned
            },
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
            let start = state.strand.at;
            while count > 0 {
                let Some((_, after)) = ready!(state.window.token_at(start + length)) else {
                    state.strand.at += length;
                    return Poll::Ready(Err(state.expected(MORE_INPUT)));
                };
                (length, count) = (after - start, count - 1);
            }
            state.strand.at += length;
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
