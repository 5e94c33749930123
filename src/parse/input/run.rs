//! Finding the end of a run of tokens that are one unit wide.

use std::hint::black_box;

use super::source::Source;

/// Whether a predicate captures nothing. Such a one has no memory, so it makes no difference how
/// often it is asked about a token.
#[inline(always)]
pub(crate) fn is_stateless<F>(_: &F) -> bool {
    size_of::<F>() == 0
}

/// The index of the first unit from `start` on that is not a whole token which `accepts`.
///
/// Indentation and digits make most long runs. A stateless predicate is asked about those first,
/// which the compiler works out, and then they go by eight at a time.
#[inline(always)]
pub(crate) fn end_of_run<I: Source + ?Sized>(
    units: &[I::Unit],
    start: usize,
    accepts: &mut impl FnMut(I::Token) -> bool,
) -> usize {
    if is_stateless(accepts)
        && let Some(bytes) = I::as_bytes(units)
    {
        let mut accepts = |byte| I::of_byte(byte).is_some_and(&mut *accepts);
        // Among words, spaces and digits come only one or two at a time.
        let takes_words = accepts(b't');
        // What takes words and what stands between them is likely to take a whole text.
        if takes_words && accepts(b'/') && accepts(b'-') {
            return start + by_vectors(&bytes[start..], |byte| !accepts(byte));
        }
        if !takes_words && accepts(b' ') {
            return by_eights(bytes, start, not_spaces, accepts);
        }
        if !takes_words && (b'0'..b'9' + 1).all(&mut accepts) {
            return by_eights(bytes, start, not_digits, accepts);
        }
    }
    start + one_by_one(&units[start..], |unit| I::narrow(unit).is_some_and(&mut *accepts))
}

/// Unrolled, which halves the instructions for each unit.
#[inline(always)]
fn one_by_one<U>(units: &[U], mut accepts: impl FnMut(&U) -> bool) -> usize {
    let mut stops = |unit| !accepts(unit);
    let (blocks, tail) = units.as_chunks::<8>();
    let mut length = 0;
    for block in blocks {
        if let Some(index) = block.iter().position(&mut stops) {
            return length + index;
        }
        length += block.len();
    }
    length + tail.iter().position(stops).unwrap_or(tail.len())
}

/// The index of the first byte that `stops`, or else the length. It asks about sixteen at once,
/// which the compiler turns into vector instructions if `stops` only compares.
#[inline(always)]
pub(super) fn by_vectors(bytes: &[u8], mut stops: impl FnMut(u8) -> bool) -> usize {
    let (blocks, tail) = bytes.as_chunks::<16>();
    for (index, block) in blocks.iter().enumerate() {
        let mut marks = [0; 16];
        for (mark, &byte) in marks.iter_mut().zip(block) {
            *mark = if stops(byte) { u8::MAX } else { 0 };
        }
        if marks.iter().fold(0, |any, mark| any | mark) != 0 {
            // If the compiler sees where the marks come from, it rebuilds them bit by bit.
            let first = u128::from_le_bytes(black_box(marks)).trailing_zeros() as usize / 8;
            return 16 * index + first;
        }
    }
    16 * blocks.len() + tail.iter().position(|&byte| stops(byte)).unwrap_or(tail.len())
}

/// `others` gives zero for each byte that is known to be accepted, up to the first that is not.
#[inline(always)]
fn by_eights(
    bytes: &[u8],
    mut index: usize,
    others: impl Fn(u64) -> u64,
    mut accepts: impl FnMut(u8) -> bool,
) -> usize {
    while bytes.get(index).is_some_and(|&byte| accepts(byte)) {
        index += 1;
        while let Some(eight) = bytes.get(index..index + 8) {
            let eight = eight.try_into().expect("the length is right");
            let others = others(u64::from_le_bytes(eight));
            if others != 0 {
                index += others.trailing_zeros() as usize / 8;
                break;
            }
            index += 8;
        }
    }
    index
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

#[inline(always)]
fn not_spaces(eight: u64) -> u64 {
    eight ^ each(b' ')
}

/// A digit becomes its value. Any other byte has its top bit set, or gets it by the addition.
#[inline(always)]
fn not_digits(eight: u64) -> u64 {
    let values = eight ^ each(b'0');
    (values | values.wrapping_add(each(0x80 - 10))) & each(0x80)
}
