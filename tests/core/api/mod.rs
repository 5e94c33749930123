//! What the documentation promises of each item, beyond the laws.

mod auto_traits;
mod combinators;
mod first_macro;
mod misuse;
mod needs;
mod nested;
mod run;
mod send;
mod waits;
