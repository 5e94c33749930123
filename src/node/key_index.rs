//! Which groups of a wide fork's branches a touch, a ring or a keyed event concerns.

use crate::state::{Key, Listeners, Mode, lock};
use crate::step;

#[derive(Default)]
pub(super) struct KeyIndex {
    groups: Listeners<usize>,
    /// Those of each group.
    keys: Vec<Vec<Key>>,
}

impl KeyIndex {
    /// The key that this pass is for, unless that is for everyone.
    pub(super) fn key_of_pass() -> Option<Key> {
        let has_key = step::mode().intersects(Mode::SIGNAL | Mode::KEYED);
        let key = has_key.then(|| step::with_board(|board, _| board.signal()))?;
        key.filter(|&key| key != Key::AUDIT)
    }

    /// Tells a wide fork further out that the one being polled finds its own groups, for any key.
    pub(super) fn note_any_key() {
        step::note_key(Key::AUDIT);
    }

    pub(super) fn find(&mut self, key: Key, groups: &mut Vec<usize>) {
        self.groups.collect(key, groups);
        self.groups.collect(Key::AUDIT, groups);
    }

    /// Runs `poll`, and lists `group` under the keys that its parts note.
    pub(super) fn learn<R>(&mut self, group: usize, poll: impl FnOnce() -> R) -> R {
        let earlier = step::with_board(|board, _| lock(&board.noted).len()).unwrap_or(0);
        let result = step::with_flags(Mode::NOTING_KEYS, Mode::NOTING_KEYS, poll);
        if self.keys.len() <= group {
            self.keys.resize_with(group + 1, Vec::new);
        }
        let keys = &mut self.keys[group];
        step::with_board(|board, _| {
            let mut noted = lock(&board.noted);
            if noted[earlier..] != keys[..] {
                keys.drain(..).for_each(|key| self.groups.remove(key, group));
                keys.extend_from_slice(&noted[earlier..]);
                keys.iter().for_each(|&key| self.groups.add(key, group));
            }
            noted.truncate(earlier);
        });
        result
    }
}
