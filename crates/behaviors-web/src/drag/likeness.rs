//! A copy of an element that looks like it, where `cloneNode` alone would not.

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

use crate::geometry::measure;
use crate::js::any;
use crate::{dom, tree};

pub(super) struct Likeness {
    pub(super) copy: Element,
    /// The copy, or the table around a copied row.
    pub(super) outermost: Element,
}

pub(super) fn of(item: &Element) -> Likeness {
    let copy = clone(item, true);
    let parts = |top: &Element| [top.clone()].into_iter().chain(dom::find_all(top, "*"));
    for (original, part) in parts(item).zip(parts(&copy)) {
        make_anonymous(&part);
        match &*original.local_name() {
            "canvas" => _ = repaint(original.unchecked_ref(), part.unchecked_ref()),
            "select" => any(&part).put("selectedIndex", &any(&original).object("selectedIndex")),
            // A list mostly turns its bullets off for its items.
            "li" => {
                dom::set_style(&part, "list-style-type", &dom::style(&original, "list-style-type"))
            }
            "td" | "th" => keep_width(&original, &part),
            _ => {}
        }
    }

    // Rows and their groups are laid out, and mostly styled, by way of their table.
    let (mut inner, mut outermost) = (item.clone(), copy.clone());
    while dom::matches(&inner, "tr, tbody, thead, tfoot")
        && let Some(parent) = tree::parent(&inner)
    {
        let wrapper = clone(&parent, false);
        make_anonymous(&wrapper);
        dom::append(&wrapper, &outermost);
        (inner, outermost) = (parent, wrapper);
    }
    let width = if outermost == copy { "100%" } else { "max-content" };
    for (property, value) in [("margin", "0"), ("box-sizing", "border-box"), ("width", width)] {
        dom::set_style(&outermost, property, value);
    }
    if outermost != copy {
        dom::set_style(&outermost, "height", "fit-content");
    }
    Likeness { copy, outermost }
}

fn clone(element: &Element, is_deep: bool) -> Element {
    element.clone_node_with_deep(is_deep).unwrap_throw().unchecked_into()
}

/// A second radio button of one name would uncheck the first.
fn make_anonymous(element: &Element) {
    dom::flag(element, "id", false);
    dom::flag(element, "name", false);
}

fn keep_width(cell: &Element, copy: &Element) {
    let width = f64::from(measure::bounds(cell).width()) / measure::zoom(cell);
    dom::set_style(copy, "box-sizing", "border-box");
    for property in ["width", "min-width", "max-width"] {
        dom::set_pixels(copy, property, width.round() as i32);
    }
}

/// A canvas without pixels refuses, and stays blank.
fn repaint(canvas: &HtmlCanvasElement, copy: &HtmlCanvasElement) -> Option<()> {
    let context: CanvasRenderingContext2d = copy.get_context("2d").ok()??.unchecked_into();
    context.draw_image_with_html_canvas_element(canvas, 0.0, 0.0).ok()
}
