//! The language and its player, apart from the command line.

pub mod grammar;
mod listing;
mod play;
mod scene;
mod syntax;
mod theatre;

pub use theatre::Theatre;
