//! The shapes that waits and combinators are built from. They own recording, replay and inspection,
//! so a wait or a combinator supplies only its own logic.

mod brood;
mod child;
mod choosing;
mod clock;
mod clocked;
mod fork;
mod key_index;
mod leaf;
mod look;
mod mail;
mod memory;
mod named;
mod pausable;
mod remembered;
mod rounds;
mod state;
mod view;
mod wide;
mod world;

pub(crate) use crate::journal::{Latest, Obstacle};
pub(crate) use crate::keeper::{Tracked, is_saving};
pub use brood::ChildId;
pub(crate) use brood::{Brood, Requests};
pub use child::MaybeDone;
pub(crate) use child::{DropOutput, poll_then_drop, stay_reachable};
pub(crate) use choosing::{Chooser, Choosing};
pub(crate) use clocked::{ClockState, Clocked, ClockedBody};
pub use fork::Fork;
pub(crate) use fork::Forked;
pub(crate) use leaf::{Leaf, Listener, pend};
pub(crate) use look::Look;
pub(crate) use mail::{Mail, Mailbox};
pub(crate) use memory::{Frames, Span, Timer};
pub(crate) use named::NamedState;
pub(crate) use pausable::Pausable;
pub(crate) use remembered::Remembered;
pub(crate) use rounds::{Round, Rounds};
pub(crate) use state::{Reversible, Undo};
pub(crate) use view::{Lens, translated};
pub use wide::Many;
