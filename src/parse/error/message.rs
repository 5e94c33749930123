//! What the host is told.

use std::fmt;

use crate::parse::input::Position;

/// Why and where the input was refused.
///
/// In text it displays with a line and a column, and elsewhere with the offset alone. For bytes that
/// do have lines, print its `position` and its `kind`.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let answer = |input: Cursor| input.choice((input.keyword("yes"), input.keyword("no")));
/// let error = Parser::new(answer).parse("?").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 1 (offset 0): expected `yes` or `no`, found `?`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Where it is.
    pub position: Position,
    /// What is wrong there. It displays as the message without the position.
    pub kind: ErrorKind,
    pub(crate) has_lines: bool,
}

/// What is wrong at an [`Error`]'s position.
///
/// A grammar can [`recover`](crate::parse::Cursor::recover) from the first two, and from
/// `TooLong`. The others end the parse.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let error = Parser::new(|input: Cursor| input.literal("ok")).parse("").unwrap_err();
/// let ErrorKind::Unexpected { expected, found, .. } = error.kind else { panic!() };
/// assert_eq!((expected, found), (vec!["`ok`".to_owned()], None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input does not match. The position is the furthest at which any alternative failed.
    #[non_exhaustive]
    Unexpected {
        /// What would have matched, in written order: literals in backticks or hex, and labels.
        expected: Vec<String>,
        /// What is there instead, in the same form. `None` at the end of the input.
        found: Option<String>,
    },
    /// The message that the grammar gave to [`reject`](crate::parse::Cursor::reject) or
    /// [`report`](crate::parse::Cursor::report).
    Rejected(String),
    /// Text is not UTF-8 here, or ends inside a character.
    InvalidUtf8,
    /// Nesting passed [`Limits::depth`](crate::parse::Limits::depth), which was this.
    DepthLimit(usize),
    /// Nesting passed [`Limits::stack`](crate::parse::Limits::stack), which was this.
    StackLimit(usize),
    /// The input from here on passed [`Limits::retained`](crate::parse::Limits::retained), which was this.
    RetainedLimit(usize),
    /// Failed attempts passed [`Limits::work`](crate::parse::Limits::work), which was this.
    WorkLimit(usize),
    /// A rule keeps entering itself without reading anything.
    LeftRecursion,
    /// A repetition or a loop goes round without reading anything.
    NoProgress,
    /// More was pushed after the input had ended.
    AfterEnd,
    /// What starts here passes the limit given to [`within`](crate::parse::Cursor::within).
    TooLong(usize),
    /// [`finish`](crate::parse::Parser::finish) has already returned the value.
    Finished,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, kind, has_lines } = self;
        if *has_lines {
            write!(f, "{position} (offset {}): {kind}", position.offset)
        } else {
            write!(f, "offset {}: {kind}", position.offset)
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unexpected { expected, found } => {
                let found = found.as_deref().unwrap_or(END_OF_INPUT);
                match expected.as_slice() {
                    [] => write!(f, "unexpected {found}"),
                    [only] => write!(f, "expected {only}, found {found}"),
                    [most @ .., last] => {
                        write!(f, "expected {} or {last}, found {found}", most.join(", "))
                    }
                }
            }
            Self::Rejected(message) => f.write_str(message),
            Self::InvalidUtf8 => f.write_str("invalid or incomplete UTF-8"),
            Self::DepthLimit(limit) => write!(f, "nesting passes the depth limit of {limit}"),
            Self::StackLimit(limit) => write!(f, "nesting passes the stack limit of {limit} bytes"),
            Self::RetainedLimit(limit) => write!(
                f,
                "what starts here is still undecided at the retained input limit of {limit}"
            ),
            Self::WorkLimit(limit) => write!(
                f,
                "failed attempts pass the work limit of {limit} readings of each token: \
                 the grammar should read their common start once"
            ),
            Self::LeftRecursion => {
                f.write_str("left recursion: a rule enters itself without reading anything")
            }
            Self::NoProgress => f.write_str(
                "a repetition goes round without reading anything: \
                 the grammar should leave it here, such as when `peek` gives `None`",
            ),
            Self::AfterEnd => f.write_str("more input has come after its end"),
            Self::Finished => f.write_str(
                "`finish` has already returned the value: to end the input again, use `feed_end`",
            ),
            Self::TooLong(limit) => {
                write!(f, "what starts here passes the length limit of {limit}")
            }
        }
    }
}

pub(crate) const END_OF_INPUT: &str = "end of input";
pub(crate) const MORE_INPUT: &str = "more input";
