//! One DOM listener for each target and kind of event that some wait needs.

use std::rc::Rc;

use js_sys::Function;
use web_sys::EventTarget;

use crate::event::Event;
use crate::js::{self, any};

/// A capturing listener, which is removed when it is dropped.
pub(crate) struct Listener {
    target: EventTarget,
    kind: Rc<str>,
    callback: Function,
}

impl Listener {
    pub(crate) fn new(target: &EventTarget, kind: &str, callback: &Function) -> Self {
        // On the window, touch and wheel listeners are otherwise unable to prevent anything.
        any(target).listen(kind, callback, &js::options(r#"{"capture":true,"passive":false}"#));
        Self { target: target.clone(), kind: kind.into(), callback: callback.clone() }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A window that has left for another origin refuses, and has no listener of ours any more.
        _ = any(&self.target).unlisten(&self.kind, &self.callback, true);
    }
}

pub(super) struct Listeners {
    all: Vec<Listener>,
    callback: Function,
}

impl Listeners {
    pub(super) fn new(callback: Function) -> Self {
        Self { all: Vec::new(), callback }
    }

    /// An event that passes two of our listeners is fed only by the first.
    pub(super) fn heard_further_out(&self, event: &Event) -> bool {
        let here =
            any(event).element("currentTarget").and_then(|target| event.distance_to(&target));
        self.all
            .iter()
            .any(|other| event.is(&other.kind) && event.distance_to(&other.target) > here)
    }

    /// Returns the listener's own name for `kind`. It stays while anyone holds that.
    pub(super) fn claim(&mut self, target: &EventTarget, kind: &str) -> Rc<str> {
        let is_same = |listener: &&Listener| *listener.kind == *kind && listener.target == *target;
        if let Some(listener) = self.all.iter().find(is_same) {
            return Rc::clone(&listener.kind);
        }
        let listener = Listener::new(target, kind, &self.callback);
        let claim = Rc::clone(&listener.kind);
        self.all.push(listener);
        claim
    }

    pub(super) fn hears_kind_of(&self, event: &Event) -> bool {
        self.all.iter().any(|listener| event.is(&listener.kind))
    }

    /// Left until a host call is over, so that a loop keeps its listener from round to round.
    pub(super) fn remove_unused(&mut self) {
        self.all.retain(|listener| Rc::strong_count(&listener.kind) > 1);
    }

    pub(super) fn remove_all(&mut self) {
        self.all.clear();
    }
}
