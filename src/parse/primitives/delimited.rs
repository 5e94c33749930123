//! Reading up to a delimiter, and the delimiter too.

use std::task::Poll;

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::{Counted, Shortcut, around};
use crate::parse::error::{ErrorKind, Fail, Parsed};
use crate::parse::input::{Literal, Source, lend_units};
use crate::parse::state::State;

/// A delimiter can come from the input, and a search can take time for its length at every token.
const LONGEST_DELIMITER: usize = 256;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Reads up to the first `delimiter`, and that too. Returns what came before it.
    ///
    /// Fails at the end of the input if there is none. A delimiter of more than 256 bytes or tokens
    /// is [rejected](Self::reject).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut line = Parser::new(|input: Cursor| input.take_until("\r\n"));
    /// line.push("PING\r")?;
    /// assert_eq!(line.parse("\n")?, "PING");
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("read_until", "read_line"))]
    #[inline]
    pub fn take_until(self, delimiter: impl Literal<I>) -> impl Future<Output = Parsed<I::Owned>> {
        let mut length = 0;
        around((), move |_, _| {
            if let Some(taken) = self.read_near(&delimiter, I::to_owned) {
                return Poll::Ready(Ok(taken));
            }
            self.poll_move_apart(Counted::Always, |state, at| {
                lend_units(&delimiter, |delimiter| {
                    let (start, mut end) = (*at, *at + length);
                    let found = find(state, start, &mut end, delimiter)?;
                    length = end - start;
                    found.map(|is_found| {
                        *at = end;
                        read_delimiter(state, at, is_found, delimiter)?;
                        Ok(state.window.slice(start..end).to_owned())
                    })
                })
            })
        })
    }

    /// Like [`take_until`](Self::take_until), but keeps nothing in memory.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn comment(input: Cursor) -> Parsed {
    ///     input.literal("<!--").await?;
    ///     input.skip_until("-->").await
    /// }
    /// assert_eq!(Parser::new(comment).parse("<!-- a -> b --->"), Ok(()));
    /// ```
    #[inline]
    pub fn skip_until(self, delimiter: impl Literal<I>) -> impl Future<Output = Parsed> {
        self.stream_until(delimiter, |_| ())
    }

    /// Like [`skip_until`](Self::skip_until), but lends what comes before the delimiter to `receive`,
    /// in pieces as [`stream`](Self::stream) does. Only what may be the delimiter's start is held back.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut mail = Parser::new(|input: Cursor<str, String>| {
    ///     input.stream_until("\r\n.\r\n", move |piece| input.emit(piece.to_owned()))
    /// });
    /// mail.push("Hello,\r\n")?;
    /// assert!(mail.items().eq([Ok("Hello,".to_owned())]));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn stream_until(
        self,
        delimiter: impl Literal<I>,
        mut receive: impl FnMut(&I),
    ) -> impl Future<Output = Parsed> {
        around((), move |_, _| {
            let pass_on = |piece: &I| (!piece.units().is_empty()).then(|| receive(piece));
            if self.read_near(&delimiter, pass_on).is_some() {
                return Poll::Ready(Ok(()));
            }
            self.poll_move_apart(Counted::Always, |state, at| {
                lend_units(&delimiter, |delimiter| {
                    let mut end = *at;
                    let found = find(state, *at, &mut end, delimiter)?;
                    state.pass_on(at, end, &mut receive);
                    found.map(|is_found| read_delimiter(state, at, is_found, delimiter))
                })
            })
        })
    }

    /// The shortcut for a `delimiter` that is near: lends what comes before it to `convert`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_near<T>(self, delimiter: &impl Literal<I>, convert: impl FnOnce(&I) -> T) -> Option<T> {
        self.cut_short(|state, at| {
            lend_units(delimiter, |delimiter| {
                let piece = state.window.find_near(at, delimiter)?;
                let after = at + (piece.units().len() + delimiter.len()) as u64;
                state.count_quickly().then(|| Shortcut::Read(convert(piece), after))
            })
        })
    }
}

/// The window's `find`, for a delimiter within the limit.
#[inline]
fn find<I: Source + ?Sized, Item>(
    state: &State<I, Item>,
    start: u64,
    end: &mut u64,
    delimiter: &[I::Unit],
) -> Parsed<Poll<bool>> {
    if delimiter.len() > LONGEST_DELIMITER {
        return Err(refuse(state, start));
    }
    Ok(state.window.find(end, delimiter))
}

#[inline]
fn read_delimiter<I: Source + ?Sized, Item>(
    state: &State<I, Item>,
    at: &mut u64,
    is_found: bool,
    delimiter: &[I::Unit],
) -> Parsed {
    if !is_found {
        state.branch.borrow_mut().furthest.note_literal(*at, *at, delimiter);
        return Err(Fail::MISMATCH);
    }
    *at += delimiter.len() as u64;
    Ok(())
}

#[cold]
fn refuse<I: Source + ?Sized, Item>(state: &State<I, Item>, start: u64) -> Fail {
    let message = format!("the delimiter's length passes the limit of {LONGEST_DELIMITER}");
    state.reject(start, ErrorKind::Rejected(message))
}
