//! The elements that a step points at.

use std::rc::Rc;

use web_sys::Element;

use crate::dom;
use crate::geometry::{Rect, panes};
use crate::js::any;

type FindArea = dyn Fn(&Element) -> Option<Rect>;

#[derive(Default)]
pub(super) struct Targets {
    pub(super) main: Option<Rc<dyn Fn() -> Option<Element>>>,
    /// Narrows the main one to a part of it, in the viewport's pixels.
    pub(super) area: Option<Rc<FindArea>>,
    /// What the main one is found by, unless that is a function.
    pub(super) selector: Option<Rc<str>>,
    pub(super) others: Vec<String>,
}

impl Targets {
    pub(super) fn is_empty(&self) -> bool {
        self.main.is_none() && self.others.is_empty()
    }

    pub(super) fn find_main(&self) -> Option<Element> {
        self.main.as_ref()?()
            .filter(|main| self.area.as_ref().is_none_or(|area| area(main).is_some()))
    }

    /// The visible part of each of [`find_all`](Self::find_all).
    pub(super) fn visible_parts(&self) -> Vec<Rect> {
        let all = self.find_all();
        let mut parts = panes::visible_parts(&all);
        if let (Some(area), [main, ..], [part, ..]) = (&self.area, &all[..], &mut parts[..]) {
            *part = area(main).map_or(*part, |area| area.within(*part));
        }
        parts
    }

    pub(super) fn is_main_missing(&self) -> bool {
        self.main.is_some() && self.find_main().is_none()
    }

    /// Whether it is an area, or in an `iframe` or a closed shadow tree, where the host sees no changes.
    pub(super) fn is_main_unwatched(&self) -> bool {
        self.area.is_some()
            || self.find_main().is_some_and(|main| {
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
