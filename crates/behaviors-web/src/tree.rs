//! The page as it is drawn: open shadow trees are entered, and what is slotted is inside its slot.

use web_sys::Element;

use crate::dom;
use crate::js::{self, Any, any};

pub(crate) fn shadow_root(element: &Element) -> Option<Any> {
    any(element).maybe("shadowRoot")
}

/// The element whose shadow tree `element` is in.
pub(crate) fn host(element: &Element) -> Option<Element> {
    let root = any(element).root_node();
    // The `host` of a detached link is a part of its address.
    root.has("nodeName", "#document-fragment").then(|| root.element("host"))?
}

pub(crate) fn parent(element: &Element) -> Option<Element> {
    let above = |property| any(element).element(property);
    above("assignedSlot").or_else(|| above("parentElement")).or_else(|| host(element))
}

pub(crate) fn self_and_ancestors(element: &Element) -> Vec<Element> {
    let mut lineage = vec![element.clone()];
    while let Some(parent) = lineage.last().and_then(parent) {
        lineage.push(parent);
    }
    lineage
}

pub(crate) fn closest(element: &Element, selector: &str) -> Option<Element> {
    dom::first_match(&self_and_ancestors(element), selector)
}

pub(crate) fn is_inside(element: &Element, container: &Element) -> bool {
    self_and_ancestors(element).contains(container)
}

pub(crate) fn child_nodes(element: &Element) -> Any {
    let slotted = any(element).has("localName", "slot").then(|| any(element).assigned_nodes());
    slotted.filter(|slotted| slotted.number("length") > 0.0).unwrap_or_else(|| {
        shadow_root(element).as_ref().unwrap_or(any(element)).object("childNodes")
    })
}

/// `top` and all that is inside it, in order.
pub(crate) fn self_and_descendants(top: &Element) -> Vec<Element> {
    let (mut found, mut ahead) = (Vec::new(), vec![top.clone()]);
    while let Some(element) = ahead.pop() {
        let mut children = child_nodes(&element).elements();
        while let Some(child) = children.pop() {
            ahead.push(child);
        }
        found.push(element);
    }
    found
}

/// Every match on the page. As in CSS, a selector does not reach from one tree into another.
pub(crate) fn find_all(selector: &str) -> Vec<Element> {
    let mut found = self_and_descendants(&dom::root());
    dom::keep(&mut found, &|element| dom::matches(element, selector));
    found
}

/// The uppermost element at a point of the viewport that `counts`. Inert ones are not found.
pub(crate) fn element_at((x, y): (f64, f64), counts: fn(&Element) -> bool) -> Option<Element> {
    let uppermost_in = |tree: &Any| {
        tree.elements_from_point(x, y).elements().iter().find(|hit| counts(hit)).cloned()
    };
    let mut found = uppermost_in(any(&js::document()))?;
    while let Some(inner) = shadow_root(&found).and_then(|tree| uppermost_in(&tree))
        && host(&inner).as_ref() == Some(&found)
    {
        found = inner;
    }
    Some(found)
}

pub(crate) fn focused() -> Option<Element> {
    let active = dom::of_document("activeElement");
    let mut focused = active.filter(|active| !dom::matches(active, "body"))?;
    while let Some(inner) = shadow_root(&focused).and_then(|tree| tree.element("activeElement")) {
        focused = inner;
    }
    Some(focused)
}
