//! Random programs, saved and restored at random points.

#[allow(dead_code, reason = "only its host scripts are used")]
#[path = "../../core/random/program.rs"]
mod core_program;
mod lockstep;
mod program;
mod runner;
