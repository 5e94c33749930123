//! How code deep inside a behavior stops the host that runs it.

use std::cell::RefCell;
use std::rc::Rc;

use crate::error::Error;
use crate::pageless::is_rehearsing;

thread_local! {
    static OF_THIS_STEP: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// The first error of one host.
#[derive(Clone, Default)]
pub(crate) struct Failure(Rc<RefCell<Option<Error>>>);

impl Failure {
    /// Receives whatever is given to [`fail`] during `step`.
    pub(crate) fn catch(&self, step: impl FnOnce()) {
        let outer = OF_THIS_STEP.replace(Some(self.clone()));
        step();
        OF_THIS_STEP.set(outer);
    }

    pub(crate) fn has_happened(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub(crate) fn take(&self) -> Option<Error> {
        self.0.take()
    }
}

/// Reports `error`, and cancels the behavior that is taking a step once that step is over.
pub(crate) fn fail(error: Error) {
    let failure = OF_THIS_STEP.with_borrow(Clone::clone).unwrap_or_default();
    if !failure.has_happened() {
        if !is_rehearsing() {
            web_sys::console::error_1(&format!("behaviors-web: {error}").into());
        }
        failure.0.replace(Some(error));
    }
}
