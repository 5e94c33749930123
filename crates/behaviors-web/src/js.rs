//! The browser, in few imports.
//!
//! Each import costs a page some fifty bytes that do not compress, and `web-sys` has one for every
//! property. So tours and the host read properties by name, write options as JSON, and leave out
//! the `catch` of calls that throw only for malformed names, since ours are literals.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Node, Window};

#[wasm_bindgen]
extern "C" {
    /// Any object. It has the methods of whatever it really is.
    pub(crate) type Any;

    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn number(this: &Any, property: &str) -> f64;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn maybe_number(this: &Any, property: &str) -> Option<f64>;
    #[wasm_bindgen(method, indexing_getter)]
    fn flag(this: &Any, property: &str) -> Option<bool>;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn text(this: &Any, property: &str) -> Option<String>;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn element(this: &Any, property: &str) -> Option<Element>;
    #[wasm_bindgen(method, indexing_getter)]
    pub(crate) fn object(this: &Any, property: &str) -> Any;
    #[wasm_bindgen(method, indexing_getter)]
    fn item(this: &Any, index: u32) -> Any;
    #[wasm_bindgen(method, indexing_setter)]
    pub(crate) fn put(this: &Any, property: &str, value: &JsValue);

    // Of event targets, observers and abort controllers.
    #[wasm_bindgen(method)]
    pub(crate) fn abort(this: &Any);
    #[wasm_bindgen(method, js_name = addEventListener)]
    pub(crate) fn listen(this: &Any, kind: &str, callback: &Function, options: &JsValue);
    #[wasm_bindgen(method, catch, js_name = removeEventListener)]
    pub(crate) fn unlisten(
        this: &Any,
        kind: &str,
        callback: &Function,
        capture: bool,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub(crate) fn observe(this: &Any, target: &JsValue, options: &JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn disconnect(this: &Any);
    #[wasm_bindgen(method, js_name = takeRecords)]
    pub(crate) fn take_records(this: &Any) -> Any;

    // Of documents, shadow roots and elements.
    #[wasm_bindgen(method, catch, js_name = querySelectorAll)]
    pub(crate) fn select(this: &Any, selector: &str) -> Result<Any, JsValue>;
    #[wasm_bindgen(method, js_name = elementsFromPoint)]
    pub(crate) fn elements_from_point(this: &Any, x: f64, y: f64) -> Any;

    // Of elements.
    #[wasm_bindgen(method)]
    pub(crate) fn append(this: &Any, child: &JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn focus(this: &Any);
    #[wasm_bindgen(method, js_name = focus)]
    pub(crate) fn focus_with(this: &Any, options: &JsValue);
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    pub(crate) fn scroll_into_view(this: &Any, options: &JsValue);
    #[wasm_bindgen(method, js_name = setAttribute)]
    pub(crate) fn set_attribute(this: &Any, name: &str, value: &str);
    #[wasm_bindgen(method, catch, js_name = togglePopover)]
    pub(crate) fn toggle_popover(this: &Any, is_shown: bool) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = scrollBy)]
    pub(crate) fn scroll_by(this: &Any, options: &JsValue);
    #[wasm_bindgen(method, js_name = checkVisibility)]
    pub(crate) fn check_visibility(this: &Any, options: &JsValue) -> bool;
    #[wasm_bindgen(method, js_name = getRootNode)]
    pub(crate) fn root_node(this: &Any) -> Any;
    #[wasm_bindgen(method, js_name = assignedNodes)]
    pub(crate) fn assigned_nodes(this: &Any) -> Any;
    #[wasm_bindgen(method, js_name = toggleAttribute)]
    pub(crate) fn toggle_attribute(this: &Any, name: &str, is_set: bool);

    // Of styles, style sheets and arrays.
    #[wasm_bindgen(method, js_name = setProperty)]
    pub(crate) fn set_property(this: &Any, name: &str, value: &str);
    #[wasm_bindgen(method, js_name = setProperty)]
    pub(crate) fn set_number(this: &Any, name: &str, value: f64);
    #[wasm_bindgen(method, js_name = replaceSync)]
    pub(crate) fn replace_rules(this: &Any, css: &str);
    #[wasm_bindgen(method, js_name = insertRule)]
    pub(crate) fn insert_rule(this: &Any, css: &str, index: f64);
    #[wasm_bindgen(method)]
    pub(crate) fn splice(this: &Any, start: i32, count: i32);

    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    pub(crate) fn options(json: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = document, js_name = createElement)]
    pub(crate) fn create_element(tag: &str) -> Element;
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;
    #[wasm_bindgen(js_name = getComputedStyle)]
    pub(crate) fn computed_style(element: &Element) -> Any;
    #[wasm_bindgen(js_name = parseFloat)]
    pub(crate) fn parse_float(text: &str) -> f64;
    #[wasm_bindgen(js_name = matchMedia)]
    pub(crate) fn match_media(query: &str) -> Any;

    #[wasm_bindgen(js_namespace = customElements, js_name = whenDefined)]
    pub(crate) fn when_defined(name: &str) -> Any;
    #[wasm_bindgen(method)]
    pub(crate) fn then(this: &Any, callback: &Function);
    #[wasm_bindgen(js_name = queueMicrotask)]
    pub(crate) fn queue_microtask(callback: &Function);
    #[wasm_bindgen(js_name = setTimeout)]
    pub(crate) fn set_timeout(callback: &Function, milliseconds: i32) -> i32;
    #[wasm_bindgen(js_name = clearTimeout)]
    pub(crate) fn clear_timeout(handle: i32);
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    pub(crate) fn request_frame(callback: &Function) -> i32;
    #[wasm_bindgen(js_name = cancelAnimationFrame)]
    pub(crate) fn cancel_frame(handle: i32);

    #[wasm_bindgen(js_name = globalThis)]
    type Global;
    #[wasm_bindgen(static_method_of = Global, js_class = globalThis, getter, js_name = window)]
    fn window() -> Window;

    #[wasm_bindgen(extends = Any)]
    pub(crate) type MutationObserver;
    #[wasm_bindgen(constructor)]
    pub(crate) fn new(callback: &Function) -> MutationObserver;

    #[wasm_bindgen(extends = Any)]
    pub(crate) type ResizeObserver;
    #[wasm_bindgen(constructor)]
    pub(crate) fn new(callback: &Function) -> ResizeObserver;

    #[wasm_bindgen(extends = Any)]
    pub(crate) type AbortController;
    #[wasm_bindgen(constructor)]
    pub(crate) fn new() -> AbortController;

    #[wasm_bindgen(extends = Any, js_name = CSSStyleSheet)]
    pub(crate) type StyleSheet;
    #[wasm_bindgen(constructor, js_class = CSSStyleSheet)]
    pub(crate) fn new() -> StyleSheet;
}

