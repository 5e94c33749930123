//! A player who presses keys at random.

use crate::input::{Input, Key, Keys};
use crate::physics::Side;

/// Each key, with one in how many frames it goes down, and comes up again.
const HABITS: [(Key, u32, u32); 8] = [
    (Key::Left, 50, 20),
    (Key::Right, 25, 30),
    (Key::Down, 90, 30),
    (Key::Jump, 12, 6),
    (Key::Dash, 50, 2),
    (Key::Fire, 30, 2),
    (Key::Reload, 30, 2),
    (Key::Restart, 200, 1),
];

pub struct Monkey {
    random: fastrand::Rng,
    input: Input,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), input: Input::default() }
    }

    /// His keys, and now and then a hit from nowhere.
    pub fn next_frame(&mut self) -> (Input, Option<Side>) {
        let mut held = Keys::default();
        for (key, goes_down, comes_up) in HABITS {
            let was_held = self.input.held.has(key);
            if was_held != self.one_in(if was_held { comes_up } else { goes_down }) {
                held = held.with(key);
            }
        }
        self.input = self.input.then(held);
        (self.input, self.one_in(90).then(|| Side::of(self.random.i32(..))))
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.random.u32(..chances) == 0
    }
}
