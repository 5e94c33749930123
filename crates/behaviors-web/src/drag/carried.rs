//! An item between being picked up and being put down, whatever carries it.

use std::cell::RefCell;

use behaviors::first;
use web_sys::Element;

use super::aim::{Aim, Arrow, Spot};
use super::narrator::Narrator;
use super::outcome::{Cancelled, Hover, Reason};
use super::press::Point;
use super::rules::Rules;
use crate::event::{Cx, Event};
use crate::page::Page;
use crate::{dom, tree};

const DRAGGING: &str = "data-dragging";
const DROP_TARGET: &str = "data-drop-target";

pub(super) type Observer<'a> = Box<dyn FnMut(&Hover) + 'a>;

pub(super) struct Carried<'a> {
    rules: &'a Rules,
    pub(super) item: Element,
    narrator: Narrator<'a>,
    aim: RefCell<Box<dyn Aim + 'a>>,
    spot: RefCell<Option<Spot>>,
    observers: RefCell<Vec<Observer<'a>>>,
}

/// Where the item was let go.
pub(super) struct Landing {
    pub(super) spot: Spot,
    pub(super) point: Option<Point>,
}

impl<'a> Carried<'a> {
    pub(super) fn lift(
        rules: &'a Rules,
        item: Element,
        mut aim: Box<dyn Aim + 'a>,
        observers: Vec<Observer<'a>>,
    ) -> Self {
        dom::flag(&item, DRAGGING, true);
        let home = rules.target_around(&item, &item);
        let home = home.map(|target| aim.revise(Spot { target, rank: None }));
        let narrator = Narrator::new(rules, &item);
        narrator.say(|say| &say.picked_up, home.as_ref());
        let (aim, observers) = (RefCell::new(aim), RefCell::new(observers));
        let carried = Self { rules, item, narrator, aim, spot: RefCell::default(), observers };
        carried.mark(home);
        carried
    }

    pub(super) fn target(&self) -> Option<Element> {
        self.spot().map(|spot| spot.target)
    }

    pub(super) fn hover_at(&self, point: Point) {
        let under = tree::element_at(point, |_| true);
        let target = under.and_then(|under| self.rules.target_around(&under, &self.item));
        let spot = target.map(|target| self.aim.borrow_mut().under(target, point));
        self.hover(spot, Some(point));
    }

    pub(super) fn steer(&self, arrow: Arrow) {
        let spot = self.aim.borrow_mut().beside(self.spot().as_ref(), arrow);
        if spot.is_some() {
            self.hover(spot, None);
        }
    }

    /// Keeps the keyboard's choice true to the page.
    pub(super) fn revise(&self) {
        let spot = self.spot().map(|spot| self.aim.borrow_mut().revise(spot));
        self.hover(spot, None);
    }

    /// Ends when the page has scrolled, or has changed what the aim had measured.
    pub(super) async fn disturbed<W>(&self, cx: Cx<W>) {
        first! {
            _ = cx.on("scroll").in_any_tree() => {}
            () = cx.until(|_| self.aim.borrow().is_out_of_date()) => {}
        }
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

    pub(super) fn put_down(self, point: Option<Point>) -> Result<Landing, Cancelled> {
        if !self.item.is_connected() {
            return Err(self.put_back(Reason::Removed));
        }
        let Some(spot) = self.spot().filter(|spot| spot.target.is_connected()) else {
            return Err(self.put_back(Reason::NoTarget));
        };
        let spot = self.aim.borrow_mut().revise(spot);
        self.narrator.say(|say| &say.dropped, Some(&spot));
        Ok(Landing { spot, point })
    }

    pub(super) fn put_back(self, reason: Reason) -> Cancelled {
        self.narrator.say(|say| &say.cancelled, None);
        Cancelled { item: self.item.clone(), reason }
    }

    fn spot(&self) -> Option<Spot> {
        self.spot.borrow().clone()
    }

    fn hover(&self, spot: Option<Spot>, point: Option<Point>) {
        let has_changed = spot != self.spot();
        match &spot {
            _ if !has_changed => {}
            Some(spot) => self.narrator.say(|say| &say.over, Some(spot)),
            None => self.narrator.say(|say| &say.outside, None),
        }
        let index = spot.as_ref().and_then(|spot| spot.rank).map(|rank| rank.index);
        self.mark(spot);
        if has_changed || point.is_some() {
            let hover = Hover { target: self.target(), index, point };
            self.observers.borrow_mut().iter_mut().for_each(|observe| observe(&hover));
        }
    }

    fn mark(&self, spot: Option<Spot>) {
        self.aim.borrow_mut().show(spot.as_ref());
        let old = self.spot.replace(spot).map(|spot| spot.target);
        let new = self.target();
        if old != new {
            old.inspect(|old| dom::flag(old, DROP_TARGET, false));
            new.inspect(|new| dom::flag(new, DROP_TARGET, true));
        }
    }
}

impl Drop for Carried<'_> {
    fn drop(&mut self) {
        dom::flag(&self.item, DRAGGING, false);
        self.mark(None);
    }
}
