//! Reading a known number of tokens. None of these waits for the token after the last.

use std::mem::replace;
use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::Shortcut;
use crate::parse::error::{MORE_INPUT, Parsed};
use crate::parse::input::Source;
use crate::parse::state::State;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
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
    pub fn take(self, count: usize) -> impl Future<Output = Parsed<I::Owned>> {
        let (mut length, mut left) = (0, count as u64);
        self.attempt(move |state, at| {
            let mut end = *at + length;
            let counted = state.window.count_off(&mut end, &mut left);
            length = end - *at;
            let is_whole = ready!(counted);
            let taken = state.window.slice(replace(at, end)..end);
            Poll::Ready(require(is_whole, state, end).map(|()| taken.to_owned()))
        })
    }

    /// Reads exactly `count` tokens, and keeps none of them in memory. Fails at the end of the input
    /// if there are fewer.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut padding = Parser::new(|input: Cursor<[u8]>| input.skip(512));
    /// padding.push([0; 500])?;
    /// assert_eq!(padding.retained(), 0);
    /// padding.parse([0; 12])?;
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "advance")]
    pub fn skip(self, count: u64) -> impl Future<Output = Parsed> {
        self.stream(count, |_| ())
    }

    /// Like [`skip`](Self::skip), but lends the tokens to `receive` as they arrive.
    ///
    /// No piece is empty. Where one ends and the next begins depends on how the input is cut, and
    /// what they add up to does not.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut body = Parser::new(|input: Cursor<[u8], Vec<u8>>| {
    ///     input.stream(1_000_000, move |piece| input.emit(piece.to_vec()))
    /// });
    /// body.push("so far")?;
    /// assert!(body.items().eq([Ok(b"so far".to_vec())]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "body")]
    pub fn stream(
        self,
        mut count: u64,
        mut receive: impl FnMut(&I),
    ) -> impl Future<Output = Parsed> {
        self.attempt(move |state, at| {
            let mut end = *at;
            let counted = state.window.count_off(&mut end, &mut count);
            state.pass_on(at, end, &mut receive);
            counted.map(|is_whole| require(is_whole, state, end))
        })
    }
}

impl<T: Clone, Item> Cursor<[T], Item>
where
    [T]: Source<Unit = T>,
{
    /// Reads exactly `N` tokens. Fails at the end of the input if there are fewer.
    ///
    /// With `from_be_bytes` or `from_le_bytes`, this reads any integer or float in either byte order.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn sample(input: Cursor<[u8]>) -> Parsed<(u16, f32)> {
    ///     let channel = u16::from_be_bytes(input.array().await?);
    ///     Ok((channel, f32::from_le_bytes(input.array().await?)))
    /// }
    /// assert_eq!(Parser::new(sample).parse([1, 2, 0, 0, 0xc0, 0x3f]), Ok((258, 1.5)));
    /// ```
    #[doc(alias("be_u16", "be_u32", "be_u64", "le_u16", "le_u32", "le_u64", "be_f32", "le_f32"))]
    #[doc(alias("big_endian", "little_endian", "read_exact"))]
    #[inline]
    pub fn array<const N: usize>(self) -> impl Future<Output = Parsed<[T; N]>> {
        self.attempt_quickly(
            (),
            |(), state, at| {
                let array = state.window.units_from(at).first_chunk().filter(|_| N > 0)?;
                Some(Shortcut::Read(Ok(array.clone()), at + N as u64))
            },
            |(), state, at| {
                let (start, mut end) = (*at, *at);
                ready!(state.window.count_off(&mut end, &mut (N as u64)));
                *at = end;
                let array = state.window.units_from(start).first_chunk().cloned();
                Poll::Ready(array.ok_or_else(|| state.expected(end, MORE_INPUT)))
            },
        )
    }
}

#[inline]
fn require<I: Source + ?Sized, Item>(is_whole: bool, state: &State<I, Item>, end: u64) -> Parsed {
    if is_whole { Ok(()) } else { Err(state.expected(end, MORE_INPUT)) }
}
