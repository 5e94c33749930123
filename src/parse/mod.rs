//! Parsers for input that arrives in pieces, written as `async fn`s.
//!
//! A grammar reads through a [`Cursor`], with `?`, loops and `match`. Its host pushes chunks into a
//! [`Parser`] and says when they have ended. At the end of a chunk the grammar waits, and with the
//! next it carries on where it was. **Values, items, errors and positions are the same however the
//! input is cut.**
//!
//! ```
//! use behaviors::parse::{Cursor, Parsed, Parser};
//!
//! async fn numbers(input: Cursor<str, u32>) -> Parsed {
//!     loop {
//!         let start = input.position();
//!         let digits = input.take_while(|c| c.is_ascii_digit()).await;
//!         input.emit(digits.parse().map_err(|_| input.reject(start, "not a 32-bit number"))?);
//!         if !input.eat(',').await {
//!             return Ok(());
//!         }
//!     }
//! }
//!
//! let mut parser = Parser::new(numbers);
//! parser.push("12,3")?;
//! assert!(parser.items().eq([Ok(12)]));
//! parser.push("4")?;
//! parser.finish()?;
//! assert!(parser.items().eq([Ok(34)]));
//! # Ok::<(), behaviors::parse::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a token | [`next`](Cursor::next), [`next_if`](Cursor::next_if), [`expect`](Cursor::expect), [`peek`](Cursor::peek), [`end`](Cursor::end) |
//! | read fixed tokens | [`literal`](Cursor::literal), [`keyword`](Cursor::keyword), [`eat`](Cursor::eat) |
//! | read a run | [`take_while`](Cursor::take_while), [`capture_while`](Cursor::capture_while), [`skip_while`](Cursor::skip_while), [`capture`](Cursor::capture) |
//! | read so many | [`take`](Cursor::take), [`skip`](Cursor::skip), [`stream`](Cursor::stream), [`array`](Cursor::array) |
//! | read up to a delimiter | [`take_until`](Cursor::take_until), [`skip_until`](Cursor::skip_until), [`stream_until`](Cursor::stream_until) |
//! | read a number | [`decimal`](Cursor::decimal), [`hex`](Cursor::hex) |
//! | choose | [`choice`](Cursor::choice), [`longest`](Cursor::longest), [`optional`](Cursor::optional), [`lookahead`](Cursor::lookahead), [`commit`](Cursor::commit), [`commit_all`](Cursor::commit_all) |
//! | repeat | [`many`](Cursor::many), [`separated`](Cursor::separated), [`repeat_until`](Cursor::repeat_until), [`operators`](Cursor::operators), [`operators_with`](Cursor::operators_with) |
//! | recurse, or bound | [`nested`](Cursor::nested), [`within`](Cursor::within) |
//! | know where | [`position`](Cursor::position), [`spanned`](Cursor::spanned) |
//! | report | [`emit`](Cursor::emit), [`expected`](Cursor::expected), [`reject`](Cursor::reject), [`report`](Cursor::report), [`label`](Cursor::label), [`recover`](Cursor::recover) |
//! | stop early, or use a lexer | [`Parser::with_rest`], [`Parser::pipe`] |
//!
//! With the feature `tokio`, a [`Parser`] is a `Decoder` for tokio-util's `Framed`.
//!
//! A grammar awaits only its cursor, and one thing at a time. The core's [`first`](fn@crate::first)
//! and [`all`](crate::all) do not belong in one: their branches would share a single place in the
//! input. No input can make a parser panic, overflow the stack or hang: see [`Limits`].

// Imports run one way: input, error, state, cursor, primitives, alternatives, rules, host.
mod alternatives;
mod cursor;
mod error;
mod host;
mod input;
mod primitives;
mod rules;
mod state;

pub use alternatives::Alternatives;
pub use cursor::Cursor;
pub use error::{Error, ErrorKind, Fail, Parsed};
pub use host::{BoxedParser, Parser, ReadError, Reading, Streaming};
pub use input::{Literal, Position, Source};
pub use rules::{Fixity, Operation, Operator};
pub use state::Limits;
