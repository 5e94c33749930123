//! Finding a delimiter in input that may end in the middle of it.

use memchr::{memchr, memmem};

use super::run::by_vectors;
use super::source::Source;

/// Up to this length, `memmem` takes longer to set up than a line takes to search.
const SHORT: usize = 4;
/// Within this many bytes, so does `memchr`.
const NEAR: usize = 128;

pub(super) enum Search {
    Found(usize),
    /// The units from this index on are the start of a delimiter, if there are any.
    NotBefore(usize),
}

/// Decides the usual case, a line, in the caller's code.
#[inline(always)]
pub(super) fn search<I: Source + ?Sized>(units: &[I::Unit], delimiter: &[I::Unit]) -> Search {
    let mut from = 0;
    if let Some(bytes) = I::as_bytes(units)
        && let Some(&[first, ref others @ ..]) = I::as_bytes(delimiter)
        && let Some(near) = bytes.first_chunk::<NEAR>()
    {
        from = by_vectors(near, |byte| byte == first);
        if from < NEAR && starts_with(&bytes[from + 1..], others) {
            return Search::Found(from);
        }
    }
    search_from::<I>(units, delimiter, from)
}

/// Unlike the standard one, it makes no call for a byte or none.
#[inline(always)]
fn starts_with(bytes: &[u8], prefix: &[u8]) -> bool {
    match prefix {
        [] => true,
        [only] => bytes.first() == Some(only),
        _ => bytes.starts_with(prefix),
    }
}

#[inline(never)]
fn search_from<I: Source + ?Sized>(
    units: &[I::Unit],
    delimiter: &[I::Unit],
    mut from: usize,
) -> Search {
    let Some(first) = delimiter.first() else { return Search::Found(0) };
    let bytes = I::as_bytes(units).zip(I::as_bytes(delimiter));
    if let Some((bytes, delimiter)) = bytes.filter(|_| delimiter.len() > SHORT) {
        if let Some(index) = memmem::find(&bytes[from..], delimiter) {
            return Search::Found(from + index);
        }
        from = from.max(bytes.len().saturating_sub(delimiter.len() - 1));
    }
    loop {
        let distance = match bytes {
            Some((bytes, delimiter)) => memchr(delimiter[0], &bytes[from..]),
            None => units[from..].iter().position(|unit| unit == first),
        };
        let Some(distance) = distance else { return Search::NotBefore(units.len()) };
        from += distance;
        match units[from..].get(..delimiter.len()) {
            Some(candidate) if candidate == delimiter => return Search::Found(from),
            None if delimiter.starts_with(&units[from..]) => return Search::NotBefore(from),
            _ => from += 1,
        }
    }
}
