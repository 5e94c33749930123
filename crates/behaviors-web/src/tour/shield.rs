//! Keeps from the page what happens inside a tour.
//!
//! A press that the page heard would close the menu that the step is about, and a dialog's own trap
//! would pull the focus out. This cannot be a behavior, since the focus that a behavior moves
//! reaches it only afterwards.

use web_sys::Element;

use crate::event::Event;
use crate::host::Listener;
use crate::js;

const KINDS: &[&str] = &[
    "focusin",
    "pointerdown",
    "pointerup",
    "mousedown",
    "mouseup",
    "touchstart",
    "touchend",
    "click",
    "keyup",
];

/// The node that a script gave to `Step::content`. Its listeners may be anywhere above it.
const CONTENT: &str = ".behaviors-tour-body > :not(.behaviors-tour-text)";

pub(super) fn around(root: &Element) -> Vec<Listener> {
    let root = root.clone();
    let hush = js::callback(move |event| {
        let event = Event::new(event);
        let is_ours = || match event.is("keyup") {
            true => event.is_tab(),
            false => event.is("focusin") || event.nearest(CONTENT).is_none(),
        };
        if event.passes(&root) && is_ours() {
            event.stop_propagation();
        }
    });
    KINDS.iter().map(|kind| Listener::new(&js::window(), kind, &hush)).collect()
}
