//! What cuts an element off: the boxes that clip it, its `iframe`s and the viewport.

use wasm_bindgen::JsCast;
use web_sys::Element;

use super::measure;
use super::rect::Rect;
use crate::js::any;
use crate::{dom, tree};

const IN_TOP_LAYER: &str = ":modal, :fullscreen, :popover-open";
/// Further than any page is long, and safe to add to.
const FAR: i32 = 1 << 28;

pub(super) struct Pane {
    pub(super) clip: Rect,
    /// `None` for a viewport to which the element is fixed.
    pub(super) scroller: Option<Element>,
    scrolls_sideways: bool,
}

/// The part of `element` that is in view.
pub(crate) fn visible_part(element: &Element) -> Rect {
    around(element).iter().fold(measure::bounds(element), |part, pane| part.within(pane.clip))
}

pub(crate) fn visible_parts(elements: &[Element]) -> Vec<Rect> {
    elements.iter().map(visible_part).collect()
}

/// The part of the screen in which the content of `element` can be seen.
pub(crate) fn window_onto(element: &Element) -> Rect {
    around_content(element).iter().fold(measure::viewport(), |part, pane| part.within(pane.clip))
}

/// Whether some of `element` is in view or can be scrolled there. In a closed drawer, it is not.
pub(crate) fn can_be_seen(element: &Element) -> bool {
    dom::is_rendered(element) && {
        // An empty container may be flat.
        let mut reach = measure::bounds(element).at_least_a_pixel();
        around(element).iter().all(|pane| {
            reach = reach.moved(pane.slack()).within(pane.clip);
            !reach.is_empty()
        })
    }
}

/// Innermost first.
pub(super) fn around(element: &Element) -> Vec<Pane> {
    let mut panes = Vec::new();
    collect(element, &mut panes);
    panes
}

pub(super) fn around_content(element: &Element) -> Vec<Pane> {
    let is_pane = clips(element) && !dom::matches(element, "html, body");
    let mut panes = Vec::from_iter(is_pane.then(|| Pane::of(element)));
    collect(element, &mut panes);
    panes
}

fn collect(element: &Element, panes: &mut Vec<Pane>) {
    let document = any(element).object("ownerDocument");
    let root: Element = document.object("documentElement").unchecked_into();
    // The `overflow` of this element is the viewport's.
    let body = document.element("body").filter(|_| dom::has_style(&root, "overflow", "visible"));
    let page = body.as_ref().unwrap_or(&root);

    // The element itself, or the nearest ancestor that it is laid out in.
    let lineage = tree::self_and_ancestors(element);
    let mut inner = element;
    for outer in &lineage[1..] {
        if dom::matches(inner, IN_TOP_LAYER) {
            break;
        }
        if is_laid_out_in(inner, outer) {
            if outer != page && *outer != root && clips(outer) {
                panes.push(Pane::of(outer));
            }
            inner = outer;
        }
    }

    let frame = dom::frame_around(element);
    let is_fixed = dom::has_style(inner, "position", "fixed");
    panes.push(Pane {
        clip: frame.as_ref().map_or_else(measure::viewport, measure::bounds),
        scroller: if is_fixed { None } else { document.element("scrollingElement") },
        // This is how pages hide a drawer beyond their right edge.
        scrolls_sideways: !dom::has_style_among(page, "overflow-x", &["hidden", "clip"]),
    });
    if let Some(frame) = frame {
        collect(&frame, panes);
    }
}

fn is_laid_out_in(inner: &Element, outer: &Element) -> bool {
    let is_positioned = |element, how| dom::has_style(element, "position", how);
    let escapes = is_positioned(inner, "fixed")
        || (is_positioned(inner, "absolute") && is_positioned(outer, "static"));
    !escapes || !dom::has_style(outer, "transform", "none")
}

fn clips(element: &Element) -> bool {
    !dom::has_style(element, "overflow", "visible")
        && !dom::has_style_among(element, "display", &["inline", "contents"])
}

impl Pane {
    fn of(element: &Element) -> Self {
        let spill = |axis| if dom::has_style(element, axis, "visible") { FAR } else { 0 };
        let (x, y) = (spill("overflow-x"), spill("overflow-y"));
        let clip = measure::bounds(element).moved(Rect { left: -x, top: -y, right: x, bottom: y });
        Self { clip, scroller: Some(element.clone()), scrolls_sideways: true }
    }

    /// How far scrolling can move the content each way.
    fn slack(&self) -> Rect {
        let Some(scroller) = &self.scroller else { return Rect::default() };
        let zoom = measure::zoom(scroller).max(1.0);
        let pixels = |name| (any(scroller).number(name) * zoom) as i32;
        // Such a pane counts its position down from zero.
        let is_reversed =
            dom::has_style_among(scroller, "flex-direction", &["row-reverse", "column-reverse"])
                || dom::has_style(scroller, "writing-mode", "vertical-rl");
        let axis = |position, content, window, may_be_reversed| {
            let range = pixels(content) - pixels(window);
            let position = pixels(position);
            if may_be_reversed { (-range, range) } else { (position - range, position) }
        };
        let is_leftward = is_reversed
            || dom::is_right_to_left(scroller)
            || dom::matches(scroller, ":has(> body:dir(rtl))");
        let (left, right) = match self.scrolls_sideways {
            true => axis("scrollLeft", "scrollWidth", "clientWidth", is_leftward),
            false => (0, 0),
        };
        let (top, bottom) = axis("scrollTop", "scrollHeight", "clientHeight", is_reversed);
        Rect { left, top, right, bottom }
    }
}
