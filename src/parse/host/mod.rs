//! The parser, and the ways in which input reaches it.

#[cfg(feature = "tokio")]
mod decoder;
mod feed;
mod parser;
mod pipe;
mod push;
mod read;
mod read_error;

pub use feed::{Reading, Streaming};
pub use parser::{BoxedParser, Parser};
pub use read_error::ReadError;
