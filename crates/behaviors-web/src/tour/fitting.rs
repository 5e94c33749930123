//! Moves the popover to its place, and makes it smaller if nothing else keeps it off the target.

use web_sys::Element;

use super::placement::Layout;
use crate::dom;
use crate::geometry::{Rect, measure};

/// Gives how many pixels the room under the target lacks, or 0 if the popover fits anywhere as it is.
pub(super) fn fit(popover: &Element, layout: &Layout<'_>) -> i32 {
    let size = || measure::bounds(popover).size();
    dom::flag(popover, "data-cramped", false);
    let (mut place, mut lack) = (layout.clear_place(size()), 0);
    if place.is_none() {
        lack = layout.target.bottom + size().1 + 2 * layout.gap - layout.viewport.bottom;
        if let Some((width, height)) = layout.most_room() {
            // A pixel less, for what rounding may add.
            dom::set_pixels(popover, "--_room-x", width - 1);
            dom::set_pixels(popover, "--_room-y", height - 1);
            dom::flag(popover, "data-cramped", true);
            place = layout.clear_place(size());
        }
    }
    let Rect { left, top, .. } = place.unwrap_or_else(|| layout.docked(size()));
    dom::set_pixels(popover, "--_x", left);
    dom::set_pixels(popover, "--_y", top);
    lack
}
