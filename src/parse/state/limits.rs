//! The bounds that keep any input from exhausting the stack, the memory or the host's patience.

/// What a [`Parser`](crate::parse::Parser) allows its input to cost. Passing a limit ends the parse with
/// an error that names it, at the same position however the input is cut.
///
/// What a grammar gathers in its own variables is for the grammar to bound.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let word = Parser::with_limits(Limits::new().retained(8), |input: Cursor| async move {
///     Ok(input.take_while(char::is_alphabetic).await)
/// });
/// assert_eq!(word.parse("interminable").unwrap_err().kind, ErrorKind::RetainedLimit(8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) depth: usize,
    pub(crate) stack: usize,
    pub(crate) retained: usize,
    pub(crate) work: usize,
}

impl Limits {
    /// The defaults, which each method states.
    pub const fn new() -> Self {
        Self { depth: 128, stack: 1 << 20, retained: 64 << 20, work: 256 }
    }

    /// How many [`nested`](crate::parse::Cursor::nested) rules may be open at once. The default is 128.
    pub const fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// How many bytes of the thread's stack the grammar may use, beyond the host's own. The default
    /// is 1 MiB, half of what a spawned thread has. Only a raised `depth`, or a very large grammar
    /// in a debug build, comes near it.
    pub const fn stack(self, stack: usize) -> Self {
        Self { stack, ..self }
    }

    /// How many bytes or tokens may be kept for something that is still undecided, such as one
    /// string or one open choice. The default is 64 Mi.
    pub const fn retained(self, retained: usize) -> Self {
        Self { retained, ..self }
    }

    /// How often, on average, each byte or token may be read in vain: by an alternative that fails or
    /// loses, a literal that matches in part, or a capture that stays unread. The default is 256.
    /// Trying an alternative counts as one reading, and short input counts as 256 tokens longer.
    pub const fn work(self, work: usize) -> Self {
        Self { work, ..self }
    }

    /// The work that may be wasted on `length` units of input.
    #[inline]
    pub(crate) fn work_allowed(&self, length: u64) -> u64 {
        (self.work as u64).saturating_mul(length + 256)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
