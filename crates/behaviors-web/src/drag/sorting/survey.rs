//! Measures a container's items, once, and notices when that is out of date.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::Element;

use super::slots::{Flow, Slots};
use crate::drag::aim::Rank;
use crate::drag::rules::Rules;
use crate::geometry::{Rect, Size, measure};
use crate::js::{self, Any, MutationObserver, any};
use crate::{dom, tree};

/// The ghost and the marker, which are inside a container that is the body or a dialog.
const LAYER: &str = "[data-behaviors-layer]";

pub(super) struct Survey {
    pub(super) container: Element,
    /// What lays the items out, and may scroll them: their parent if they share one.
    pub(super) holder: Element,
    /// The items that are shown, with their indices among all.
    pub(super) shown: Vec<(Element, usize)>,
    /// Its rectangles are from the start of the holder's content.
    pub(super) slots: Slots,
    pub(super) is_mirrored: bool,
    window_size: Size,
    mutations: MutationObserver,
    has_mutated: Rc<Cell<bool>>,
}

/// In order, without those of the containers inside it.
pub(super) fn items_of(container: &Element, rules: &Rules) -> Vec<Element> {
    let mut items = Vec::new();
    for child in tree::child_nodes(container).elements() {
        if dom::matches(&child, LAYER) {
            continue;
        } else if dom::matches(&child, &rules.items) {
            items.push(child);
        } else if !dom::matches(&child, &rules.targets) {
            items.extend(items_of(&child, rules));
        }
    }
    items
}

impl Survey {
    /// No item may be shifted at the time.
    pub(super) fn of(container: &Element, rules: &Rules, carried: &Element) -> Self {
        let mut shown: Vec<_> = items_of(container, rules).into_iter().zip(0..).collect();
        shown.retain(|(item, _)| dom::is_rendered(item));
        let parent_of = |end: Option<&(Element, usize)>| tree::parent(&end?.0);
        let holder = parent_of(shown.first())
            .filter(|parent| Some(parent) == parent_of(shown.last()).as_ref())
            .filter(|parent| !dom::has_style(parent, "display", "contents"))
            .unwrap_or_else(|| container.clone());

        let is_mirrored = dom::is_right_to_left(&holder);
        let frame = Frame::of(&holder, is_mirrored);
        let boxes: Vec<Rect> =
            shown.iter().map(|(item, _)| frame.local(measure::bounds(item))).collect();
        let flow = flow_of(&holder, &boxes);
        let slots = Slots {
            flow,
            own: shown.iter().position(|(item, _)| item == carried),
            area: frame.local(content_box(&holder)),
            gap: gap_of(&holder, &boxes, flow),
            carried: measure::bounds(carried).size(),
            boxes,
        };

        let has_mutated = Rc::new(Cell::new(false));
        let flag = Rc::clone(&has_mutated);
        let mutations = MutationObserver::new(&js::callback(move |records| {
            flag.set(flag.get() || may_move_items(any(&records)));
        }));
        let changes =
            js::options(r#"{"subtree":true,"childList":true,"attributeFilter":["hidden"]}"#);
        mutations.observe(container, &changes);
        let (container, window_size) = (container.clone(), measure::viewport().size());
        Self { container, holder, shown, slots, is_mirrored, window_size, mutations, has_mutated }
    }

    pub(super) fn is_out_of_date(&self) -> bool {
        if may_move_items(&self.mutations.take_records()) {
            self.has_mutated.set(true);
        }
        self.has_mutated.get() || self.window_size != measure::viewport().size()
    }

    pub(super) fn frame(&self) -> Frame {
        Frame::of(&self.holder, self.is_mirrored)
    }

    /// A `place` past the end is the last.
    pub(super) fn rank(&self, place: usize) -> Rank {
        let count = self.slots.count();
        let place = place.min(count - 1);
        let index = match self.shown.get(place) {
            Some(&(_, index)) => index,
            None => self.shown.last().map_or(0, |(_, last)| last + 1),
        };
        Rank { index, shown: place, count }
    }
}

impl Drop for Survey {
    fn drop(&mut self) {
        self.mutations.disconnect();
    }
}

/// Text does not count, so that a clock on a card does not have every card measured again.
fn may_move_items(records: &Any) -> bool {
    records.items().any(|record| {
        let changed = ["addedNodes", "removedNodes"].map(|nodes| record.object(nodes).elements());
        record.has("type", "attributes")
            || changed.concat().iter().any(|it| !dom::matches(it, LAYER))
    })
}

/// Converts between the viewport and a holder's content, as that is scrolled now.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    origin: (i32, i32),
    is_mirrored: bool,
}

impl Frame {
    fn of(holder: &Element, is_mirrored: bool) -> Self {
        let (bounds, zoom) = (measure::bounds(holder), measure::zoom(holder));
        let scrolled = |side| (any(holder).number(side) * zoom).round() as i32;
        let start = if is_mirrored { bounds.right } else { bounds.left };
        Self {
            origin: (start - scrolled("scrollLeft"), bounds.top - scrolled("scrollTop")),
            is_mirrored,
        }
    }

    pub(super) fn local(self, rect: Rect) -> Rect {
        self.mirror(offset(rect, (-self.origin.0, -self.origin.1)))
    }

    pub(super) fn on_screen(self, rect: Rect) -> Rect {
        offset(self.mirror(rect), self.origin)
    }

    fn mirror(self, rect: Rect) -> Rect {
        if self.is_mirrored { Rect { left: -rect.right, right: -rect.left, ..rect } } else { rect }
    }
}

fn offset(rect: Rect, (x, y): (i32, i32)) -> Rect {
    rect.moved(Rect { left: x, top: y, right: x, bottom: y })
}

/// A computed length, in the viewport's pixels. `normal` is zero.
pub(super) fn length(element: &Element, property: &str) -> i32 {
    (js::parse_float(&dom::style(element, property)) * measure::zoom(element)) as i32
}

fn content_box(holder: &Element) -> Rect {
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(|side| {
        length(holder, &format!("padding-{side}")) + length(holder, &format!("border-{side}-width"))
    });
    measure::bounds(holder).moved(Rect { left, top, right: -right, bottom: -bottom })
}

/// The style tells what the boxes cannot: where a second box, or a second row, would go.
fn flow_of(holder: &Element, boxes: &[Rect]) -> Flow {
    let displays = |kinds| dom::has_style_among(holder, "display", kinds);
    let is_row =
        displays(&["flex", "inline-flex"]) && dom::has_style(holder, "flex-direction", "row");
    let tracks = dom::style(holder, "grid-template-columns").matches("px").count();
    let wraps = (is_row && !dom::has_style(holder, "flex-wrap", "nowrap"))
        || (displays(&["grid", "inline-grid"])
            && tracks > 1
            && dom::has_style(holder, "grid-auto-flow", "row"));
    match Flow::of(boxes) {
        None | Some(Flow::Across) if wraps => Flow::Grid(boxes.len().max(tracks).max(1)),
        None if is_row => Flow::Across,
        flow => flow.unwrap_or(Flow::Down),
    }
}

fn gap_of(holder: &Element, boxes: &[Rect], flow: Flow) -> Size {
    let (beside, below) = match flow {
        Flow::Down => (None, boxes.get(1)),
        Flow::Across => (boxes.get(1), None),
        Flow::Grid(across) => (boxes.get(1), boxes.get(across)),
    };
    (
        beside.map_or_else(|| length(holder, "column-gap"), |it| it.left - boxes[0].right),
        below.map_or_else(|| length(holder, "row-gap"), |it| it.top - boxes[0].bottom),
    )
}
