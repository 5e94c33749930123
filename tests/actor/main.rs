//! The actor kit: laws 12 to 17.

mod children;
mod choices;
mod crowded_bodies;
mod faults;
mod focus;
mod inboxes;
mod quiet;
#[path = "../stage/scene.rs"]
#[allow(dead_code, reason = "the tests of stages use the rest")]
mod scene;
mod sending;
mod states;
#[path = "../support/mod.rs"]
mod support;
mod tokens;
mod translate;
