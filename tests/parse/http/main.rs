//! The feature `tokio`, and the `http` example.

mod decoder;
#[path = "../../../examples/http/grammar.rs"]
mod grammar;
#[path = "../../../examples/http/head.rs"]
mod head;
mod loopback;
mod requests;
#[path = "../../../examples/http/server.rs"]
mod server;
