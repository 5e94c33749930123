//! Brings an element into view.

use web_sys::Element;

use super::{Rect, measure, panes};
use crate::js::{self, any};
use crate::{dom, tree};

/// Scrolls the page and any panes until `element` is in view, in the middle if it has to move.
pub(crate) fn reveal(element: &Element) {
    let whole = measure::bounds(element);
    let block = if whole == panes::visible_part(element) {
        // This moves only for `scroll-padding`, by which a page says what its sticky header hides.
        "nearest"
    } else if whole.height() <= measure::viewport().height() {
        "center"
    } else {
        "start"
    };
    scroll_into_view(element, block);
}

pub(crate) fn scroll_into_view(element: &Element, block: &str) {
    let is_reduced = js::match_media("(prefers-reduced-motion)").is("matches");
    let behavior = if is_reduced { "instant" } else { "auto" };
    let options = format!(r#"{{"block":"{block}","behavior":"{behavior}"}}"#);
    any(element).scroll_into_view(&js::options(&options));
}

/// Moves `element` up the screen at once, or down for negative `pixels`, as far as its panes allow.
pub(crate) fn lift(element: &Element, pixels: i32) {
    let goal = measure::bounds(element).top - pixels;
    for scroller in panes::around(element).iter().filter_map(|pane| pane.scroller.as_ref()) {
        let rest = measure::bounds(element).top - goal;
        any(scroller).scroll_by(&js::options(&format!(r#"{{"top":{rest},"behavior":"instant"}}"#)));
    }
}

/// Scrolls at once, and as little as it can, until a `part` of the content of `element` is in view.
pub(crate) fn uncover(element: &Element, part: impl Fn() -> Rect) {
    // The start wins if both ends are out.
    let excess = |before: i32, after: i32| after.max(0).min(before);
    for pane in panes::around_content(element) {
        let (part, clip) = (part(), pane.clip);
        let x = excess(part.left - clip.left, part.right - clip.right);
        let y = excess(part.top - clip.top, part.bottom - clip.bottom);
        let options = js::options(&format!(r#"{{"left":{x},"top":{y},"behavior":"instant"}}"#));
        pane.scroller.inspect(|scroller| any(scroller).scroll_by(&options));
    }
}

/// What floats over `element` at the height `y`: a fixed header, say, or a modal.
pub(crate) fn cover_of(element: &Element, y: i32) -> Option<Element> {
    let (x, _) = panes::visible_part(element).center();
    let is_the_pages = |hit: &Element| tree::closest(hit, ".behaviors-tour").is_none();
    let hit = tree::element_at((x.into(), y.into()), is_the_pages)?;
    let mut element = element.clone();
    while let Some(frame) = dom::frame_around(&element) {
        element = frame;
    }
    let around_hit = tree::self_and_ancestors(&hit);
    let mut apart = around_hit.iter().take_while(|it| !tree::is_inside(&element, it));
    let cover = apart.find(|it| dom::has_style_among(it, "position", &["fixed", "sticky"]))?;
    (!tree::is_inside(cover, &element)).then(|| cover.clone())
}
