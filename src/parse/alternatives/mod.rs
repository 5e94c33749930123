//! The cursor's methods that try a rule, and may go back.

mod alternative;
mod choice;
mod course;
mod list;
mod lookahead;
mod race;
mod repetition;

pub use list::Alternatives;
