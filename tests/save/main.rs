//! Saving and restoring. Needs the feature `save`.

mod actors;
mod api;
mod borrowed;
mod changed_code;
mod clocks;
mod damaged;
mod game;
mod golden;
mod growth;
mod hosting;
mod order;
mod random;
mod refusals;
mod scenarios;
mod seal;
mod select;
mod serde_attributes;
mod short_select;
#[path = "../support/mod.rs"]
mod support;
