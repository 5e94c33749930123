//! What a behavior that keeps progress remembers of its checkpoints, and the hooks that go with it.
//! `docs/architecture.md` says how a save and a load work.
//!
//! Without the feature `save`, `off.rs` stands in for it.

mod current;
mod hooks;
mod stored;
mod text;
mod tracer;
mod tree;
mod visit;

pub(crate) use current::{Findings, Keeper, checking, take_panic};
pub(crate) use hooks::{Deferral, RoundPlace, Tracked, is_saving, outside};
pub(crate) use stored::{Step, check_steps};
pub(crate) use text::Text;
pub use tracer::RepeatKind;
pub(crate) use tracer::{end_call, note_race, note_wait, note_write, tracing};
pub use tree::Unclaimed;
pub(crate) use tree::{Problem, Slot};
pub(crate) use visit::Visit;
