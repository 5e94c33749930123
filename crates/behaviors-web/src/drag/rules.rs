//! What a `Drag` was told, and which elements that makes items and targets.

use std::time::Duration;

use web_sys::Element;

use super::announcer::Announcer;
use crate::{dom, tree};

#[derive(Debug)]
pub(super) struct Rules {
    pub(super) items: String,
    pub(super) targets: String,
    pub(super) handle: Option<String>,
    pub(super) threshold: f64,
    pub(super) hold: Duration,
    pub(super) announcer: Announcer,
}

impl Rules {
    /// The selector of what a drag starts from.
    pub(super) fn grip(&self) -> &str {
        self.handle.as_ref().unwrap_or(&self.items)
    }

    /// The innermost target at or around `element`. Nothing can be dropped into itself.
    pub(super) fn target_around(&self, element: &Element, item: &Element) -> Option<Element> {
        tree::self_and_ancestors(element)
            .into_iter()
            .find(|found| dom::matches(found, &self.targets) && !tree::is_inside(found, item))
    }
}
