//! Property tests on random trees of all waits and combinators.

mod interpreter;
mod program;
mod properties;
mod runner;
