//! The elements that a step points at.

use std::rc::Rc;

use web_sys::Element;

use crate::dom;
use crate::geometry::panes;
use crate::js::any;

#[derive(Default)]
pub(super) struct Targets {
    pub(super) main: Option<Rc<dyn Fn() -> Option<Element>>>,
    pub(super) is_by_selector: bool,
    pub(super) others: Vec<String>,
}

impl Targets {
    pub(super) fn is_empty(&self) -> bool {
        self.main.is_none() && self.others.is_empty()
    }

    pub(super) fn find_main(&self) -> Option<Element> {
        self.main.as_ref()?()
    }

    pub(super) fn is_main_missing(&self) -> bool {
        self.main.is_some() && self.find_main().is_none()
    }

    /// Whether it is in an `iframe` or a closed shadow tree, where the host sees no changes.
    pub(super) fn is_main_unwatched(&self) -> bool {
        self.find_main().is_some_and(|main| {
            dom::frame_around(&main).is_some() || any(&main).root_node().has("mode", "closed")
        })
    }

    /// The main one, and then whatever else the step lights up.
    pub(super) fn find_all(&self) -> Vec<Element> {
        let mut found = Vec::new();
        found.extend(self.find_main());
        for selector in &self.others {
            for other in &dom::find_all(&dom::root(), selector) {
                if panes::can_be_seen(other) {
                    found.push(other.clone());
                }
            }
        }
        found
    }
}
