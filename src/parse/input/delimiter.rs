//! Finding a delimiter in input that may end in the middle of it.

use memchr::{memchr, memmem};

use super::source::Source;

/// Up to this length, `memmem` takes longer to set up than a line takes to search.
const SHORT: usize = 4;

pub(super) enum Search {
    Found(usize),
    /// The units from this index on are the start of a delimiter, if there are any.
    NotBefore(usize),
}

#[inline]
pub(super) fn search<I: Source + ?Sized>(units: &[I::Unit], delimiter: &[I::Unit]) -> Search {
    let Some(first) = delimiter.first() else { return Search::Found(0) };
    let bytes = I::as_bytes(units).zip(I::as_bytes(delimiter));
    let mut from = 0;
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
