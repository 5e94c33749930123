//! The task of a behavior whose output nobody takes.

use crate::cx::Cx;
use crate::node::DropOutput;
use crate::step::{self, Task};

pub(super) fn task<E: ?Sized + 'static, W: ?Sized + 'static, F: IntoFuture>(
    make: impl FnOnce(Cx<E, W>) -> F,
) -> impl Task<E, W, Output = ()> {
    step::task(move |scope| DropOutput::new(make(Cx { scope }).into_future()))
}
