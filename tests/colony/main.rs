//! The colony example, against its enum twin and on its own.

mod equal;
mod play;
#[path = "../../examples/colony/sim/mod.rs"]
mod sim;
mod twin;
