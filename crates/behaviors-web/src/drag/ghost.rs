//! The copy of an item that follows the pointer.

use wasm_bindgen::JsCast;
use web_sys::Element;

use super::likeness::{self, Likeness};
use super::press::Point;
use crate::dom::{self, Owned};
use crate::geometry::measure;
use crate::js::{self, any};
use crate::sheet::Sheet;
use crate::{top_layer, tree};

const NO_BACKDROP: &str = "[data-behaviors-ghost]::backdrop { display: none !important; }";

pub(super) struct Ghost {
    layer: Owned,
    _sheet: Sheet,
    origin: Point,
}

impl Ghost {
    /// `origin` is where the pointer is when the ghost lies exactly on the item.
    pub(super) fn of(item: &Element, origin: Point) -> Self {
        let Likeness { copy, outermost } = likeness::of(item);
        dom::set_number(&outermost, "zoom", measure::zoom(item));

        let layer = Owned(js::create_element("div"));
        dom::flag(&layer, "data-behaviors-ghost", true);
        dom::flag(&layer, "inert", true);
        for (property, value) in [("all", "unset"), ("position", "fixed"), ("display", "grid")] {
            dom::set_style(&layer, property, value);
        }
        measure::place(&layer, measure::bounds(item), ["left", "top", "width", "height"]);
        dom::append(&layer, &outermost);
        // The styles of an item in a shadow tree apply only in that tree.
        let container = match tree::host(item) {
            Some(_) => any(item).root_node().unchecked_into(),
            None => top_layer::way_into(top_layer::modal()),
        };
        top_layer::raise(&layer, &container);
        measure::undo_zoom(&layer);
        let sheet = Sheet::new(NO_BACKDROP);
        sheet.apply_to(&layer);

        // A table has its border and spacing around a copied row.
        let (from, to) = (measure::bounds(&copy), measure::bounds(item));
        let origin =
            (origin.0 + f64::from(from.left - to.left), origin.1 + f64::from(from.top - to.top));
        // Only now, since the page's style for it may tilt it.
        dom::flag(&copy, "data-drag-ghost", true);
        Self { layer, _sheet: sheet, origin }
    }

    pub(super) fn move_to(&self, (x, y): Point) {
        let (x, y) = ((x - self.origin.0) as i32, (y - self.origin.1) as i32);
        dom::set_style(&self.layer, "translate", &format!("{x}px {y}px"));
    }
}
