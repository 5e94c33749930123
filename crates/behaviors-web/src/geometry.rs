//! Rectangles in whole CSS pixels of the viewport. Printing floats would add kilobytes to a page.

use web_sys::Element;

use crate::dom;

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
        let [left, top, right, bottom] =
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()]
                .map(|edge| (edge + 0.5).floor() as i32);
        Self { left, top, right, bottom }
    }

    pub(crate) fn viewport() -> Self {
        // In quirks mode it is the body that reports the viewport's size.
        let page = dom::document().scrolling_element().unwrap_or_else(dom::root);
        Self { left: 0, top: 0, right: page.client_width(), bottom: page.client_height() }
    }

    /// The part of `element` that neither its scrolling panes nor the viewport cut off.
    pub(crate) fn visible_part_of(element: &Element) -> Self {
        let mut visible = Self::of(element);
        let mut position = dom::style(element, "position");
        for ancestor in dom::self_and_ancestors(element.clone()).skip(1) {
            if position == "fixed" || dom::matches(&ancestor, "body") {
                break;
            }
            let ancestor_position = dom::style(&ancestor, "position");
            if position == "absolute" && ancestor_position == "static" {
                continue;
            }
            if dom::style(&ancestor, "overflow") != "visible" && ancestor.client_height() > 0 {
                visible = visible.within(Self::of(&ancestor));
            }
            position = ancestor_position;
        }
        visible.within(Self::viewport())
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

    pub(crate) fn grown(self, by: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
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

    /// Gives a positioned element this place and size.
    pub(crate) fn place(self, element: &Element) {
        dom::set_pixels(element, "left", self.left);
        dom::set_pixels(element, "top", self.top);
        dom::set_pixels(element, "width", self.width());
        dom::set_pixels(element, "height", self.height());
    }
}

/// Scrolls the page and any panes until `element` is in view, unless it is already.
pub(crate) fn reveal(element: &Element) {
    use web_sys::{ScrollBehavior, ScrollIntoViewOptions, ScrollLogicalPosition};

    let (whole, visible) = (Rect::of(element), Rect::visible_part_of(element));
    if whole == visible {
        return;
    }
    let options = ScrollIntoViewOptions::new();
    let fits = whole.height() <= Rect::viewport().height();
    options.set_block(if fits {
        ScrollLogicalPosition::Center
    } else {
        ScrollLogicalPosition::Start
    });
    let reduced_motion = dom::window().match_media("(prefers-reduced-motion)").ok().flatten();
    if reduced_motion.is_some_and(|query| query.matches()) {
        options.set_behavior(ScrollBehavior::Instant);
    }
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
