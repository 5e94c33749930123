//! The fixed step. The world counts time in frames, and behaviors in `Duration`s.

use std::time::Duration;

const FRAME_MILLIS: u32 = 20;
pub const FRAME: Duration = Duration::from_millis(FRAME_MILLIS as u64);

pub const fn frames(time: Duration) -> u32 {
    time.as_secs() as u32 * (1_000 / FRAME_MILLIS) + time.subsec_millis() / FRAME_MILLIS
}
