//! A parser together with where its input comes from.

use std::future::poll_fn;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use futures_core::Stream;

use super::parser::Parser;
use super::read_error::ReadError;
use crate::parse::error::{Error, Parsed};
use crate::parse::input::Source;

/// A source that is always ready must not starve the executor's other tasks.
const CHUNKS_BEFORE_YIELDING: usize = 64;

pub(crate) struct Feed<I: Source + ?Sized, Item, G: Future> {
    parser: Parser<I, Item, G>,
    is_over: bool,
    reading_has_failed: bool,
    /// The error that has ended the parse, until the items before it have been taken.
    last: Option<Error>,
}

impl<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>> Feed<I, Item, G> {
    pub(crate) fn new(parser: Parser<I, Item, G>) -> Self {
        Self { parser, is_over: false, reading_has_failed: false, last: None }
    }

    /// The next thing for the host. `Pending` asks for a call of `supply`.
    fn next<E>(&mut self) -> Poll<Option<Result<Item, ReadError<E>>>> {
        match self.parser.next_item().or_else(|| self.last.take().map(Err)) {
            None if !self.is_over && !self.parser.has_stopped() => Poll::Pending,
            next => Poll::Ready(next.map(|next| next.map_err(ReadError::Parse))),
        }
    }

    /// Takes a chunk, or `None` for the end of the input.
    fn supply(&mut self, chunk: Option<&[I::Unit]>) {
        self.last = match chunk {
            Some(chunk) => self.parser.push(chunk).err(),
            None => self.parser.close().err(),
        };
        self.is_over = chunk.is_none() || self.last.is_some();
    }

    fn fail<E>(&mut self, error: E) -> Result<Item, ReadError<E>> {
        (self.is_over, self.reading_has_failed) = (true, true);
        Err(ReadError::Read(error))
    }

    fn finish<E>(mut self) -> Result<T, ReadError<E>> {
        if self.reading_has_failed {
            return Err(ReadError::Unfinished);
        }
        self.parser.finish().map_err(ReadError::Parse)
    }
}

/// The iterator of [`Parser::read`]: items and recovered errors in order, then any final error.
///
/// An error of the reader is final, unless it is `TimedOut` or `WouldBlock`. After those, the next
/// call reads again and nothing is lost.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let mut reading = Parser::new(|input: Cursor| input.literal("a")).read(&b"b"[..]);
/// assert!(reading.next().unwrap().is_err());
/// assert!(reading.next().is_none());
/// ```
#[must_use = "nothing is read until this is iterated or finished"]
pub struct Reading<I: Source + ?Sized, Item, G: Future, R> {
    pub(crate) feed: Feed<I, Item, G>,
    pub(crate) reader: R,
    pub(crate) buffer: Vec<u8>,
}

impl<I, Item, T, G, R> Reading<I, Item, G, R>
where
    I: Source<Unit = u8> + ?Sized,
    G: Future<Output = Parsed<T>>,
    R: io::Read,
{
    /// Reads the rest, drops its items, and returns the grammar's value or the first error.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor<[u8]>| input.take(2));
    /// assert_eq!(parser.read(&[1, 2][..]).finish()?, [1, 2]);
    /// # Ok::<(), ReadError>(())
    /// ```
    pub fn finish(mut self) -> Result<T, ReadError> {
        self.try_for_each(|item| item.map(drop))?;
        self.feed.finish()
    }

    /// Gives the parser back with all that has been read, to go on from another reader. If this one
    /// has come to its end, so has the input, and any more is an [`AfterEnd`](crate::parse::ErrorKind::AfterEnd) error.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut letters = Parser::new(|input: Cursor<str, char>| {
    ///     input.many(move || async move { input.next().await.map(|letter| input.emit(letter)) })
    /// })
    /// .read(&b"ab"[..]);
    /// assert_eq!(letters.next().unwrap()?, 'a');
    /// let rest = letters.into_parser().read(&b"c"[..]);
    /// assert_eq!(rest.collect::<Result<String, _>>()?, "bc");
    /// # Ok::<(), ReadError>(())
    /// ```
    pub fn into_parser(self) -> Parser<I, Item, G> {
        self.feed.parser
    }
}

