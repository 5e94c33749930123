//! The language and its player, apart from the command line.

pub mod grammar;
mod layout;
mod lines;
mod listing;
mod play;
mod scene;
mod syntax;
mod theatre;

pub use theatre::Theatre;
