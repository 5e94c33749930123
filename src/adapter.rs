//! What `behaviors-bevy` needs from inside. Not part of the API.

pub use crate::combinator::named_by;
pub use crate::dropped::on_dropped_output;
pub use crate::stage::cancel_alone;

/// A number that changes with each write to a world on this thread.
#[inline]
pub fn writes() -> u64 {
    crate::step::writes()
}
