//! Keeps the drags of one page apart, whichever hosts run them.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::Element;

use crate::dom;
use crate::event::Event;

/// On the root element during a drag, where style sheets and other wasm modules see it.
const UNDER_WAY: &str = "data-behaviors-drag";

thread_local! {
    static WAITING: RefCell<Vec<Rc<Selectors>>> = const { RefCell::new(Vec::new()) };
}

/// Whether anything on the page is being dragged, and so has first claim on Escape.
pub(crate) fn is_under_way() -> bool {
    dom::matches(&dom::root(), "[data-behaviors-drag]")
}

/// Keeps any other drag from starting.
pub(super) struct UnderWay;

impl UnderWay {
    /// `input` is `pointer` or `keyboard`.
    pub(super) fn by(input: &str) -> Self {
        dom::set(&dom::root(), UNDER_WAY, input);
        Self
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        dom::flag(&dom::root(), UNDER_WAY, false);
    }
}

struct Selectors {
    items: String,
    grip: String,
}

impl Selectors {
    fn item_of(&self, event: &Event) -> Option<Element> {
        event.nearest(&self.grip)?;
        event.nearest(&self.items).filter(|_| event.nearest(dom::FIELDS).is_none())
    }
}

/// One `Drag`, for as long as it waits for an item to be picked up.
pub(super) struct Rival(Rc<Selectors>);

impl Rival {
    pub(super) fn new(items: &str, grip: &str) -> Self {
        let selectors = Rc::new(Selectors { items: items.into(), grip: grip.into() });
        WAITING.with_borrow_mut(|waiting| waiting.push(Rc::clone(&selectors)));
        Self(selectors)
    }

    /// The item that `event` grips, unless it grips another's item inside that.
    pub(super) fn item_gripped_by(&self, event: &Event) -> Option<Element> {
        let item = self.0.item_of(event).filter(|_| !is_under_way())?;
        let is_further_in = |other: Element| event.distance_to(&other) < event.distance_to(&item);
        let is_beaten = WAITING.with_borrow(|waiting| {
            waiting.iter().filter_map(|rival| rival.item_of(event)).any(is_further_in)
        });
        (!is_beaten).then_some(item)
    }
}

impl Drop for Rival {
    fn drop(&mut self) {
        WAITING.with_borrow_mut(|waiting| waiting.retain(|other| !Rc::ptr_eq(other, &self.0)));
    }
}
