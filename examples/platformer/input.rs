//! What the player does in one frame.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Down,
    Jump,
    Dash,
    Fire,
    Reload,
    Restart,
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u8);

impl Keys {
    pub fn of(keys: &[Key]) -> Self {
        keys.iter().fold(Self::default(), |set, &key| set.with(key))
    }

    pub fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key as u8)
    }

    pub fn has(self, key: Key) -> bool {
        self.with(key) == self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub held: Keys,
    /// The keys that went down since the last frame, even if they are up again.
    pub pressed: Keys,
}

impl Input {
    /// The input of the next frame, if `held` are the keys that are down by then.
    pub fn then(self, held: Keys) -> Self {
        Self { held, pressed: Keys(held.0 & !self.held.0) }
    }
}
