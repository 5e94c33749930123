//! The calls of a host that hands over the input itself.

use std::iter::from_fn;

use super::parser::Parser;
use crate::parse::error::{Error, Parsed};
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>> Parser<I, Item, G> {
    /// Reads the next chunk of input, which may be cut anywhere.
    ///
    /// # Errors
    ///
    /// The error that has ended the parse, now or earlier. [`items`](Self::items) still has all
    /// that came before it, so take those first, or use [`feed`](Self::feed).
    ///
    /// # Panics
    ///
    /// If [`finish`](Self::finish) has returned the grammar's value.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor| input.literal("é"));
    /// assert_eq!(parser.push([0xC3]), Ok(()));
    /// assert_eq!(parser.push([0xA9]), Ok(()));
    /// assert!(parser.push("!").is_err());
    /// ```
    #[doc(alias("feed", "write"))]
    #[track_caller]
    pub fn push(&mut self, chunk: impl AsRef<[I::Unit]>) -> Result<(), Error> {
        self.assert_unfinished();
        self.accept(chunk.as_ref())
    }

    /// Like [`push`](Self::push), but gives the [`items`](Self::items) and then, once, the error that
    /// has ended the parse. So a `?` cannot lose the items before an error.
    ///
    /// What is not taken comes from the next call, whose chunk may be empty.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn numbers(input: Cursor<str, u8>) -> Parsed {
    ///     loop {
    ///         input.emit(input.decimal().await?);
    ///         input.literal(',').await?;
    ///     }
    /// }
    /// let mut parser = Parser::new(numbers);
    /// assert!(parser.feed("1,2,x").map(Result::ok).eq([Some(1), Some(2), None]));
    /// assert!(parser.is_done());
    /// ```
    #[must_use = "items and errors are taken only as this is iterated"]
    #[track_caller]
    pub fn feed(
        &mut self,
        chunk: impl AsRef<[I::Unit]>,
    ) -> impl Iterator<Item = Result<Item, Error>> {
        let error = self.accept(chunk.as_ref()).err();
        self.items_and_then(error)
    }

    /// Says that the input has ended, and gives what is left as [`feed`](Self::feed) does. It may be
    /// called any number of times, and leaves the value for [`finish`](Self::finish).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor<str, u8>| async move {
    ///     input.decimal().await.map(|number| input.emit(number))
    /// });
    /// assert_eq!(parser.feed("12").next(), None);
    /// assert_eq!(parser.feed_end().next(), Some(Ok(12)));
    /// assert_eq!(parser.feed_end().next(), None);
    /// ```
    #[doc(alias("close", "eof"))]
    #[must_use = "items and errors are taken only as this is iterated"]
    #[track_caller]
    pub fn feed_end(&mut self) -> impl Iterator<Item = Result<Item, Error>> {
        let error = self.close().err();
        self.items_and_then(error)
    }

    fn items_and_then(
        &mut self,
        mut error: Option<Error>,
    ) -> impl Iterator<Item = Result<Item, Error>> {
        from_fn(move || {
            self.next_item().or_else(|| error.take().filter(|_| self.tell_error()).map(Err))
        })
    }

    /// Says that the input has ended, and returns the grammar's value. The last
    /// [`items`](Self::items) can be taken afterwards.
    ///
    /// # Errors
    ///
    /// The error that has ended the parse. Those that the grammar has
    /// [recovered](crate::parse::Cursor::recover) from are among the items. If it has returned the
    /// value before, [`Finished`](crate::parse::ErrorKind::Finished).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let error = Parser::new(|input: Cursor| input.next()).finish().unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected more input, found end of input");
    /// ```
    #[track_caller]
    pub fn finish(&mut self) -> Result<T, Error> {
        self.close()?;
        self.take_value()
    }

    /// Takes the items that are ready, in order, with the errors that the grammar has recovered
    /// from between them. Those that are not taken stay.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor<str, char>| async move {
    ///     while let Some(letter) = input.next_if(char::is_alphabetic).await {
    ///         input.emit(letter);
    ///     }
    ///     Ok(())
    /// });
    /// parser.push("ab")?;
    /// assert!(parser.items().eq([Ok('a'), Ok('b')]));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use = "items are taken only as this is iterated"]
    pub fn items(&mut self) -> impl Iterator<Item = Result<Item, Error>> {
        let output = &mut self.state().branch.get_mut().output;
        from_fn(|| output.pop_front())
    }
}

impl<I: Source + ?Sized, T, G: Future<Output = Parsed<T>>> Parser<I, (), G> {
    /// Reads input that is all there, and returns the grammar's value or the first error, even one
    /// that the grammar has recovered from.
    ///
    /// It is for a grammar without items. For one that emits some, use [`read`](Self::read).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// assert_eq!(Parser::new(|input: Cursor| input.take(2)).parse("ok"), Ok("ok".to_owned()));
    /// ```
    #[track_caller]
    pub fn parse(mut self, whole: impl AsRef<[I::Unit]>) -> Result<T, Error> {
        let value = self.push(whole).and_then(|()| self.finish());
        self.items().collect::<Result<(), _>>()?;
        value
    }
}
