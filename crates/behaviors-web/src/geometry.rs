//! Rectangles in whole CSS pixels of the viewport.

use web_sys::Element;

use crate::dom;
use crate::js::{self, any};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Rect {
    pub(crate) fn of(element: &Element) -> Self {
        let bounds = element.get_bounding_client_rect();
        let edge = |name| any(&bounds).number(name).round() as i32;
        let (left, top) = dom::frame_around(element).map_or((0, 0), |frame| origin_of(&frame));
        Self { left: edge("left"), top: edge("top"), right: edge("right"), bottom: edge("bottom") }
            .moved(Self { left, top, right: left, bottom: top })
    }

    pub(crate) fn viewport() -> Self {
        // In quirks mode it is the body that reports the viewport's size.
        let page = dom::of_document("scrollingElement").unwrap_or_else(dom::root);
        let size = |name| any(&page).number(name) as i32;
        Self { left: 0, top: 0, right: size("clientWidth"), bottom: size("clientHeight") }
    }

    /// The part of `element` that neither its scrolling panes, its frames nor the viewport cut off.
    pub(crate) fn visible_part_of(element: &Element) -> Self {
        let mut visible = Self::of(element);
        // The element itself, or the nearest ancestor that it is laid out in.
        let mut inner = element.clone();
        let mut outer = element.clone();
        while !dom::has_style(&inner, "position", "fixed")
            && let Some(parent) = dom::parent(&outer)
            && !dom::matches(&parent, "body")
        {
            outer = parent;
            if dom::has_style(&inner, "position", "absolute")
                && dom::has_style(&outer, "position", "static")
            {
                continue;
            }
            if !dom::has_style(&outer, "overflow", "visible")
                && any(&outer).number("clientHeight") > 0.0
            {
                visible = visible.within(Self::of(&outer));
            }
            inner = outer.clone();
        }
        let frame = dom::frame_around(element);
        visible.within(frame.as_ref().map_or_else(Self::viewport, Self::visible_part_of))
    }

    pub(crate) fn width(self) -> i32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }

    pub(crate) fn center(self) -> (i32, i32) {
        (self.left + self.width() / 2, self.top + self.height() / 2)
    }

    /// Moves each edge by that edge of `by`.
    pub(crate) fn moved(self, by: Self) -> Self {
        Self {
            left: self.left + by.left,
            top: self.top + by.top,
            right: self.right + by.right,
            bottom: self.bottom + by.bottom,
        }
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        self.moved(Self { left: -by, top: -by, right: by, bottom: by })
    }

    /// The overlap, or an empty rectangle on the nearest edge of `bounds`.
    pub(crate) fn within(self, bounds: Self) -> Self {
        let x = |x: i32| x.max(bounds.left).min(bounds.right);
        let y = |y: i32| y.max(bounds.top).min(bounds.bottom);
        Self { left: x(self.left), top: y(self.top), right: x(self.right), bottom: y(self.bottom) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Sets four CSS properties to the place and the size.
    pub(crate) fn place(self, element: &Element, [left, top, width, height]: [&str; 4]) {
        dom::set_pixels(element, left, self.left);
        dom::set_pixels(element, top, self.top);
        dom::set_pixels(element, width, self.width());
        dom::set_pixels(element, height, self.height());
    }
}

/// Where the document inside an `iframe` begins.
fn origin_of(frame: &Element) -> (i32, i32) {
    let (bounds, style) = (Rect::of(frame), js::computed_style(frame));
    let inset = |border, padding| {
        (any(frame).number(border) + js::parse_float(&style.text(padding).unwrap_or_default()))
            as i32
    };
    (
        bounds.left + inset("clientLeft", "padding-left"),
        bounds.top + inset("clientTop", "padding-top"),
    )
}

/// Scrolls the page and any panes until `element` is in view.
pub(crate) fn reveal(element: &Element) {
    let whole = Rect::of(element);
    let block = if whole == Rect::visible_part_of(element) {
        // This moves only for `scroll-padding`, by which a page says what its sticky header hides.
        "nearest"
    } else if whole.height() <= Rect::viewport().height() {
        "center"
    } else {
        "start"
    };
    let is_reduced = js::match_media("(prefers-reduced-motion)").is("matches");
    let behavior = if is_reduced { "instant" } else { "auto" };
    let options = format!(r#"{{"block":"{block}","behavior":"{behavior}"}}"#);
    any(element).scroll_into_view(&js::options(&options));
}
