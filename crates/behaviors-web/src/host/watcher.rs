//! Notices changes to the page, which is part of every condition's world.

use js_sys::Function;

use super::listeners::Listener;
use crate::dom;
use crate::js::{self, MutationObserver, ResizeObserver};

/// What changes a layout or a form without changing the tree.
const WINDOW_EVENTS: &[&str] =
    &["scroll", "resize", "input", "change", "focusin", "toggle", "transitionend", "animationend"];
const EVERYTHING: &str =
    r#"{"subtree":true,"childList":true,"attributes":true,"characterData":true}"#;

pub(super) struct Watcher {
    mutations: MutationObserver,
    sizes: ResizeObserver,
    _listeners: Vec<Listener>,
}

impl Watcher {
    pub(super) fn new(look: &Function) -> Self {
        let (window, document) = (js::window(), js::document());
        let (mutations, sizes) = (MutationObserver::new(look), ResizeObserver::new(look));
        let everything = js::options(EVERYTHING);
        mutations.observe(&document, &everything);
        sizes.observe(&dom::root(), &js::options("{}"));

        // An image's `load` is the one event that never passes the window.
        let mut listeners = vec![Listener::new(&document, "load", look)];
        for kind in WINDOW_EVENTS {
            listeners.push(Listener::new(&window, kind, look));
        }
        Self { mutations, sizes, _listeners: listeners }
    }

    /// Whether the tree has changed since the last look.
    pub(super) fn take_changes(&self) -> bool {
        self.mutations.take_records().number("length") > 0.0
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.mutations.disconnect();
        self.sizes.disconnect();
    }
}
