//! Short ways to say what this crate asks of the page.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Node};

use crate::error::Error;
use crate::failure;
use crate::js::{self, any};

/// The elements that have their own use for keys and presses.
pub(crate) const FIELDS: &str = "input, textarea, select, :read-write";

/// The element that is this property of the document.
pub(crate) fn of_document(property: &str) -> Option<Element> {
    any(&js::document()).element(property)
}

pub(crate) fn root() -> Element {
    any(&js::document()).object("documentElement").unchecked_into()
}

/// Where our own elements go: a modal dialog makes everything outside itself inert.
pub(crate) fn live_container() -> Element {
    find_all(&root(), "body, dialog:modal").pop().unwrap_or_else(root)
}

/// Whether `selector` is valid. If not, the running host fails with an error that quotes it.
pub(crate) fn check_selector(selector: &str) -> bool {
    let is_valid = root().matches(selector).is_ok();
    if !is_valid {
        failure::fail(Error::BadSelector(selector.into()));
    }
    is_valid
}

pub(crate) fn matches(element: &Element, selector: &str) -> bool {
    element.matches(selector).unwrap_or(false)
}

pub(crate) fn find_all(within: &Element, selector: &str) -> Vec<Element> {
    let Ok(list) = within.query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

pub(crate) fn is_visible(element: &Element) -> bool {
    let bounds = element.get_bounding_client_rect();
    (bounds.width() >= 0.5 || bounds.height() >= 0.5) && has_style(element, "visibility", "visible")
}

/// The parent, also across the edge of a shadow tree.
pub(crate) fn parent(element: &Element) -> Option<Element> {
    let element = any(element);
    element.element("parentElement").or_else(|| {
        let node = element.element("parentNode")?;
        any(&node).element("host")
    })
}

/// The `iframe` that shows `element`, unless it is in our own document.
pub(crate) fn frame_around(element: &Element) -> Option<Element> {
    let window = any(element).object("ownerDocument").element("defaultView")?;
    if window == js::window().unchecked_into() {
        None
    } else {
        any(&window).element("frameElement")
    }
}

pub(crate) fn self_and_ancestors(element: Element) -> impl Iterator<Item = Element> {
    std::iter::successors(Some(element), parent)
}

pub(crate) fn is_inside(element: &Element, container: &Element) -> bool {
    self_and_ancestors(element.clone()).any(|ancestor| ancestor == *container)
}

/// Whether a CSS property has this computed value.
pub(crate) fn has_style(element: &Element, property: &str, value: &str) -> bool {
    js::computed_style(element).has(property, value)
}

pub(crate) fn is_right_to_left(element: &Element) -> bool {
    has_style(element, "direction", "rtl")
}

/// Unlike the `style` attribute, this is allowed under every content security policy.
pub(crate) fn set_style(element: &Element, property: &str, value: &str) {
    any(element).object("style").set_property(property, value);
}

pub(crate) fn set_pixels(element: &Element, property: &str, pixels: i32) {
    set_style(element, property, &format!("{pixels}px"));
}

pub(crate) fn set(element: &Element, attribute: &str, value: &str) {
    any(element).set_attribute(attribute, value);
}

pub(crate) fn flag(element: &Element, attribute: &str, is_set: bool) {
    any(element).toggle_attribute(attribute, is_set);
}

pub(crate) fn append(parent: &Element, child: &Node) {
    any(parent).append(child);
}

/// Puts `element` into the top layer, above every `z-index` and outside every clip.
pub(crate) fn raise(element: &Element, container: &Element) {
    set(element, "popover", "manual");
    append(container, element);
    any(element).show_popover();
}

pub(crate) fn focus(element: &Element) {
    any(element).focus();
}

/// The focused element, also inside open shadow trees.
pub(crate) fn focused() -> Option<Element> {
    let mut focused = of_document("activeElement").filter(|active| !matches(active, "body"))?;
    while let Some(tree) = any(&focused).element("shadowRoot")
        && let Some(inner) = any(&tree).element("activeElement")
    {
        focused = inner;
    }
    Some(focused)
}

/// Whether Tab can land on `element`.
pub(crate) fn is_tab_stop(element: &Element) -> bool {
    (any(element).number("tabIndex") >= 0.0
        || matches(element, ":read-write[contenteditable]:not([tabindex])"))
        && !matches(element, ":disabled, a:not([href], [tabindex]), [inert], [inert] *")
        && is_visible(element)
}

/// One of our elements, which leaves the page when it is dropped.
#[derive(Debug)]
pub(crate) struct Owned(pub(crate) Element);

impl std::ops::Deref for Owned {
    type Target = Element;

    fn deref(&self) -> &Element {
        &self.0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.remove();
    }
}
