//! The leaves of a behavior: futures that wait for events, conditions and time.

mod condition;
mod event;
mod frame;
mod never;
mod sleep;
mod tween;

pub use condition::Until;
pub use event::{Each, Event, EventIf, Wait};
pub use frame::{EachFrame, Frame};
pub use never::{Pending, never};
pub use sleep::Sleep;
pub use tween::Tween;