impl Any {
    /// A property that is absent is false.
    pub(crate) fn is(&self, property: &str) -> bool {
        self.flag(property) == Some(true)
    }

    /// A property that may be null or absent.
    pub(crate) fn maybe(&self, property: &str) -> Option<Self> {
        self.element(property).map(JsCast::unchecked_into)
    }

    /// The items of an array or of a list of the DOM.
    pub(crate) fn items(&self) -> impl Iterator<Item = Self> {
        (0..self.number("length") as u32).map(|index| self.item(index))
    }

    /// Those of the items that are elements.
    pub(crate) fn elements(&self) -> Vec<Element> {
        let mut elements = Vec::new();
        for item in self.items() {
            if item.maybe_number("nodeType") == Some(Node::ELEMENT_NODE.into()) {
                elements.push(item.unchecked_into());
            }
        }
        elements
    }

    pub(crate) fn has(&self, property: &str, value: &str) -> bool {
        self.text(property).as_deref() == Some(value)
    }
}

pub(crate) fn any(object: &JsValue) -> &Any {
    object.unchecked_ref()
}

pub(crate) fn window() -> Window {
    Global::window()
}

pub(crate) fn document() -> Document {
    any(&window()).object("document").unchecked_into()
}

/// The garbage collector frees it, so it is safe to call for as long as anyone can.
pub(crate) fn callback(run: impl Fn(JsValue) + 'static) -> Function {
    Closure::<dyn Fn(JsValue)>::wrap(Box::new(run)).into_js_value().unchecked_into()
}
