//! Places in the input.

use std::fmt;

use memchr::memrchr;

/// A place in the input, between two tokens.
///
/// A line ends at `\n`, so CRLF counts as one line break. Input that is neither text nor bytes is
/// one long line, with a column for each token, unless it comes from a
/// [lexer](crate::parse::Parser::pipe), whose positions it keeps.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let error = Parser::new(|input: Cursor| input.literal("a\r\né")).parse("a\r\né!").unwrap_err();
/// let Position { offset, line, column, .. } = error.position;
/// assert_eq!((offset, line, column), (5, 2, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// How many bytes come before it, or how many tokens where the input is not bytes.
    pub offset: u64,
    /// Its line, from 1.
    pub line: u64,
    /// Its column, from 1, in UTF-8 characters. A tab is one.
    pub column: u64,
}

impl Position {
    pub(crate) const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// Where `bytes` end, if they start here.
    pub(crate) fn after(self, bytes: &[u8]) -> Self {
        let offset = self.offset + bytes.len() as u64;
        match memrchr(b'\n', bytes) {
            None => Self { offset, column: self.column + count_chars(bytes), ..self },
            Some(last) => {
                let line = self.line + count_breaks(&bytes[..last]) + 1;
                Self { offset, line, column: 1 + count_chars(&bytes[last + 1..]) }
            }
        }
    }

    /// Where `bytes` start, if they end here and `earlier` runs from `origin` up to them.
    pub(crate) fn before(self, bytes: &[u8], origin: Self, earlier: &[u8]) -> Self {
        let offset = self.offset - bytes.len() as u64;
        match count_breaks(bytes) {
            0 => Self { offset, column: self.column - count_chars(bytes), ..self },
            breaks => {
                let line_start = memrchr(b'\n', earlier);
                let column = origin.after(&earlier[line_start.unwrap_or(0)..]).column;
                Self { offset, line: self.line - breaks, column }
            }
        }
    }
}

fn count_breaks(bytes: &[u8]) -> u64 {
    count(bytes, |byte| byte == b'\n')
}

#[inline]
pub(crate) fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

fn count_chars(bytes: &[u8]) -> u64 {
    count(bytes, starts_char)
}

/// Sums in bytes, which lets the compiler count a vector's worth at a time.
#[inline]
fn count(bytes: &[u8], counts: impl Fn(u8) -> bool) -> u64 {
    let sum = |block: &[u8]| block.iter().fold(0u8, |sum, &byte| sum + u8::from(counts(byte)));
    let (blocks, tail) = bytes.as_chunks::<224>();
    blocks.iter().map(|block| u64::from(sum(block))).sum::<u64>() + u64::from(sum(tail))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
