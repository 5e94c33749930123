//! One module for each law of a single behavior. Stages and allocation have binaries of their own.

mod clocks;
mod conditions;
mod events;
#[cfg(unix)]
mod executors;
mod exits;
mod finishing;
mod foreign;
mod foreign_interruptions;
mod interruptions;
mod no_hangs;
mod races;
mod time;
mod wakes;
