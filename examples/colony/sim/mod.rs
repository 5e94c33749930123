//! The colony without its window. Start reading at `mind.rs`.

mod boss;
pub mod cast;
pub mod clock;
pub mod colonist;
mod dice;
pub mod game;
pub mod map;
mod mind;
mod post;
pub mod quest;
#[cfg(feature = "save")]
pub mod saving;
mod shopkeeper;
#[cfg(not(feature = "save"))]
mod unsaved;
pub mod world;
