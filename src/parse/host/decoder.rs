//! A parser under tokio-util's `Framed`.

use std::io;

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::parser::Parser;
use crate::parse::error::{Error, Parsed};
use crate::parse::input::Source;

/// With the feature `tokio`. A `Framed` ends at its first error, so those that the grammar has
/// recovered from are frames. The one that ends the parse comes after all items, as an `io::Error`
/// of kind `InvalidData` that holds the [`Error`].
///
/// The grammar's value, and any [rest](Parser::with_rest), stay for `decoder_mut().finish()`.
///
/// # Examples
///
/// ```
/// # use {behaviors::parse::*, futures::StreamExt, tokio_util::codec::FramedRead};
/// async fn lines(input: Cursor<str, String>) -> Parsed {
///     while input.peek().await.is_some() {
///         input.emit(input.take_until("\r\n").await?);
///     }
///     Ok(())
/// }
/// # futures::executor::block_on(async {
/// # let socket = &b"PING\r\n"[..];
/// let mut frames = FramedRead::new(socket, Parser::new(lines));
/// while let Some(line) = frames.next().await {
///     assert_eq!(line??, "PING");
/// }
/// # std::io::Result::Ok(()) }).unwrap();
/// ```
impl<I, Item, T, G> Decoder for Parser<I, Item, G>
where
    I: Source<Unit = u8> + ?Sized,
    G: Future<Output = Parsed<T>>,
{
    type Item = Result<Item, Error>;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let pushed = self.accept(buffer).map(|()| buffer.clear());
        next_frame(self, pushed)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let pushed = self.accept(buffer).map(|()| buffer.clear());
        let closed = pushed.and_then(|()| self.close());
        next_frame(self, closed)
    }
}

/// An error that has to wait for an item comes again with the next call.
fn next_frame<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>>(
    parser: &mut Parser<I, Item, G>,
    outcome: Result<(), Error>,
) -> io::Result<Option<Result<Item, Error>>> {
    match parser.next_item() {
        None => Ok(outcome.map(|()| None)?),
        item => Ok(item),
    }
}
