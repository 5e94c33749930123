//! What `behaviors-bevy` needs from inside. Not part of the API.

pub use crate::combinator::named_by;
use crate::cx::Cx;
pub use crate::dropped::on_dropped_output;
pub use crate::stage::cancel_alone;
use crate::state::{Mode, Site};

/// A number that changes with each write to a world on this thread.
#[inline]
pub fn writes() -> u64 {
    crate::step::writes()
}

/// Runs work that `find_repeats` is not to list.
#[inline]
pub fn untraced<R>(run: impl FnOnce() -> R) -> R {
    crate::step::with_flags(Mode::TRACED, Mode::empty(), run)
}

/// [`Cx::with`] for an `async` block, which cannot pass on its caller's line.
#[inline]
pub fn with_at<E: ?Sized, W: ?Sized, R>(
    cx: Cx<E, W>,
    site: Site,
    write: impl FnOnce(&mut W) -> R,
) -> R {
    cx.scope.with(site, write)
}
