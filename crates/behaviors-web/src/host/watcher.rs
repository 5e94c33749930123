//! Notices changes to the page, which is part of every condition's world.

use wasm_bindgen::prelude::*;
use web_sys::{MutationObserver, MutationObserverInit, ResizeObserver};

use super::listeners::Listener;
use super::machine::Input;
use super::runner::RunnerId;
use crate::dom;

/// What changes a layout or a form without changing the tree.
const WINDOW_EVENTS: &str = "scroll resize input change focusin toggle transitionend animationend";

pub(super) struct Watcher {
    mutations: MutationObserver,
    sizes: ResizeObserver,
    _listeners: Vec<Listener>,
    _callback: Closure<dyn Fn(JsValue)>,
}

impl Watcher {
    pub(super) fn new(runner: RunnerId) -> Self {
        let callback = Closure::new(move |_| runner.deliver(Input::Look));
        let look: &JsValue = callback.as_ref();
        let (window, document) = (dom::window(), dom::document());

        let everything = MutationObserverInit::new();
        everything.set_subtree(true);
        everything.set_child_list(true);
        everything.set_attributes(true);
        everything.set_character_data(true);
        let mutations = MutationObserver::new(look.unchecked_ref()).unwrap_throw();
        let _ = mutations.observe_with_options(&document, &everything);

        let sizes = ResizeObserver::new(look.unchecked_ref()).unwrap_throw();
        sizes.observe(&dom::root());

        // An image's `load` is the one event that never passes the window.
        let mut listeners = vec![Listener::new(&document, "load", look)];
        for kind in WINDOW_EVENTS.split_ascii_whitespace() {
            listeners.push(Listener::new(&window, kind, look));
        }
        Self { mutations, sizes, _listeners: listeners, _callback: callback }
    }

    /// Whether the tree has changed since the last look.
    pub(super) fn take_changes(&self) -> bool {
        self.mutations.take_records().length() > 0
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.mutations.disconnect();
        self.sizes.disconnect();
    }
}
