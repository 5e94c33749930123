//! Seeing what a behavior is doing, and what it has done.

mod hostile_names;
mod on_a_stage;
#[path = "../support/mod.rs"]
mod support;
mod timeline;
mod trace;
mod transitions;
mod tree;

use std::fmt::Debug;

use support::{Cx, Host};

/// A host whose behavior is inspected from its first step.
fn inspected<F>(make: impl FnOnce(Cx) -> F + 'static) -> Host<F::Output>
where
    F: IntoFuture<Output: Debug, IntoFuture: 'static>,
{
    let mut host = Host::new(make);
    host.behavior.inspect(1_000);
    host.start();
    host
}
