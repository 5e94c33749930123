//! The colony example, against its enum twin and on its own.

mod equal;
#[cfg(feature = "save")]
mod patched;
mod play;
#[cfg(feature = "save")]
mod saves;
#[path = "../../examples/colony/sim/mod.rs"]
mod sim;
mod twin;
