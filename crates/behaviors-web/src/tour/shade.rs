//! The dimming, and the holes in it.
//!
//! A clip path lets the pointer through as well as the light. Each hole is the clip of one of a
//! nest of elements, because within a single path the overlap of two holes would be dark again.

use web_sys::Element;

use super::part;
use crate::dom;
use crate::geometry::Rect;
use crate::js::any;

/// `holes` has at least one, which may be empty.
pub(super) fn cut(shade: &Element, holes: &[Rect], radius: i32) {
    let mut layer = shade.clone();
    for (index, hole) in holes.iter().enumerate() {
        if index > 0 {
            layer = any(&layer)
                .element("firstElementChild")
                .unwrap_or_else(|| part::add(&layer, "div", "shade"));
        }
        dom::set_style(&layer, "clip-path", &all_but(*hole, radius));
    }
    layer.set_text_content(Some(""));
}

/// Always the same commands, so that the browser can glide from one hole to the next.
fn all_but(hole: Rect, radius: i32) -> String {
    let r = radius.min(hole.width() / 2).min(hole.height() / 2).max(0);
    let (x, y, w, h) = (hole.left + r, hole.top, hole.width() - 2 * r, hole.height() - 2 * r);
    let arc = format!("a{r} {r} 0 0 1");
    format!(
        "path(evenodd, 'M0 0H99999V99999H0Z M{x} {y} h{w} {arc} {r} {r} v{h} {arc} -{r} {r} \
         h-{w} {arc} -{r} -{r} v-{h} {arc} {r} -{r}Z')"
    )
}
