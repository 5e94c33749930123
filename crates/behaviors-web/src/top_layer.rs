//! Where our own elements go so that they are above the page, and can be used.

use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::geometry::measure;
use crate::js::any;
use crate::{dom, tree};

/// These do not draw their children.
const CHILDLESS: &str = "canvas, video, iframe, img, svg, object, embed";

/// The uppermost modal dialog or fullscreen element. It makes everything outside itself inert.
pub(crate) fn modal() -> Option<Element> {
    // Nothing tells the order of the top layer. But what is inert is neither hit nor focused, and a
    // hit on a backdrop is a hit on its dialog.
    let around = |live: Element| tree::closest(&live, ":modal, :fullscreen");
    let (x, y) = measure::viewport().center();
    let by_hit = tree::element_at((x.into(), y.into()), |_| true).and_then(around);
    by_hit
        .or_else(|| tree::focused().and_then(around))
        .or_else(|| dom::find_all(&dom::root(), "dialog:modal, :fullscreen").pop())
}

/// The node to append to, in order to be drawn inside `surface`, or inside the body for `None`.
pub(crate) fn way_into(surface: Option<Element>) -> Element {
    let Some(mut container) =
        surface.filter(|it| *it != dom::root() && !dom::matches(it, CHILDLESS))
    else {
        return dom::of_document("body").unwrap_or_else(dom::root);
    };
    if let Some(shadow_root) = tree::shadow_root(&container) {
        return shadow_root.unchecked_into();
    }
    // Go in through a component's slot, where the page's style sheets still apply.
    while let Some(host) = tree::host(&container)
        && dom::find_all(&container, "slot:not([name])").iter().any(shows_elements)
    {
        container = host;
    }
    container
}

fn shows_elements(slot: &Element) -> bool {
    any(slot).assigned_nodes().elements().iter().any(dom::is_rendered)
}

pub(crate) fn is_child_of(element: &Element, container: &Element) -> bool {
    any(element).element("parentNode").as_ref() == Some(container)
}

/// Puts `element` at the top of the top layer, above every `z-index` and outside every clip.
pub(crate) fn raise(element: &Element, container: &Element) {
    let focused = tree::focused().filter(|focused| tree::is_inside(focused, element));
    dom::set(element, "popover", "manual");
    if !is_child_of(element, container) {
        dom::append(container, element);
    }
    for is_shown in [false, true] {
        // It is refused while the page is in the middle of opening a popover, whose `toggle` follows.
        _ = any(element).toggle_popover(is_shown);
    }
    if let Some(focused) = focused {
        dom::focus(&focused);
    }
}
