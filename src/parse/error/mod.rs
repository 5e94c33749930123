//! Failures of rules, and the errors that are made of them.

mod expected;
mod fail;
mod furthest;
mod message;

pub(crate) use expected::ShortBytes;
pub(crate) use fail::Final;
pub use fail::{Fail, Parsed};
pub(crate) use furthest::Furthest;
pub(crate) use message::{END_OF_INPUT, MORE_INPUT};
pub use message::{Error, ErrorKind};
