//! The cursor's other methods that run rules.

mod label;
mod nested;
mod operators;
mod recover;
mod span;
mod within;

pub use operators::Operator;
