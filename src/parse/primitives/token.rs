//! Reading tokens one at a time.

use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::Shortcut::{Read, Stayed};
use crate::parse::error::{MORE_INPUT, Parsed};
use crate::parse::input::Source;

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
            |(), state, at| Some(Stayed(Some(state.window.narrow_at(at)?))),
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
            |accepts, state, at| {
                let token = state.window.narrow_at(at)?;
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
            |(_, pick), state, at| Some(Read(Ok(pick(state.window.narrow_at(at)?)?), at + 1)),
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

    /// Succeeds only at the end of the input. A [`Parser`](crate::parse::Parser) checks this by itself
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
