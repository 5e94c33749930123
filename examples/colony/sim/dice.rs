//! Random numbers that are saved with the world.

use std::ops::Range;

/// A linear congruential generator, read from its high bits.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Dice for somebody else, whose rolls then do not depend on who rolled first.
    pub fn split(&mut self) -> Self {
        Self(u64::from(self.next()) << 32 | u64::from(self.next()))
    }

    pub fn roll(&mut self, range: Range<u32>) -> u32 {
        range.start + self.next() % (range.end - range.start)
    }

    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * (self.next() as f32 / u32::MAX as f32)
    }

    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 32) as u32
    }
}
