//! Seeing what a behavior is doing, and what it has done.
//!
//! Name states with [`named`](crate::BehaviorExt::named), and switch inspection on at any time with
//! [`Behavior::inspect`](crate::Behavior::inspect) or [`Stage::inspect`](crate::Stage::inspect).
//! Each step then writes down the [`Tree`] and the [`Trace`], so reading them runs no user code.
//!
//! ```
//! use behaviors::prelude::*;
//!
//! let mut door = Behavior::<str, (), _>::new(|cx| {
//!     forever(move || async move {
//!         cx.event("push").named("shut").await;
//!         cx.event("pull").named("open").await;
//!     })
//! });
//! door.inspect(256);
//! door.feed("push", &mut ());
//!
//! assert_eq!(door.tree().unwrap().states(), ["open"]);
//! let table = door.trace().unwrap().transitions().to_string();
//! assert_eq!(table, "\
//! from     to    times
//! (start)  shut      1
//! shut     open      1
//! ");
//! ```

mod lanes;
mod probe;
mod text;
mod timeline;
mod trace;
mod transitions;
mod tree;
mod tree_text;

pub use crate::state::{ForkKind, WaitKind};
pub use probe::Change;
pub(crate) use probe::Probe;
pub use trace::{Entry, Trace};
pub use transitions::{Transition, Transitions};
pub use tree::{Node, NodeKind, Tree};
