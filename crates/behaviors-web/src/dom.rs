//! Short ways to say what this crate asks of the page.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Node};

use crate::error::Error;
use crate::failure;
use crate::js::{self, any};
use crate::pageless::is_rehearsing;

/// The elements that have their own use for keys and presses.
pub(crate) const FIELDS: &str = "input, textarea, select, :read-write";

/// The element that is this property of the document.
pub(crate) fn of_document(property: &str) -> Option<Element> {
    any(&js::document()).element(property)
}

pub(crate) fn root() -> Element {
    any(&js::document()).object("documentElement").unchecked_into()
}

/// Whether `selector` is valid. If not, the running host fails with an error that quotes it.
pub(crate) fn check_selector(selector: &str) -> bool {
    let is_valid = is_rehearsing() || root().matches(selector).is_ok();
    if !is_valid {
        failure::fail(Error::BadSelector(selector.into()));
    }
    is_valid
}

pub(crate) fn matches(element: &Element, selector: &str) -> bool {
    element.matches(selector).unwrap_or(false)
}

pub(crate) fn first_match(elements: &[Element], selector: &str) -> Option<Element> {
    elements.iter().find(|element| matches(element, selector)).cloned()
}

/// `Vec::retain`, compiled once for all conditions.
pub(crate) fn keep(elements: &mut Vec<Element>, condition: &dyn Fn(&Element) -> bool) {
    elements.retain(condition);
}

/// `within` is an element, a document or a shadow root.
pub(crate) fn find_all(within: &JsValue, selector: &str) -> Vec<Element> {
    any(within).select(selector).map(|list| list.elements()).unwrap_or_default()
}

/// Whether `element` is drawn at all, be it on the screen or off it.
pub(crate) fn is_rendered(element: &Element) -> bool {
    let bounds = element.get_bounding_client_rect();
    (any(&bounds).number("width") >= 0.5 || any(&bounds).number("height") >= 0.5)
        && has_style(element, "visibility", "visible")
        // The content of a closed `details` has a size.
        && any(element).check_visibility(&JsValue::UNDEFINED)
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

pub(crate) fn style(element: &Element, property: &str) -> String {
    js::computed_style(element).text(property).unwrap_or_default()
}

/// Whether a CSS property has this computed value.
pub(crate) fn has_style(element: &Element, property: &str, value: &str) -> bool {
    has_style_among(element, property, &[value])
}

pub(crate) fn has_style_among(element: &Element, property: &str, values: &[&str]) -> bool {
    values.contains(&&*style(element, property))
}

pub(crate) fn is_right_to_left(element: &Element) -> bool {
    has_style(element, "direction", "rtl")
}

/// Unlike the `style` attribute, this is allowed under every content security policy.
pub(crate) fn set_style(element: &Element, property: &str, value: &str) {
    any(element).object("style").set_property(property, value);
}

pub(crate) fn set_number(element: &Element, property: &str, number: f64) {
    any(element).object("style").set_number(property, number);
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

pub(crate) fn focus(element: &Element) {
    any(element).focus();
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

/// An attribute of one of the page's elements, which gets its value back when this is dropped.
pub(crate) struct Changed {
    element: Element,
    attribute: &'static str,
    before: Option<String>,
}

impl Changed {
    pub(crate) fn new(element: &Element, attribute: &'static str, value: &str) -> Self {
        let before = element.get_attribute(attribute);
        set(element, attribute, value);
        Self { element: element.clone(), attribute, before }
    }
}

impl Drop for Changed {
    fn drop(&mut self) {
        match &self.before {
            Some(value) => set(&self.element, self.attribute, value),
            None => flag(&self.element, self.attribute, false),
        }
    }
}
