//! What becomes of the value that a behavior ends with.

use std::any::{Any, type_name};
use std::convert::Infallible;

use behaviors::Never;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;

use crate::cx::Cx;

/// The types of output that have been warned of.
#[derive(Resource, Default)]
struct Unreadable(Vec<&'static str>);

/// Drops the output of a behavior's future `F`, unless it holds an error that a system could return.
/// A bound would do for that, but would refuse the tuples and options that combinators end with.
pub(crate) fn handle_output<F: IntoFuture + 'static>(cx: Cx, output: F::Output) {
    handle(cx, &mut Some(output), type_name::<F>(), type_name::<F::Output>());
}

fn handle(cx: Cx, output: &mut dyn Any, behavior: &'static str, output_type: &'static str) {
    let read = None
        .or_else(|| errors_of::<()>(output))
        .or_else(|| errors_of::<Never>(output))
        .or_else(|| errors_of::<Infallible>(output))
        .or_else(|| errors_of::<Option<()>>(output));
    match read {
        Some(errors) => errors.into_iter().for_each(|error| {
            let (handler, last_run) =
                cx.get(|world| (world.fallback_error_handler(), world.last_change_tick()));
            handler(error, ErrorContext::System { name: behavior.into(), last_run });
        }),
        None if output_type.contains("::Result<") => cx.with(|world| warn(world, output_type)),
        None => {}
    }
}

/// `None` unless the output is a `Result<T>`, bare or as a combinator wraps it.
fn errors_of<T: 'static>(output: &mut dyn Any) -> Option<Vec<BevyError>> {
    fn read<O: 'static, T, I: IntoIterator<Item = Result<T>>>(
        output: &mut dyn Any,
        results: impl FnOnce(O) -> I,
    ) -> Option<Vec<BevyError>> {
        let output = output.downcast_mut::<Option<O>>()?.take()?;
        Some(results(output).into_iter().filter_map(Result::err).collect())
    }

    None.or_else(|| read(output, |it: Result<T>| [it]))
        .or_else(|| read(output, |it: Option<Result<T>>| it))
        .or_else(|| read(output, |it: Option<Option<Result<T>>>| it.flatten()))
        .or_else(|| read(output, |it: (Result<T>, Result<T>)| [it.0, it.1]))
        .or_else(|| read(output, |it: Vec<Result<T>>| it))
}

fn warn(world: &mut World, output_type: &'static str) {
    let mut warned = world.get_resource_or_init::<Unreadable>();
    if !warned.0.contains(&output_type) {
        warned.0.push(output_type);
        log::warn!(
            "a behavior ended with a `{output_type}`, and any error in that is lost: pass it on \
             with `?`, and return Bevy's `Result<()>`"
        );
    }
}
