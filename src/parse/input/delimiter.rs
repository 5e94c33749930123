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

/// Decides the usual case, a line, in the caller's code. `None` decides nothing.
#[inline]
pub(super) fn search_near<I: Source + ?Sized>(
    units: &[I::Unit],
    delimiter: &[I::Unit],
) -> Option<usize> {
    let near = I::as_bytes(units)?.first_chunk::<NEAR>()?;
    let delimiter = I::as_bytes(delimiter)?;
    let (&first, &last) = (delimiter.first()?, delimiter.last()?);
    let index = by_vectors(near, |byte| byte == first);
    // With its two ends checked, a line end takes no call to compare.
    let is_there = *near.get(index + delimiter.len() - 1)? == last
        && (delimiter.len() <= 2 || near[index..].starts_with(delimiter));
    is_there.then_some(index)
}

pub(super) fn search<I: Source + ?Sized>(units: &[I::Unit], delimiter: &[I::Unit]) -> Search {
    let Some(first) = delimiter.first() else { return Search::Found(0) };
    let (bytes, mut from) = (I::as_bytes(units).zip(I::as_bytes(delimiter)), 0);
    if let Some((bytes, delimiter)) = bytes.filter(|_| delimiter.len() > SHORT) {
        if let Some(index) = memmem::find(bytes, delimiter) {
            return Search::Found(index);
        }
        from = bytes.len().saturating_sub(delimiter.len() - 1);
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
