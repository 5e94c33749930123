//! Moves the popover to its place, and makes it smaller if nothing else keeps it off the target.

use web_sys::Element;

use super::mover::Mover;
use super::placement::Layout;
use crate::dom;
use crate::geometry::{Rect, Size, measure};
use crate::js::any;

/// Gives how many pixels the room under the target lacks, or 0 if the popover fits anywhere as it is.
pub(super) fn fit(popover: &Element, layout: &Layout<'_>, mover: &Mover) -> i32 {
    let size = || measure::bounds(popover).size();
    dom::flag(popover, "data-cramped", false);
    dom::flag(popover, "data-covering", false);
    let themed = corner_by_theme(popover).map(|corner| Rect::new(corner, size()));
    let themed =
        themed.filter(|it| it.within(layout.viewport) == *it && it.overlap(layout.target) == 0);
    let (mut place, mut lack) = (themed.or_else(|| layout.clear_place(size())), 0);
    if place.is_none() {
        lack = layout.target.bottom + size().1 + 2 * layout.gap - layout.viewport.bottom;
        if let Some(room) = layout.most_room() {
            cramp(popover, room);
            place = layout.clear_place(size());
        }
    }
    let Rect { left, top, .. } = place.unwrap_or_else(|| {
        dom::flag(popover, "data-covering", true);
        mover.offer_on(popover);
        if size().1 > layout.room_in_dock().1 {
            cramp(popover, layout.room_in_dock());
        }
        layout.docked(size())
    });
    dom::set_pixels(popover, "--_x", left);
    dom::set_pixels(popover, "--_y", top);
    lack
}

/// Makes the text a stop of Tab while it has more than it shows.
pub(super) fn let_keys_scroll(popover: &Element) {
    for body in &dom::find_all(popover, ".behaviors-tour-body") {
        if any(body).number("scrollHeight") > any(body).number("clientHeight") {
            dom::set(body, "tabindex", "0");
        } else {
            dom::flag(body, "tabindex", false);
        }
    }
}

fn cramp(popover: &Element, (width, height): Size) {
    // A pixel less, for what rounding may add.
    dom::set_pixels(popover, "--_room-x", width - 1);
    dom::set_pixels(popover, "--_room-y", height - 1);
    dom::flag(popover, "data-cramped", true);
}

/// Where the browser puts a popover whose theme has `position-try-fallbacks`.
///
/// The style sheet masks that property at all other times: WebKitGTK 2.50 hangs when a dialog closes
/// around an element that has it.
fn corner_by_theme(popover: &Element) -> Option<(i32, i32)> {
    dom::flag(popover, "data-unmasked", true);
    // It is empty in a browser without anchor positioning.
    let is_themed = !dom::has_style_among(popover, "position-try-fallbacks", &["none", ""]);
    dom::flag(popover, "data-by-anchor", is_themed);
    let corner = is_themed.then(|| measure::bounds(popover)).map(|place| (place.left, place.top));
    dom::flag(popover, "data-by-anchor", false);
    dom::flag(popover, "data-unmasked", false);
    corner
}
