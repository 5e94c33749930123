//! What can go wrong between a source and a parser.

use std::{fmt, io};

use crate::parse::error::Error;

/// An error from the parser, or an `E` from where its input comes from.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let parser = Parser::new(|input: Cursor| input.literal("yes"));
/// assert!(matches!(parser.read(&b"no"[..]).finish(), Err(ReadError::Parse(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadError<E = io::Error> {
    /// The input is wrong. More items follow only if the grammar has recovered.
    Parse(Error),
    /// The input could not be read.
    Read(E),
    /// `finish` was called after a final [`Read`](Self::Read) error, so the input has no known end.
    Unfinished,
}

impl<E: fmt::Display> fmt::Display for ReadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parse(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Unfinished => f.write_str("the input could not be read to its end"),
        }
    }
}

impl<E: std::error::Error> std::error::Error for ReadError<E> {}

/// The reader's own error, or one of kind `InvalidData` or `UnexpectedEof`.
impl From<ReadError> for io::Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Parse(error) => error.into(),
            ReadError::Read(error) => error,
            ReadError::Unfinished => Self::new(io::ErrorKind::UnexpectedEof, error),
        }
    }
}

/// An error of kind `InvalidData`.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
