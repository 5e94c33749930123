//! Lets an engine's adapter warn of combinators that drop a `Result`.
//!
//! Only the type can be shown. To look into a value takes a bound that the combinators do not have.

use std::any::type_name;
use std::mem::needs_drop;
use std::panic::Location;
use std::sync::OnceLock;

type Hook = fn(&'static str, &'static Location<'static>);

static HOOK: OnceLock<Hook> = OnceLock::new();

/// From now on, `hook` gets the type and the site of each dropped output that may hold an error.
/// The first hook stays.
pub fn on_dropped_output(hook: Hook) {
    _ = HOOK.set(hook);
}

/// Says that the combinator which the caller is making will drop a `T`. For plain data it compiles to nothing.
#[inline]
#[track_caller]
pub(crate) fn will_drop<T>() {
    if (needs_drop::<T>() || size_of::<T>() > 0 && type_name::<T>().starts_with("core::result"))
        && let Some(hook) = HOOK.get()
    {
        hook(type_name::<T>(), Location::caller());
    }
}

/// For a future whose type has no name.
#[inline]
#[track_caller]
pub(crate) fn will_drop_output_of<F: Future>(_: &F) {
    will_drop::<F::Output>();
}
