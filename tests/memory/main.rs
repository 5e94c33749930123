//! Law 11, and memory that is given back, as a counting allocator sees them.

mod actors;
mod counting;
mod given_back;
#[cfg(feature = "save")]
mod journal;
mod no_allocation;
#[path = "../support/mod.rs"]
mod support;
