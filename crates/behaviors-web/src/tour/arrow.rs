//! The popover's arrow.

use web_sys::Element;

use crate::dom;
use crate::geometry::{Rect, measure};

/// How many pixels an arrow keeps from the popover's corners.
const CORNER: i32 = 20;
/// From how many pixels away an arrow still points at the target and not at something between.
const REACH: i32 = 48;

/// Gives the popover an arrow on the edge that faces `target`, if the two are side by side.
pub(super) fn point(popover: &Element, target: Rect) {
    let card = measure::bounds(popover);
    let (x, y) = target.within(card.grown(-CORNER)).center();
    let (x, y) = (x - card.left, y - card.top);
    let is_level = target.top < card.bottom && card.top < target.bottom;
    let is_in_line = target.left < card.right && card.left < target.right;
    let is_near = !target.within(card.grown(REACH)).is_empty();
    let (edge, offset) = match (is_in_line && is_near, is_level && is_near) {
        (true, false) if target.bottom <= card.top => ("top", x),
        (true, false) => ("bottom", x),
        (false, true) if target.right <= card.left => ("left", y),
        (false, true) => ("right", y),
        _ => ("none", 0),
    };
    dom::set(popover, "data-arrow", edge);
    dom::set_pixels(popover, "--_arrow", offset);
}
