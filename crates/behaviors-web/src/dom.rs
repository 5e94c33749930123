//! Short ways to say what this crate asks of the page.
//!
//! The calls whose errors are dropped here throw only for malformed names, and ours are literals.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, HtmlElement, Node, Window};

use crate::geometry::Rect;
use crate::{Error, host};

#[wasm_bindgen]
extern "C" {
    /// What `web-sys` lacks of an element, or has only for HTML and not for SVG.
    #[wasm_bindgen(extends = Element)]
    type AnyElement;
    #[wasm_bindgen(method)]
    fn focus(this: &AnyElement, options: &JsValue);
    #[wasm_bindgen(method, getter, js_name = tabIndex)]
    fn tab_index(this: &AnyElement) -> i32;
    #[wasm_bindgen(method, getter, js_name = shadowRoot)]
    fn shadow_root(this: &AnyElement) -> Option<Document>;

    #[wasm_bindgen(extends = Node)]
    type ShadowRoot;
    #[wasm_bindgen(method, getter)]
    fn host(this: &ShadowRoot) -> Option<Element>;

    #[wasm_bindgen(thread_local_v2, js_name = window)]
    static WINDOW: Window;
}

pub(crate) fn window() -> Window {
    WINDOW.with(Window::clone)
}

pub(crate) fn document() -> Document {
    window().document().unwrap_throw()
}

pub(crate) fn root() -> Element {
    document().document_element().unwrap_throw()
}

/// Where our own elements go: a modal dialog makes everything outside itself inert.
pub(crate) fn live_container() -> Element {
    let modal = find_all(&root(), "dialog:modal").pop();
    modal.or_else(|| document().body().map(Into::into)).unwrap_or_else(root)
}

/// Whether `selector` is valid. If not, the running host fails with an error that quotes it.
pub(crate) fn check_selector(selector: &str) -> bool {
    let is_valid = root().matches(selector).is_ok();
    if !is_valid {
        host::fail(Error::BadSelector(selector.into()));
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
    let bounds = Rect::of(element);
    (bounds.width() > 0 || bounds.height() > 0) && style(element, "visibility") == "visible"
}

/// The parent, also across the edge of a shadow tree.
pub(crate) fn parent(element: &Element) -> Option<Element> {
    element.parent_element().or_else(|| element.parent_node()?.unchecked_ref::<ShadowRoot>().host())
}

pub(crate) fn self_and_ancestors(element: Element) -> impl Iterator<Item = Element> {
    std::iter::successors(Some(element), parent)
}

pub(crate) fn is_inside(element: &Element, container: &Element) -> bool {
    self_and_ancestors(element.clone()).any(|ancestor| ancestor == *container)
}

/// The computed value of a CSS property.
pub(crate) fn style(element: &Element, property: &str) -> String {
    let computed = window().get_computed_style(element).ok().flatten();
    computed.and_then(|style| style.get_property_value(property).ok()).unwrap_or_default()
}

pub(crate) fn is_right_to_left(element: &Element) -> bool {
    style(element, "direction") == "rtl"
}

/// Unlike the `style` attribute, this is allowed under every content security policy.
pub(crate) fn set_style(element: &Element, property: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(property, value);
}

pub(crate) fn set_pixels(element: &Element, property: &str, pixels: i32) {
    set_style(element, property, &format!("{pixels}px"));
}

pub(crate) fn set(element: &Element, attribute: &str, value: &str) {
    let _ = element.set_attribute(attribute, value);
}

pub(crate) fn flag(element: &Element, attribute: &str, is_set: bool) {
    let _ = element.toggle_attribute_with_force(attribute, is_set);
}

pub(crate) fn create(tag: &str) -> Element {
    document().create_element(tag).unwrap_throw()
}

pub(crate) fn append(parent: &Element, child: &Node) {
    let _ = parent.append_child(child);
}

/// Puts `element` into the top layer, above every `z-index` and outside every clip.
pub(crate) fn raise(element: &Element, container: &Element) {
    set(element, "popover", "manual");
    append(container, element);
    let _ = element.unchecked_ref::<HtmlElement>().show_popover();
}

pub(crate) fn focus(element: &Element) {
    element.unchecked_ref::<AnyElement>().focus(&JsValue::UNDEFINED);
}

/// The focused element, also inside open shadow trees.
pub(crate) fn focused() -> Option<Element> {
    let inner =
        |outer: &Element| outer.unchecked_ref::<AnyElement>().shadow_root()?.active_element();
    let active = document().active_element().filter(|active| !matches(active, "body"));
    std::iter::successors(active, inner).last()
}

/// Whether Tab can land on `element`.
pub(crate) fn is_tab_stop(element: &Element) -> bool {
    (element.unchecked_ref::<AnyElement>().tab_index() >= 0
        || matches(element, ":read-write[contenteditable]:not([tabindex])"))
        && !matches(element, ":disabled, a:not([href], [tabindex]), [inert], [inert] *")
        && is_visible(element)
}

/// The elements that have their own use for keys and presses.
pub(crate) const FIELDS: &str = "input, textarea, select, :read-write";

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
