//! Ties a wait to the listeners of the host that runs it.

use std::rc::Rc;

use web_sys::EventTarget;

use super::runner::{self, Runner};
use crate::event::Event;
use crate::js;
use crate::pageless::is_rehearsing;

/// A wait's claim on its host's listeners.
pub(crate) struct Subscription {
    claims: Vec<Rc<str>>,
    pub(crate) covers_shadow: bool,
}

impl Subscription {
    #[track_caller]
    pub(crate) fn new(kinds: &str) -> Self {
        if is_rehearsing() {
            return Self { claims: Vec::new(), covers_shadow: false };
        }
        let runner = stepping();
        let (mut listeners, mut claims) = (runner.listeners.borrow_mut(), Vec::new());
        let is_separator = |c: char| c == ',' || c.is_ascii_whitespace();
        for kind in kinds.split(is_separator).filter(|kind| !kind.is_empty()) {
            claims.push(listeners.claim(&js::window(), kind));
        }
        Self { claims, covers_shadow: false }
    }

    pub(crate) fn extend_to(&mut self, target: &EventTarget) {
        let runner = stepping();
        for kind in self.claims.clone() {
            self.claims.push(runner.listeners.borrow_mut().claim(target, &kind));
        }
    }

    pub(crate) fn covers(&self, event: &Event) -> bool {
        (self.covers_shadow || !event.is_from_shadow)
            && self.claims.iter().any(|kind| event.is(kind))
    }
}

#[track_caller]
fn stepping() -> Rc<Runner> {
    runner::stepping().expect("`on` works only inside a behavior that a `Host` runs")
}
