//! The workloads of `benches/save`, without the feature `save`.

// The platformer's modules hold more than a benchmark needs.
#![allow(dead_code)]

#[path = "../../../examples/platformer/hero/mod.rs"]
#[allow(unused_imports)]
mod hero;
#[path = "../../../examples/platformer/input.rs"]
mod input;
#[path = "../../../examples/platformer/level.rs"]
mod level;
#[path = "../../../examples/rollback/monkey.rs"]
mod monkey;
#[path = "../../../examples/platformer/physics.rs"]
mod physics;
#[path = "../../../examples/platformer/player.rs"]
mod player;

#[path = "../drag.rs"]
pub mod drag;
#[path = "../../support/frames.rs"]
pub mod frames;
