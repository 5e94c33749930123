//! The calls of `Cx` and `Actor` that reach further into the engine, one subject a file.

mod changes;
mod kit;
mod observers;
pub(crate) mod priority;
mod reporting;
mod runs;
#[cfg(feature = "state")]
mod states;
mod systems;
