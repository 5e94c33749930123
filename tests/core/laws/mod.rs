//! One module for each law of a single behavior. Stages and allocation have binaries of their own.

mod conditions;
mod events;
mod exits;
mod finishing;
mod foreign;
mod interruptions;
mod no_hangs;
mod races;
mod time;
mod wakes;
