//! An item between being picked up and being put down, whatever carries it.

use std::cell::RefCell;

use behaviors::first;
use web_sys::Element;

use super::outcome::{Cancelled, Dropped, Reason};
use super::press::Point;
use super::rivals::UNDER_WAY;
use super::rules::Rules;
use crate::event::{Cx, Event};
use crate::page::Page;
use crate::{dom, tree};

const DRAGGING: &str = "data-dragging";
const DROP_TARGET: &str = "data-drop-target";

pub(super) struct Carried<'a> {
    rules: &'a Rules,
    item: Element,
    target: RefCell<Option<Element>>,
}

impl<'a> Carried<'a> {
    /// `by` is `pointer` or `keyboard`.
    pub(super) fn lift(rules: &'a Rules, item: Element, by: &str) -> Self {
        let home = rules.target_around(&item, &item);
        dom::flag(&item, DRAGGING, true);
        rules.announce(|say| &say.picked_up, &item, home.as_ref());
        dom::set(&dom::root(), UNDER_WAY, by);
        let carried = Self { rules, item, target: RefCell::new(None) };
        carried.mark(home);
        carried
    }

    pub(super) fn target(&self) -> Option<Element> {
        self.target.borrow().clone()
    }

    pub(super) fn hover_at(&self, point: Point) {
        let under = tree::element_at(point, |_| true);
        self.hover(under.and_then(|under| self.rules.target_around(&under, &self.item)));
    }

    pub(super) fn hover(&self, target: Option<Element>) {
        if target == self.target() {
            return;
        }
        match &target {
            Some(target) => self.rules.announce(|say| &say.over, &self.item, Some(target)),
            None => self.rules.announce(|say| &say.outside, &self.item, None),
        }
        self.mark(target);
    }

    pub(super) async fn given_up<W>(&self, cx: Cx<W>) -> Reason {
        let of_the_window = |blur: &Event| blur.innermost().is_none();
        first! {
            escape = cx.on("keydown").key("Escape") => {
                escape.consume();
                Reason::Escape
            }
            () = cx.until(|_| !self.item.is_connected()) => Reason::Removed,
            _ = cx.on("blur").when(of_the_window) => Reason::Interrupted,
        }
    }

    pub(super) fn put_down(self, point: Option<Point>) -> Result<Dropped, Cancelled> {
        if !self.item.is_connected() {
            return Err(self.put_back(Reason::Removed));
        }
        let Some(target) = self.target().filter(|target| target.is_connected()) else {
            return Err(self.put_back(Reason::NoTarget));
        };
        self.rules.announce(|say| &say.dropped, &self.item, Some(&target));
        Ok(Dropped { item: self.item.clone(), target, point })
    }

    pub(super) fn put_back(self, reason: Reason) -> Cancelled {
        self.rules.announce(|say| &say.cancelled, &self.item, None);
        Cancelled { item: self.item.clone(), reason }
    }

    fn mark(&self, target: Option<Element>) {
        if let Some(old) = self.target.replace(target.clone()) {
            dom::flag(&old, DROP_TARGET, false);
        }
        if let Some(new) = target {
            dom::flag(&new, DROP_TARGET, true);
        }
    }
}

impl Drop for Carried<'_> {
    fn drop(&mut self) {
        dom::flag(&self.item, DRAGGING, false);
        dom::flag(&dom::root(), UNDER_WAY, false);
        self.mark(None);
    }
}
