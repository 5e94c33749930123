//! Feeding a parser from `Read`, `AsyncRead` or `Stream`.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_core::Stream;
use futures_io::AsyncRead;

use super::feed::{Feed, Reading, Streaming};
use super::parser::Parser;
use crate::parse::error::Parsed;
use crate::parse::input::Source;

const BUFFER: usize = 16 << 10;

impl<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>> Parser<I, Item, G> {
    /// Makes an iterator over the items in `reader`. It reads only when it has none left.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let letters = Parser::new(|input: Cursor<str, char>| {
    ///     input.many(move || async move { input.next().await.map(|letter| input.emit(letter)) })
    /// });
    /// let file = "né".as_bytes();
    /// assert_eq!(letters.read(file).collect::<Result<Vec<_>, _>>()?, ['n', 'é']);
    /// # Ok::<(), ReadError>(())
    /// ```
    pub fn read<R: io::Read>(self, reader: R) -> Reading<I, Item, G, R>
    where
        I: Source<Unit = u8>,
    {
        Reading { feed: Feed::new(self), reader, buffer: vec![0; BUFFER] }
    }

    /// Makes a stream of the items in `reader`, on any executor. The trait is that of `futures`:
    /// `tokio-util` adapts tokio's to it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// # futures::executor::block_on(async {
    /// let socket = futures::io::Cursor::new("ping");
    /// let parser = Parser::new(|input: Cursor| input.take(4));
    /// assert_eq!(parser.read_async(socket).finish().await.unwrap(), "ping");
    /// # });
    /// ```
    pub fn read_async<R: AsyncRead>(
        self,
        reader: R,
    ) -> Streaming<I, Item, G, impl Stream<Item = io::Result<Vec<u8>>>>
    where
        I: Source<Unit = u8>,
    {
        self.read_stream(Chunks { reader: Box::pin(reader), buffer: vec![0; BUFFER] })
    }

    /// Makes a stream of the items in a stream of chunks, on any executor. If the chunks cannot
    /// fail, wrap them with `.map(Ok::<_, Infallible>)`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::parse::*, futures::stream};
    /// # futures::executor::block_on(async {
    /// let body = stream::iter(["pi", "ng"].map(std::io::Result::Ok));
    /// let parser = Parser::new(|input: Cursor| input.take(4));
    /// assert_eq!(parser.read_stream(body).finish().await.unwrap(), "ping");
    /// # });
    /// ```
    pub fn read_stream<S, C, E>(self, chunks: S) -> Streaming<I, Item, G, S>
    where
        S: Stream<Item = Result<C, E>>,
        C: AsRef<[I::Unit]>,
    {
        Streaming { feed: Feed::new(self), chunks: Box::pin(chunks) }
    }
}

struct Chunks<R> {
    reader: Pin<Box<R>>,
    buffer: Vec<u8>,
}

impl<R: AsyncRead> Stream for Chunks<R> {
    type Item = io::Result<Vec<u8>>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Self { reader, buffer } = self.get_mut();
        Poll::Ready(match ready!(reader.as_mut().poll_read(context, buffer)) {
            Ok(0) => None,
            Ok(count) => Some(Ok(buffer[..count].to_vec())),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Some(Ok(Vec::new())),
            Err(error) => Some(Err(error)),
        })
    }
}
