//! Save games that outlive a patch. Needs the feature `save`.

mod game;
mod golden;
mod random;
mod refusals;
mod repeats;
mod rounds;
mod stages;
mod states;
mod steps;
#[path = "../support/mod.rs"]
mod support;
