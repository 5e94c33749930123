//! Attempts to break each assumption of the crate's `unsafe` code from safe code.

mod callbacks;
mod compile_fail;
mod coroutines;
mod pinning;
mod scopes;
