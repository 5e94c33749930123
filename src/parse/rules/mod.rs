//! The cursor's other methods that run rules.

mod label;
mod nested;
mod operator_table;
mod operators;
mod recover;
mod span;
mod within;

pub use operator_table::{Fixity, Operation, Operator};
