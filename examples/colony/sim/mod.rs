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
mod shopkeeper;
pub mod world;
