//! What a rule has read, and where.

use std::ops::Range;
use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::{Counted, around};
use crate::parse::error::Parsed;
use crate::parse::input::{Position, Source};

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs `rule`, and adds where it started and ended to its value. No input is kept for this.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| input.spanned(input.literal("né")));
    /// let ((), span) = parser.parse("né")?;
    /// assert_eq!((span.start.offset..span.end.offset, span.end.column), (0..3, 3));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn spanned<T>(
        self,
        rule: impl Future<Output = Parsed<T>>,
    ) -> impl Future<Output = Parsed<(T, Range<Position>)>> {
        let mut start = None;
        around(rule, move |rule, context| {
            let start = *start.get_or_insert_with(|| self.position());
            let value = ready!(rule.poll(context))?;
            let end = self.look(|state| state.window.locate_end(state.at.get()));
            Poll::Ready(Ok((value, start..end.max(start))))
        })
    }

    /// Runs `rule`, then lends all that it has read to `convert`, in one piece and without a copy.
    ///
    /// While `convert` runs, the cursor is back at the start, and it can fail there as in
    /// [`capture_while`](Self::capture_while).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn decimal(input: Cursor) -> Parsed {
    ///     input.skip_while(|c| c.is_ascii_digit()).await;
    ///     input.literal(".").await?;
    ///     input.skip_while(|c| c.is_ascii_digit()).await;
    ///     Ok(())
    /// }
    /// async fn number(input: Cursor) -> Parsed<f32> {
    ///     let wrong = |_| input.reject(input.position(), "this has no digits");
    ///     input.capture(decimal(input), |text| text.parse().map_err(wrong)).await
    /// }
    /// assert_eq!(Parser::new(number).parse("2.5"), Ok(2.5));
    /// ```
    #[doc(alias("recognize", "to_slice"))]
    #[inline]
    pub fn capture<T, U>(
        self,
        rule: impl Future<Output = Parsed<T>>,
        mut convert: impl FnMut(&I) -> Parsed<U>,
    ) -> impl Future<Output = Parsed<U>> {
        let mut start = None;
        around(rule, move |rule, context| {
            let start = *start.get_or_insert_with(|| self.with(|state| state.at.get()));
            let Poll::Ready(parsed) = rule.poll(context) else {
                self.with(|state| state.keep_from(start));
                return Poll::Pending;
            };
            parsed?;
            let end = self.look(|state| state.at.replace(start));
            self.poll_move(Counted::Always, |state, at| state.convert(at, end, &mut convert))
        })
    }
}
