//! Notices changes to the page, which is part of every condition's world.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::Function;
use wasm_bindgen::JsValue;
use web_sys::Element;

use crate::js::{self, AbortController, Any, MutationObserver, ResizeObserver, any};
use crate::{dom, tree};

/// What changes a layout or a form without changing the tree.
const WINDOW_EVENTS: &[&str] = &[
    "scroll",
    "resize",
    "input",
    "change",
    "focusin",
    "toggle",
    "transitionend",
    "animationend",
    "fullscreenchange",
];
/// The events of that sort that stay inside a shadow tree, and those that begin an animation.
const SHADOW_EVENTS: &[&str] = &[
    "scroll",
    "change",
    "toggle",
    "transitionend",
    "animationend",
    "load",
    "transitionrun",
    "animationstart",
];
const EVERYTHING: &str =
    r#"{"subtree":true,"childList":true,"attributes":true,"characterData":true}"#;

pub(super) struct Watcher {
    mutations: MutationObserver,
    sizes: ResizeObserver,
    /// Removes all the listeners, so that no shadow tree has to be kept alive for that.
    listening: AbortController,
    on_shadow_event: Function,
    /// Custom elements get their shadow trees when they are defined, which is no mutation.
    on_defined: Function,
    awaited_definitions: RefCell<Vec<String>>,
}

impl Watcher {
    /// `on_change` is called for every change, except that events in shadow trees go to
    /// `on_shadow_event`.
    pub(super) fn new(on_change: &Function, on_shadow_event: &Function) -> Rc<Self> {
        let watcher = Rc::new_cyclic(|this: &Weak<Self>| {
            let callback = |update: fn(&Self, JsValue)| {
                let (this, on_change) = (this.clone(), on_change.clone());
                js::callback(move |argument| {
                    if let Some(this) = this.upgrade() {
                        update(&this, argument);
                    }
                    js::queue_microtask(&on_change);
                })
            };
            Self {
                mutations: MutationObserver::new(&callback(|this, records| {
                    this.watch_additions(any(&records));
                })),
                sizes: ResizeObserver::new(on_change),
                listening: AbortController::new(),
                on_shadow_event: on_shadow_event.clone(),
                on_defined: callback(|this, _| this.watch_trees_in(&js::document())),
                awaited_definitions: RefCell::default(),
            }
        });
        let document = js::document();
        watcher.mutations.observe(&document, &js::options(EVERYTHING));
        watcher.sizes.observe(&dom::root(), &js::options("{}"));
        watcher.listen(&js::window(), WINDOW_EVENTS, on_change);
        // An image's `load` is the one event that never passes the window.
        watcher.listen(&document, &["load"], on_change);
        watcher.watch_trees_in(&document);
        watcher
    }

    /// Whether the tree has changed since the last look.
    pub(super) fn take_changes(&self) -> bool {
        let records = self.mutations.take_records();
        self.watch_additions(&records);
        records.number("length") > 0.0
    }

    fn listen(&self, target: &JsValue, kinds: &[&str], callback: &Function) {
        let options = js::options(r#"{"capture":true}"#);
        any(&options).put("signal", &self.listening.object("signal"));
        for kind in kinds {
            any(target).listen(kind, callback, &options);
        }
    }

    fn watch_additions(&self, records: &Any) {
        for record in records.items() {
            for element in &record.object("addedNodes").elements() {
                self.watch_tree_of(element);
                self.watch_trees_in(element);
            }
        }
    }

    fn watch_trees_in(&self, node: &JsValue) {
        dom::find_all(node, "*").iter().for_each(|element| self.watch_tree_of(element));
    }

    /// Watching a tree twice is the same as watching it once.
    fn watch_tree_of(&self, element: &Element) {
        if let Some(root) = tree::shadow_root(element) {
            self.mutations.observe(&root, &js::options(EVERYTHING));
            self.listen(&root, SHADOW_EVENTS, &self.on_shadow_event);
            self.watch_trees_in(&root);
        } else if dom::matches(element, ":not(:defined)")
            && let Some(name) = any(element).text("localName").filter(|name| name.contains('-'))
            && !self.awaited_definitions.borrow().contains(&name)
        {
            js::when_defined(&name).then(&self.on_defined);
            self.awaited_definitions.borrow_mut().push(name);
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.mutations.disconnect();
        self.sizes.disconnect();
        self.listening.abort();
    }
}