impl<I, Item, T, G, R> Iterator for Reading<I, Item, G, R>
where
    I: Source<Unit = u8> + ?Sized,
    G: Future<Output = Parsed<T>>,
    R: io::Read,
{
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(next) = self.feed.next() {
                return next;
            }
            match self.reader.read(&mut self.buffer) {
                Ok(count) => self.feed.supply((count > 0).then(|| &self.buffer[..count])),
                Err(error) => match error.kind() {
                    Interrupted => {}
                    TimedOut | WouldBlock => return Some(Err(ReadError::Read(error))),
                    _ => return Some(self.feed.fail(error)),
                },
            }
        }
    }
}

/// The stream of [`Parser::read_stream`] and [`Parser::read_async`]: items and recovered errors in
/// order, then any final error. Any error of the source is final.
///
/// # Examples
///
/// ```
/// # use {behaviors::parse::*, futures::StreamExt};
/// # futures::executor::block_on(async {
/// let parser = Parser::new(|input: Cursor<str, char>| async move {
///     input.next().await.map(|letter| input.emit(letter))
/// });
/// let mut letters = parser.read_async(&b"a"[..]);
/// assert_eq!(letters.next().await.unwrap().unwrap(), 'a');
/// assert!(letters.next().await.is_none());
/// # });
/// ```
///
/// # Cancellation
///
/// Dropping a call of `next` loses nothing.
#[must_use = "nothing is read until this is polled or finished"]
pub struct Streaming<I: Source + ?Sized, Item, G: Future, S> {
    pub(crate) feed: Feed<I, Item, G>,
    pub(crate) chunks: Pin<Box<S>>,
}

// The grammar and the source are boxed, and nothing else is ever pinned.
impl<I: Source + ?Sized, Item, G: Future, S> Unpin for Streaming<I, Item, G, S> {}

impl<I, Item, T, G, S, C, E> Streaming<I, Item, G, S>
where
    I: Source + ?Sized,
    G: Future<Output = Parsed<T>>,
    S: Stream<Item = Result<C, E>>,
    C: AsRef<[I::Unit]>,
{
    /// Reads the rest, drops its items, and returns the grammar's value or the first error.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let reading = Parser::new(|input: Cursor| input.next()).read_async(&b"a"[..]);
    /// assert_eq!(futures::executor::block_on(reading.finish()).unwrap(), 'a');
    /// ```
    pub async fn finish(mut self) -> Result<T, ReadError<E>> {
        while let Some(item) = poll_fn(|context| Pin::new(&mut self).poll_next(context)).await {
            item?;
        }
        self.feed.finish()
    }

    /// Gives the parser back with all that has been read, to go on from another source, as
    /// [`Reading::into_parser`] does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::parse::*, futures::{StreamExt, executor::block_on, stream}};
    /// let broken = stream::iter([Ok("pi"), Err("the connection was lost")]);
    /// let mut items = Parser::new(|input: Cursor| input.take(4)).read_stream(broken);
    /// assert!(matches!(block_on(items.next()), Some(Err(ReadError::Read(_)))));
    /// assert_eq!(items.into_parser().parse("ng"), Ok("ping".to_owned()));
    /// ```
    pub fn into_parser(self) -> Parser<I, Item, G> {
        self.feed.parser
    }
}

impl<I, Item, T, G, S, C, E> Stream for Streaming<I, Item, G, S>
where
    I: Source + ?Sized,
    G: Future<Output = Parsed<T>>,
    S: Stream<Item = Result<C, E>>,
    C: AsRef<[I::Unit]>,
{
    type Item = Result<Item, ReadError<E>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        for _ in 0..CHUNKS_BEFORE_YIELDING {
            if let Poll::Ready(next) = self.feed.next() {
                return Poll::Ready(next);
            }
            match ready!(self.chunks.as_mut().poll_next(context)).transpose() {
                Ok(chunk) => self.feed.supply(chunk.as_ref().map(C::as_ref)),
                Err(error) => return Poll::Ready(Some(self.feed.fail(error))),
            }
        }
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

impl<I: Source + ?Sized, Item, G: Future, R> fmt::Debug for Reading<I, Item, G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reading").field(&self.feed.parser).finish_non_exhaustive()
    }
}

impl<I: Source + ?Sized, Item, G: Future, S> fmt::Debug for Streaming<I, Item, G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Streaming").field(&self.feed.parser).finish_non_exhaustive()
    }
}
