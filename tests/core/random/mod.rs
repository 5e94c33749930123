//! Property tests on random trees of all waits and combinators.

mod foreign;
mod interpreter;
mod program;
mod properties;
mod runner;
