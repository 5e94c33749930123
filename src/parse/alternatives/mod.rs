//! The cursor's methods that try a rule, and may go back.

mod alternative;
mod choice;
mod list;
mod lookahead;
mod repetition;

pub use list::Alternatives;
