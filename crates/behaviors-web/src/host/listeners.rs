//! One DOM listener for each target and kind of event that some wait needs.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, EventTarget};

use super::machine::Input;
use super::runner::{self, RunnerId};
use crate::{Event, dom};

/// A capturing listener, which is removed when it is dropped.
pub(crate) struct Listener {
    target: EventTarget,
    kind: Rc<str>,
    callback: js_sys::Function,
}

impl Listener {
    pub(crate) fn new(target: &EventTarget, kind: &str, callback: &JsValue) -> Self {
        let callback: js_sys::Function = callback.clone().unchecked_into();
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        // On the window, touch and wheel listeners are otherwise unable to prevent anything.
        options.set_passive(false);
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            kind, &callback, &options,
        );
        Self { target: target.clone(), kind: kind.into(), callback }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let Self { target, kind, callback } = self;
        let _ = target.remove_event_listener_with_callback_and_bool(kind, callback, true);
    }
}

pub(super) struct Listeners {
    all: Vec<Listener>,
    callback: Closure<dyn Fn(JsValue)>,
}

impl Listeners {
    pub(super) fn new(id: RunnerId) -> Self {
        let callback = Closure::new(move |event: JsValue| {
            let event = Event::new(event.unchecked_into());
            if let Some(runner) = id.get()
                && !runner.listeners.borrow().heard_further_out(&event)
            {
                runner.deliver(Input::Event(event));
            }
        });
        Self { all: Vec::new(), callback }
    }

    /// An event that passes two of our listeners is fed only by the first.
    fn heard_further_out(&self, event: &Event) -> bool {
        let here = event.current_target().and_then(|target| event.distance_to(&target));
        let kind = event.type_();
        self.all.iter().any(|other| *other.kind == kind && event.distance_to(&other.target) > here)
    }

    /// Returns the listener's own name for `kind`. It stays while anyone holds that.
    fn claim(&mut self, target: &EventTarget, kind: &str) -> Rc<str> {
        let is_same = |listener: &&Listener| *listener.kind == *kind && listener.target == *target;
        if let Some(listener) = self.all.iter().find(is_same) {
            return Rc::clone(&listener.kind);
        }
        let listener = Listener::new(target, kind, self.callback.as_ref());
        let claim = Rc::clone(&listener.kind);
        self.all.push(listener);
        claim
    }

    /// Left until a host call is over, so that a loop keeps its listener from round to round.
    pub(super) fn remove_unused(&mut self) {
        self.all.retain(|listener| Rc::strong_count(&listener.kind) > 1);
    }

    pub(super) fn remove_all(&mut self) {
        self.all.clear();
    }
}

/// A wait's claim on its host's listeners.
pub(crate) struct Subscription {
    claims: Vec<Rc<str>>,
}

impl Subscription {
    #[track_caller]
    pub(crate) fn new(kinds: &str) -> Self {
        Self { claims: claim(&dom::window(), &mut kinds.split_ascii_whitespace()) }
    }

    pub(crate) fn extend_to(&mut self, target: &EventTarget) {
        let more = claim(target, &mut self.claims.iter().map(|kind| &**kind));
        self.claims.extend(more);
    }

    pub(crate) fn covers(&self, event: &Event) -> bool {
        let kind = event.type_();
        self.claims.iter().any(|claim| **claim == kind)
    }
}

#[track_caller]
fn claim(target: &EventTarget, kinds: &mut dyn Iterator<Item = &str>) -> Vec<Rc<str>> {
    let runner = runner::stepping().expect("`on` works only inside a behavior that a `Host` runs");
    let mut listeners = runner.listeners.borrow_mut();
    kinds.map(|kind| listeners.claim(target, kind)).collect()
}
