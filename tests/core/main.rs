//! The laws of a single behavior, and the faults that they rule out.

mod api;
mod corpus;
mod laws;
mod mechanism;
mod random;
#[path = "../support/mod.rs"]
mod support;
