//! The shapes that waits and combinators are built from. They own recording, replay and inspection,
//! so a wait or a combinator supplies only its own logic.

mod child;
mod clock;
mod clocked;
mod fork;
mod leaf;
mod memory;
mod named;
mod pausable;
mod rounds;
mod state;
mod wide;
mod world;

pub use child::MaybeDone;
pub(crate) use child::{poll_then_drop, watching};
pub(crate) use clocked::{ClockState, Clocked, ClockedBody};
pub use fork::Fork;
pub(crate) use fork::Forked;
pub(crate) use leaf::{Leaf, Listener};
pub(crate) use memory::{Frames, Span, Timer};
pub(crate) use named::NamedState;
pub(crate) use pausable::Pausable;
pub(crate) use rounds::{Round, Rounds};
pub(crate) use state::Reversible;
pub use wide::Many;
