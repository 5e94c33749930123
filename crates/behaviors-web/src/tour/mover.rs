//! The button that sends a popover which covers its target to the other end of the screen.

use web_sys::Element;

use super::part;
use crate::dom;

pub(super) struct Mover {
    pub(super) button: Element,
    has_label: bool,
}

impl Mover {
    pub(super) fn new(label: &str) -> Self {
        let button = part::new("button", "move");
        dom::set(&button, "type", "button");
        dom::set(&button, "aria-label", label);
        dom::set(&button, "title", label);
        Self { button, has_label: !label.is_empty() }
    }

    /// Not before it is needed, since a theme's rule for all buttons would show a hidden one.
    pub(super) fn offer_on(&self, popover: &Element) {
        let lacking = ":scope > .behaviors-tour-footer:not(:has(> .behaviors-tour-move))";
        if let Some(footer) = dom::find_all(popover, lacking).pop().filter(|_| self.has_label) {
            dom::append(&footer, &self.button);
        }
    }
}

pub(super) fn toggle(popover: &Element) {
    dom::flag(popover, "data-moved", !dom::matches(popover, "[data-moved]"));
}
