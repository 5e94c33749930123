//! The boxes of elements in the viewport's own pixels, whatever their `zoom` or `iframe`.

use web_sys::Element;

use super::rect::Rect;
use crate::dom::{self, Owned};
use crate::js::{self, any};
use crate::tree;

thread_local! {
    /// WebKit measures a zoomed element in that element's own pixels.
    static MEASURES_UNZOOMED: bool = {
        let probe = Owned(js::create_element("div"));
        any(&probe).object("style").put("cssText", &"all:unset;position:fixed;width:1px;zoom:99".into());
        dom::append(&dom::root(), &probe);
        any(&probe.get_bounding_client_rect()).number("width") < 2.0
    };
}

pub(crate) fn bounds(element: &Element) -> Rect {
    let (measured, zoom) = (element.get_bounding_client_rect(), zoom(element));
    let scale = if zoom != 1.0 && MEASURES_UNZOOMED.with(|it| *it) { zoom } else { 1.0 };
    let edge = |name| (any(&measured).number(name) * scale).round() as i32;
    let (x, y) = origin_of_document(element);
    Rect {
        left: edge("left") + x,
        top: edge("top") + y,
        right: edge("right") + x,
        bottom: edge("bottom") + y,
    }
}

pub(crate) fn viewport() -> Rect {
    // In quirks mode it is the body that reports the viewport's size.
    let page = dom::of_document("scrollingElement").unwrap_or_else(dom::root);
    let size = |name| any(&page).number(name) as i32;
    Rect::new((0, 0), (size("clientWidth"), size("clientHeight")))
}

/// The product of the `zoom` of `element` and of its ancestors.
pub(crate) fn zoom(element: &Element) -> f64 {
    any(element).maybe_number("currentCSSZoom").unwrap_or_else(|| {
        let own = |element| js::parse_float(&dom::style(element, "zoom"));
        tree::self_and_ancestors(element).iter().map(own).filter(|zoom| *zoom > 0.0).product()
    })
}

/// Makes the pixels of `layer` those of the viewport, and gives the zoom that this undoes.
pub(crate) fn undo_zoom(layer: &Element) -> f64 {
    dom::set_number(layer, "zoom", 1.0);
    let zoom = zoom(layer);
    dom::set_number(layer, "zoom", zoom.recip());
    zoom
}

/// Sets four CSS properties to the place and the size of `rect`.
pub(crate) fn place(element: &Element, rect: Rect, properties: [&str; 4]) {
    for (property, pixels) in
        properties.iter().zip([rect.left, rect.top, rect.width(), rect.height()])
    {
        dom::set_pixels(element, property, pixels);
    }
}

/// Where the viewport of the document of `element` begins, which may be in an `iframe`.
pub(crate) fn origin_of_document(element: &Element) -> (i32, i32) {
    let Some(frame) = &dom::frame_around(element) else { return (0, 0) };
    let outer = bounds(frame);
    let inset = |border, padding| {
        (any(frame).number(border) + js::parse_float(&dom::style(frame, padding))) as i32
    };
    (
        outer.left + inset("clientLeft", "padding-left"),
        outer.top + inset("clientTop", "padding-top"),
    )
}
