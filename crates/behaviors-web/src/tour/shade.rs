//! The dimming, and the holes in it.
//!
//! A clip path lets the pointer through as well as the light. Each hole is the clip of one of a
//! nest of elements, because within a single path the overlap of two holes would be dark again.

use web_sys::Element;

use super::part;
use crate::dom;
use crate::geometry::Rect;
use crate::js::any;

/// `holes` has at least one, which may be empty. `radii` go clockwise from the top left.
pub(super) fn cut(shade: &Element, holes: &[Rect], radii: [i32; 4]) {
    let mut layer = shade.clone();
    for (index, hole) in holes.iter().enumerate() {
        if index > 0 {
            layer = any(&layer)
                .element("firstElementChild")
                .unwrap_or_else(|| part::add(&layer, "div", "shade"));
        }
        dom::set_style(&layer, "clip-path", &all_but(*hole, radii));
    }
    layer.set_text_content(Some(""));
}

/// Always the same commands, so that the browser can glide from one hole to the next.
fn all_but(hole: Rect, radii: [i32; 4]) -> String {
    let most = hole.width().min(hole.height()) / 2;
    let [a, b, c, d] = radii.map(|radius| radius.min(most).max(0));
    let Rect { left, top, right, bottom } = hole;
    let mut path = format!("path(evenodd, 'M0 0H99999V99999H0Z M{} {top}", left + a);
    for [x, y, radius, across, down] in &[
        [right - b, top, b, b, b],
        [right, bottom - c, c, -c, c],
        [left + d, bottom, d, -d, -d],
        [left, top + a, a, a, -a],
    ] {
        path = format!("{path} L{x} {y} a{radius} {radius} 0 0 1 {across} {down}");
    }
    path + "Z')"
}
