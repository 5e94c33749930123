//! The bounds that keep any input from exhausting the stack, the memory or the host's patience.

/// What a [`Parser`](super::Parser) allows its input to cost. Passing a limit ends the parse with
/// an error that names it, at the same position however the input is cut.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// let mut limits = Limits::default();
/// limits.retained = 8;
/// let word = Parser::with_limits(limits, |input: Cursor| async move {
///     Ok(input.take_while(char::is_alphabetic).await)
/// });
/// assert_eq!(word.parse("interminable").unwrap_err().kind, ErrorKind::RetainedLimit(8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many [`nested`](super::Cursor::nested) rules may be open at once. The default is 128.
    pub depth: usize,
    /// How many bytes of the thread's stack they may use, beyond the host's own. The default is
    /// 1 MiB, half of what a spawned thread has. Only a raised `depth`, or a very large grammar in
    /// a debug build, comes near it.
    pub stack: usize,
    /// How many bytes or tokens may be kept for something that is still undecided, such as one
    /// string or one open choice. The default is 64 Mi.
    pub retained: usize,
    /// How often, on average, alternatives that fail or lose may read each byte or token. The
    /// default is 256. Trying an alternative counts as one reading, and short input counts as 256
    /// tokens longer than it is.
    pub work: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: 128, stack: 1 << 20, retained: 64 << 20, work: 256 }
    }
}

impl Limits {
    /// The work that alternatives may waste on `length` units of input.
    #[inline]
    pub(super) fn work_allowed(&self, length: u64) -> u64 {
        (self.work as u64).saturating_mul(length + 256)
    }
}
