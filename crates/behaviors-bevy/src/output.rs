//! What becomes of the errors in values that nobody takes.

use std::any::{Any, type_name};
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::panic::Location;
use std::sync::Mutex;

use behaviors::Never;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;

use crate::cx::Cx;

/// Drops the output of a future `F`, unless it holds an error that a system could return.
/// A bound would do for that, but would refuse the tuples and options that combinators end with.
pub(crate) fn handle_output<F: IntoFuture<Output: 'static>>(cx: Cx, output: F::Output) {
    if size_of::<F::Output>() > 0 {
        handle(cx, &mut Some(output), type_name::<F>(), type_name::<F::Output>());
    }
}

fn handle(cx: Cx, output: &mut dyn Any, body: &'static str, output_type: &'static str) {
    let read = None
        .or_else(|| errors_of::<()>(output))
        .or_else(|| errors_of::<Never>(output))
        .or_else(|| errors_of::<Infallible>(output))
        .or_else(|| errors_of::<Option<()>>(output));
    match read {
        Some(errors) => errors.into_iter().for_each(|error| handle_error(cx, error, body)),
        None => warn_once(output_type, Dropper::EndOf(body)),
    }
}

pub(crate) fn handle_error(cx: Cx, error: BevyError, body: &'static str) {
    let (handler, last_run) =
        cx.get(|world| (world.fallback_error_handler(), world.last_change_tick()));
    handler(error, ErrorContext::System { name: body.into(), last_run });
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

/// The core's combinators cannot look into what they drop, but they can say what type it is.
pub(crate) fn warn_of_dropped_results() {
    behaviors::__private::on_dropped_output(|output_type, site| {
        warn_once(output_type, Dropper::Combinator(site));
    });
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dropper {
    EndOf(&'static str),
    Combinator(&'static Location<'static>),
}

fn warn_once(output_type: &'static str, dropper: Dropper) {
    static WARNED: Mutex<BTreeSet<(Dropper, &str)>> = Mutex::new(BTreeSet::new());
    if !output_type.contains("::Result<") || !WARNED.lock().unwrap().insert((dropper, output_type))
    {
        return;
    }
    let dropper = match dropper {
        Dropper::EndOf(body) => format!("`{body}` ends with"),
        Dropper::Combinator(site) => format!("the combinator at {site} drops"),
    };
    log::warn!(
        "{dropper} a `{output_type}`, and any error in that is lost: wrap what can fail in \
         `me.reporting(…)`"
    );
}
