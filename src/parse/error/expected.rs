//! One thing that would have matched, in a form that is quick to note.

use std::num::NonZeroU64;

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Short(ShortBytes),
    /// The next so many of the units that are kept beside the list.
    Literal {
        length: usize,
        is_shortened: bool,
    },
    Label(&'static str),
    /// Names nothing, but has the error show what was found up to the token at this offset.
    ShowUpTo(u64),
    /// Names nothing, but has the error show the whole word that was found.
    ShowWord,
    /// What a recovery has dealt with. It keeps its place, because enclosing rules hold counts.
    Spent {
        units: usize,
    },
}

impl Expected {
    /// How many of the units beside the list are its own.
    pub(super) fn units(&self) -> usize {
        match *self {
            Self::Literal { length: units, .. } | Self::Spent { units } => units,
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn is_named(&self) -> bool {
        matches!(self, Self::Short(_) | Self::Literal { .. } | Self::Label(_))
    }
}

/// One to seven bytes, with their number in the eighth.
#[derive(Clone, Copy)]
pub(crate) struct ShortBytes(NonZeroU64);

impl ShortBytes {
    /// Takes no loop and no call, and for a constant nothing at all.
    #[inline]
    pub(crate) fn new(bytes: &[u8]) -> Option<Self> {
        let length = bytes.len();
        let byte = |index: usize| u64::from(bytes[index]) << (8 * index);
        let four = |four: &[u8; 4]| u64::from(u32::from_le_bytes(*four));
        let packed = match length {
            1..4 => byte(0) | byte(length / 2) | byte(length - 1),
            4..8 => four(bytes.first_chunk()?) | four(bytes.last_chunk()?) << (8 * (length - 4)),
            _ => return None,
        };
        NonZeroU64::new(packed | (length as u64) << 56).map(Self)
    }

    #[inline]
    pub(crate) fn first(self) -> u8 {
        self.0.get() as u8
    }

    #[inline]
    pub(crate) fn length(self) -> u64 {
        self.0.get() >> 56
    }

    /// False also if there are fewer than eight `bytes` to compare at once.
    #[inline]
    pub(crate) fn surely_starts(self, bytes: &[u8]) -> bool {
        let unused_bits = 64 - 8 * self.length();
        bytes
            .first_chunk()
            .is_some_and(|&it| (u64::from_le_bytes(it) ^ self.0.get()) << unused_bits == 0)
    }

    pub(super) fn to_vec(self) -> Vec<u8> {
        let [bytes @ .., length] = self.0.get().to_le_bytes();
        bytes[..length.into()].to_vec()
    }
}
