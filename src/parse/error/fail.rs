//! What a failing rule returns.

use super::message::Error;

/// What a rule of a grammar returns.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn digit(input: Cursor) -> Parsed<u32> {
///     input.expect("a digit", |c| c.to_digit(10)).await
/// }
/// assert_eq!(Parser::new(digit).parse("7"), Ok(7));
/// ```
pub type Parsed<T = ()> = Result<T, Fail>;

/// Says that a rule has failed. Pass it on with `?`.
///
/// The details stay with the parser, which merges them into an [`Error`] if no alternative
/// succeeds. A failed rule does not give back what it has read: for that, wrap it in
/// [`optional`](crate::parse::Cursor::optional) or [`choice`](crate::parse::Cursor::choice).
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn sign(input: Cursor) -> Result<i32, Fail> {
///     if input.eat("-").await { Ok(-1) } else { Err(input.expected("a sign")) }
/// }
/// assert_eq!(Parser::new(sign).parse("-"), Ok(-1));
/// ```
#[derive(Debug)]
#[must_use = "return this as `Err`, or the rule goes on"]
pub struct Fail(
    /// `None` for a mismatch, after which the next alternative may be tried. In one word, it lets
    /// `?` pass most values in registers.
    pub(crate) Option<Box<Final>>,
);

impl Fail {
    pub(crate) const MISMATCH: Self = Self(None);

    pub(crate) fn rejected(error: Error) -> Self {
        Self(Some(Box::new(Final::Rejected(error))))
    }
}

/// Why no other alternative may be tried.
#[derive(Debug)]
pub(crate) enum Final {
    /// A mismatch after a commit point.
    Committed,
    /// The grammar's own error.
    Rejected(Error),
}
