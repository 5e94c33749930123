//! An ordered set of small integers whose cost does not depend on how many are absent.

/// With four levels, a search over 16 million members reads a handful of words.
const LEVELS: usize = 4;

/// Each bit of a higher level says whether a word of the level below has any bit set.
#[derive(Default)]
pub(super) struct BitSet {
    levels: [Vec<u64>; LEVELS],
    len: usize,
}

impl BitSet {
    /// Makes room for members below `bound`, so that `insert` never allocates.
    pub(super) fn grow(&mut self, bound: usize) {
        let mut words = bound;
        for level in &mut self.levels {
            words = words.div_ceil(64);
            if level.len() >= words {
                break;
            }
            level.resize(words, 0);
        }
    }

    /// Leaves no members and no room, but keeps the memory.
    pub(super) fn clear(&mut self) {
        self.levels.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn set(&mut self, member: usize, present: bool) {
        if (self.levels[0][member / 64] >> (member % 64) & 1 == 1) == present {
            return;
        }
        self.len = if present { self.len + 1 } else { self.len - 1 };
        let mut index = member;
        for level in &mut self.levels {
            let (word, bit) = (&mut level[index / 64], 1 << (index % 64));
            *word ^= bit;
            if *word & !bit != 0 {
                break;
            }
            index /= 64;
        }
    }

    /// The members from `64 * index` on, as bits.
    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.levels[0][index]
    }

    /// The least member that is at least `from`.
    #[inline]
    pub(super) fn next(&self, from: usize) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        match self.levels[0].get(from / 64)? >> (from % 64) {
            0 => self.next_on_level(0, from),
            rest_of_word => Some(from + rest_of_word.trailing_zeros() as usize),
        }
    }

    fn next_on_level(&self, level: usize, from: usize) -> Option<usize> {
        let words = &self.levels[level];
        let rest_of_word = words.get(from / 64)? >> (from % 64);
        if rest_of_word != 0 {
            return Some(from + rest_of_word.trailing_zeros() as usize);
        }
        let later = from / 64 + 1;
        let word = match level + 1 {
            LEVELS => (later..words.len()).find(|&word| words[word] != 0)?,
            above => self.next_on_level(above, later)?,
        };
        Some(word * 64 + words[word].trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::BitSet;

    #[test]
    fn agrees_with_a_tree_set_at_every_level() {
        let mut random = fastrand::Rng::with_seed(1);
        for bound in [1, 64, 65, 5_000, 300_000, 40_000_000] {
            let (mut set, mut model) = (BitSet::default(), BTreeSet::new());
            set.grow(bound);
            let candidates: Vec<usize> = (0..40).map(|_| random.usize(..bound)).collect();
            for _ in 0..2_000 {
                let (member, present) = (candidates[random.usize(..40)], random.bool());
                set.set(member, present);
                let _ = if present { model.insert(member) } else { model.remove(&member) };
                for from in [0, member, member + 1, random.usize(..=bound)] {
                    assert_eq!(set.next(from), model.range(from..).next().copied());
                }
                assert_eq!(set.is_empty(), model.is_empty());
            }
        }
    }
}
