//! Running exit actions, whose panics must not always unwind at once.
//!
//! A second panic that left a destructor would abort. And `FuturesUnordered` stops dropping its
//! futures at the first panic. So a panic is held back until a cancellation is complete. While our
//! waits are under a foreign combinator, which user code may drop, it is held until the behavior next
//! reaches its world or waits.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use super::view::{has_alert, mode, with_flags};
use crate::raw::{Scope, pass, with_lazy_extras};
use crate::state::{Alerts, ExitPanic, Mode, lock};

/// Runs `action` from a destructor. Where `scope` cannot be used there is no world, so it is skipped.
#[inline]
pub(crate) fn exit<E: ?Sized, W: ?Sized>(scope: Scope<E, W>, action: impl FnOnce()) {
    if !scope.is_reachable() {
        return;
    }
    if !may_unwind() {
        let mut action = Some(action);
        return holding_back_panic(&mut || action.take().map_or((), |action| action()));
    }
    action();
}

/// For an exit under a foreign combinator that was left aside, of which this pass has seen nothing.
#[cold]
pub(crate) fn note_foreign_exit() {
    pass(|pass| pass.alert(Alerts::FOREIGN));
}

fn may_unwind() -> bool {
    !thread::panicking() && !mode().contains(Mode::CANCELLING) && !has_alert(Alerts::FOREIGN)
}

/// Runs `drop`, which drops pending futures, and then raises the first panic of their exit actions.
#[inline]
pub(crate) fn cancelling(drop: impl FnOnce()) {
    with_flags(Mode::CANCELLING, Mode::CANCELLING, drop);
    raise_exit_panic();
}

fn holding_back_panic(action: &mut dyn FnMut()) {
    let is_second = thread::panicking();
    // An earlier exit's panic must not be raised inside this one.
    let earlier = pass(|pass| pass.take_alerts(Alerts::EXIT_PANICKED));
    let outcome = catch_unwind(AssertUnwindSafe(action));
    pass(|pass| pass.alert(earlier));
    let Err(panic) = outcome else { return };
    with_lazy_extras(|extras| {
        let mut held = lock(&extras.get_or_init(Box::default).exit_panic);
        if held.as_ref().is_none_or(|held| held.is_second && !is_second) {
            *held = Some(ExitPanic { panic, is_second });
        }
    });
    pass(|pass| {
        pass.alert(Alerts::EXIT_PANICKED);
        pass.plain_context.set(0);
    });
}

/// Raises the panic that is being held back, unless the thread is unwinding.
#[inline]
pub(crate) fn raise_exit_panic() {
    if has_alert(Alerts::EXIT_PANICKED) {
        raise();
    }
}

#[cold]
fn raise() {
    if thread::panicking() || mode().contains(Mode::CANCELLING) {
        return;
    }
    pass(|pass| pass.take_alerts(Alerts::EXIT_PANICKED));
    let held = with_lazy_extras(|extras| lock(&extras.get()?.exit_panic).take()).flatten();
    // The first panic wins. If this one was second, the behavior has caught the first.
    if let Some(ExitPanic { panic, is_second: false }) = held {
        resume_unwind(panic);
    }
}
