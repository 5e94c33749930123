//! Many behaviors with one world and one clock.

mod faults;
mod order;
mod outside_requests;
mod random;
mod requests;
mod runaway;
mod scene;
#[path = "../support/mod.rs"]
mod support;
mod touching;
mod wakes;
