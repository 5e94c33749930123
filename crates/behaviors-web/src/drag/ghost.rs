//! What follows the pointer: a copy of the item, or an element of the user's own.

use web_sys::Element;

use super::layer::Layer;
use super::likeness::{self, Likeness};
use super::press::Point;
use crate::dom;
use crate::geometry::measure;

const GHOST: &str = "data-drag-ghost";

pub(super) struct Ghost {
    layer: Layer,
    /// Where the pointer is when the layer is not moved.
    origin: Point,
}

impl Ghost {
    /// `origin` is where the pointer is when the ghost lies exactly on the item.
    pub(super) fn copy_of(item: &Element, origin: Point) -> Self {
        let Likeness { copy, outermost } = likeness::of(item);
        dom::set_number(&outermost, "zoom", measure::zoom(item));
        let (layer, to) = (Layer::new(&outermost, item), measure::bounds(item));
        layer.place(to);

        // A table has its border and spacing around a copied row.
        let from = measure::bounds(&copy);
        let origin =
            (origin.0 + f64::from(from.left - to.left), origin.1 + f64::from(from.top - to.top));
        // Only now, since the page's style for it may tilt it.
        dom::flag(&copy, GHOST, true);
        Self { layer, origin }
    }

    /// It is centred on the pointer.
    pub(super) fn of_own(element: &Element, item: &Element) -> Self {
        dom::flag(element, GHOST, true);
        let layer = Layer::new(element, item);
        dom::set_style(&layer.element, "inset", "0 auto auto 0");
        dom::set_style(&layer.element, "transform", "translate(-50%, -50%)");
        Self { layer, origin: (0.0, 0.0) }
    }

    pub(super) fn move_to(&self, (x, y): Point) {
        let (x, y) = ((x - self.origin.0) as i32, (y - self.origin.1) as i32);
        dom::set_style(&self.layer.element, "translate", &format!("{x}px {y}px"));
    }
}
