//! The elements of a tour, each with the class that themes know it by.

use web_sys::Element;

use crate::{dom, js};

pub(super) fn new(tag: &str, name: &str) -> Element {
    let element = js::create_element(tag);
    dom::set(&element, "class", &format!("behaviors-tour-{name}"));
    element
}

pub(super) fn add(parent: &Element, tag: &str, name: &str) -> Element {
    let element = new(tag, name);
    dom::append(parent, &element);
    element
}

/// Adds nothing for an empty text.
pub(super) fn add_text(parent: &Element, tag: &str, name: &str, text: &str) -> Option<Element> {
    let element = (!text.is_empty()).then(|| add(parent, tag, name))?;
    element.set_text_content(Some(text));
    Some(element)
}
