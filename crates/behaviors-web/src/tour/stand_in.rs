//! What stands in for the page and its storage during a rehearsal.

// Nothing makes one on wasm.
#![cfg_attr(target_family = "wasm", expect(dead_code))]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::future::pending;
use std::rc::Rc;

use behaviors::first;

use super::action::Action;
use super::popover::Popover;
use crate::event::Cx;
use crate::pageless::{IS_REHEARSING, is_rehearsing};

thread_local! {
    static CURRENT: RefCell<Option<Rc<StandIn>>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub(super) struct StandIn {
    pub(super) storage: RefCell<BTreeMap<String, String>>,
    /// The targets that are missing, each by its selector or by its step's id.
    pub(super) hidden: RefCell<BTreeSet<String>>,
    /// The value, as text, for each id whose code is not to run.
    pub(super) stubs: RefCell<BTreeMap<String, String>>,
    pub(super) showing: RefCell<Option<Showing>>,
    /// How many times a step has appeared.
    pub(super) showings: Cell<usize>,
    /// What the test has done to the step being shown.
    pub(super) action: RefCell<Option<Action>>,
    /// Why the test must fail.
    pub(super) trouble: RefCell<Option<String>>,
}

/// A step, and what its controls do.
#[derive(Clone)]
pub(super) struct Showing {
    pub(super) popover: Popover,
    pub(super) next: Option<Action>,
    pub(super) back: Option<Action>,
    /// The text that is recorded, for each choice.
    pub(super) values: Vec<String>,
    pub(super) has_goal: bool,
}

#[inline]
pub(super) fn current() -> Option<Rc<StandIn>> {
    if is_rehearsing() { CURRENT.with_borrow(Clone::clone) } else { None }
}

impl StandIn {
    /// Makes this the [`current`] one while `work` runs.
    pub(super) fn during<T>(self: &Rc<Self>, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Rc<StandIn>>);
        impl Drop for Restore {
            fn drop(&mut self) {
                IS_REHEARSING.set(self.0.is_some());
                CURRENT.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT.replace(Some(Rc::clone(self))));
        IS_REHEARSING.set(true);
        work()
    }

    pub(super) fn fail(&self, trouble: String) {
        self.trouble.borrow_mut().get_or_insert(trouble);
    }

    pub(super) fn hint(&self, text: String) {
        if let Some(showing) = &mut *self.showing.borrow_mut() {
            showing.popover.hint = text;
        }
    }
}

/// Runs `work` until the test has a stub for `id`. With one from the start, it is never polled.
pub(super) async fn unless_stubbed<T>(
    cx: Cx,
    id: &str,
    read: impl FnOnce(&str) -> Option<T>,
    work: impl IntoFuture<Output = T>,
) -> T {
    let Some(stand_in) = current() else { return work.await };
    let stub = async {
        cx.until(|()| stand_in.stubs.borrow().contains_key(id)).await;
        let text = stand_in.stubs.borrow()[id].clone();
        if let Some(value) = read(&text) {
            return value;
        }
        stand_in
            .fail(format!("`{id}` cannot read the value {text:?}: give it one with `stub_with`"));
        pending().await
    };
    first! {
        value = stub => value,
        value = async { work.await } => value,
    }
}
