//! The copy of an item that follows the pointer.

use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::press::Point;
use crate::dom::{self, Owned};
use crate::geometry::Rect;
use crate::js;

pub(super) struct Ghost {
    layer: Owned,
    origin: Point,
}

impl Ghost {
    /// `origin` is where the pointer is when the ghost lies exactly on the item.
    pub(super) fn of(item: &Element, origin: Point) -> Self {
        let copy: Element = item.clone_node_with_deep(true).unwrap_throw().unchecked_into();
        // A second radio button of one name would uncheck the first.
        for named in dom::find_all(&copy, "[id], [name]").iter().chain([&copy]) {
            dom::flag(named, "id", false);
            dom::flag(named, "name", false);
        }
        dom::flag(&copy, "data-drag-ghost", true);
        for (property, value) in [("margin", "0"), ("box-sizing", "border-box"), ("width", "100%")]
        {
            dom::set_style(&copy, property, value);
        }

        let layer = Owned(js::create_element("div"));
        dom::flag(&layer, "inert", true);
        for (property, value) in [("all", "unset"), ("position", "fixed"), ("display", "grid")] {
            dom::set_style(&layer, property, value);
        }
        Rect::of(item).place(&layer, ["left", "top", "width", "height"]);
        dom::append(&layer, &copy);
        dom::raise(&layer, &dom::live_container());
        Self { layer, origin }
    }

    pub(super) fn move_to(&self, (x, y): Point) {
        let (x, y) = ((x - self.origin.0) as i32, (y - self.origin.1) as i32);
        dom::set_style(&self.layer, "translate", &format!("{x}px {y}px"));
    }
}
