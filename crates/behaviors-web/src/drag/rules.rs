//! What a `Drag` was told, and which elements that makes items and targets.

use std::time::Duration;

use web_sys::Element;

use super::announcer::{Announcements, Announcer};
use super::names;
use crate::{dom, template, tree};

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

    pub(super) fn announce(
        &self,
        which: fn(&Announcements) -> &String,
        item: &Element,
        target: Option<&Element>,
    ) {
        let target = target.map(|target| self.name_of(target, &self.targets)).unwrap_or_default();
        self.announcer.say(which, &self.name_of(item, &self.items), &target);
    }

    fn name_of(&self, element: &Element, its_kind: &str) -> String {
        names::of(element, &self.items).unwrap_or_else(|| {
            let mut all = tree::find_all(its_kind);
            all.retain(dom::is_rendered);
            let number = all.iter().take_while(|other| *other != element).count() + 1;
            let (number, count) = (number.to_string(), all.len().to_string());
            let unnamed = &self.announcer.announcements.unnamed;
            template::fill(unnamed, [("{number}", &number), ("{count}", &count)])
        })
    }
}
