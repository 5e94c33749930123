//! Plain data with methods. Nothing here knows which behavior is stepping.

mod board;
mod borrows;
mod clock;
mod extras;
mod flags;
mod id;
mod key;
pub(crate) mod misuse;
mod needs;
mod note;
mod operation;
mod pass;
mod status;
mod time;
mod wake;

pub(crate) use board::{Bell, Board, Origin};
pub(crate) use borrows::{BorrowKind, Borrows};
pub(crate) use clock::{ClockId, Skew};
pub(crate) use extras::{ExitPanic, Extras, LazyExtras, Panic, Repolls};
pub(crate) use flags::{Alerts, Mode, TaskFlags, Wants};
pub use id::BehaviorId;
pub(crate) use id::Site;
pub(crate) use key::{Key, Listeners};
pub use needs::Needs;
pub use note::{ForkKind, WaitKind};
pub(crate) use note::{Name, Note, Observer, Opened, StateKey, WaitLabel};
pub(crate) use operation::{Carry, Kind, Memory, Outcome, Unstored};
pub(crate) use pass::{Asks, BUDGET, Pass};
pub use status::Status;
pub(crate) use time::{NEVER, Nanos, advance, nanos};
pub(crate) use wake::lock;
