//! Progress: what a save game keeps of behaviors, by name, so that it outlives a patch.

mod checkpoint;
mod format;
mod kept_sleep;
mod lasting;
mod repeats;
mod resume;

pub use checkpoint::Checkpoint;
pub(crate) use format::Actor;
pub use format::{Progress, StageProgress};
pub use kept_sleep::KeptSleep;
pub(crate) use lasting::{Lasting, checked_load, keeper_of, save_task};
pub use repeats::{Repeatable, RepeatedWork, find_repeats};
