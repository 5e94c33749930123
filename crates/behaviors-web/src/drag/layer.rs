//! Something that a drag draws above the page.

use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::dom::{self, Owned};
use crate::geometry::{Rect, measure};
use crate::js::{self, any};
use crate::sheet::Sheet;
use crate::{top_layer, tree};

const RULES: &str = include_str!("layer.css");

/// A box that is placed in the viewport's pixels, and that the pointer passes through.
pub(super) struct Layer {
    pub(super) element: Owned,
    _sheet: Sheet,
}

impl Layer {
    /// `content` is styled as if it were in the tree of `item`.
    pub(super) fn new(content: &Element, item: &Element) -> Self {
        let element = Owned(js::create_element("div"));
        dom::flag(&element, "data-behaviors-layer", true);
        dom::flag(&element, "inert", true);
        for (property, value) in [("all", "unset"), ("position", "fixed"), ("display", "grid")] {
            dom::set_style(&element, property, value);
        }
        dom::append(&element, content);
        let container = match tree::host(item) {
            Some(_) => any(item).root_node().unchecked_into(),
            None => top_layer::way_into(top_layer::modal()),
        };
        top_layer::raise(&element, &container);
        measure::undo_zoom(&element);
        let sheet = Sheet::new(RULES);
        sheet.apply_to(&element);
        Self { element, _sheet: sheet }
    }

    pub(super) fn beneath_the_ghost(content: &Element, item: &Element) -> Self {
        let layer = Self::new(content, item);
        let container: Element = any(&layer.element).object("parentNode").unchecked_into();
        for above in dom::find_all(&container, "[data-behaviors-layer]:has([data-drag-ghost])") {
            top_layer::raise(&above, &container);
        }
        layer
    }

    pub(super) fn place(&self, rect: Rect) {
        measure::place(&self.element, rect, ["left", "top", "width", "height"]);
    }
}
