//! Keeps from the page what happens inside a tour.

use web_sys::Element;

use crate::event::Event;
use crate::host::Listener;
use crate::js;

/// Keeps the page from hearing the focus enter `root`, or a dialog's own trap would pull it out.
///
/// This cannot be a behavior: the focus that a behavior moves reaches it only afterwards.
pub(super) fn around(root: &Element) -> Listener {
    let root = root.clone();
    let hush = js::callback(move |event| {
        let event = Event::new(event);
        if event.passes(&root) {
            event.stop_propagation();
        }
    });
    Listener::new(&js::window(), "focusin", &hush)
}
