//! Keeps the focus within the popover and what the step lets the user reach.

use web_sys::Element;

use super::card::Card;
use super::plan::Plan;
use crate::dom;
use crate::event::Event;
use crate::js::any;
use crate::page::Page;

/// Never ends.
pub(super) async fn trap<T>(step: &Plan<'_>, card: &Card) -> T {
    let cx = step.session.cx;
    loop {
        let event = cx.on("keydown focusin").await;
        let moves_focus = event.is_key("Tab") || event.is("focusin");
        if step.view.is_dimmed && moves_focus && !keep_within(step, card, &event) {
            // Another trap has taken the focus back. Answering that would never end.
            cx.frame().await;
        }
    }
}

/// Whether it succeeded.
fn keep_within(step: &Plan<'_>, card: &Card, event: &Event) -> bool {
    let mut regions = if step.view.is_inert { Vec::new() } else { step.view.targets.find_all() };
    regions.insert(0, card.element.clone());
    let has_strayed = || dom::focused().is_some_and(|at| region_of(&at, &regions).is_none());
    if event.is_key("Tab") {
        tab(event, &regions);
    } else if has_strayed() {
        dom::focus(card.first_focus());
        return !has_strayed();
    }
    true
}

/// The outermost one, so that a target inside a lit area is one of that area's stops.
fn region_of(element: &Element, regions: &[Element]) -> Option<usize> {
    let around = dom::parent(element).and_then(|parent| region_of(&parent, regions));
    around.or_else(|| regions.iter().position(|region| region == element))
}

/// Leaves moves within a region to the browser, and leads from the end of one to the next. The
/// first region is the popover, whose keys are none of the page's business.
fn tab(press: &Event, regions: &[Element]) {
    let is_backwards = any(press).is("shiftKey");
    let focused = dom::focused();
    let here = focused.as_ref().and_then(|focused| region_of(focused, regions));
    if here == Some(0) {
        press.stop_propagation();
    }
    if let (Some(focused), Some(here)) = (&focused, here)
        && stop_at_end(regions, here, !is_backwards)
            .is_some_and(|last| lies_ahead(&last, focused, is_backwards))
    {
        return;
    }
    press.consume();
    let count = regions.len();
    let mut index = here.unwrap_or(if is_backwards { 1 } else { count - 1 });
    for _ in regions {
        index = (index + if is_backwards { count - 1 } else { 1 }) % count;
        if let Some(stop) = stop_at_end(regions, index, is_backwards) {
            return dom::focus(&stop);
        }
    }
}

/// The first or the last place where Tab lands in one region.
fn stop_at_end(regions: &[Element], index: usize, is_last: bool) -> Option<Element> {
    let region = regions.get(index)?;
    let mut elements = dom::find_all(region, "*");
    elements.insert(0, region.clone());
    let mut stops =
        elements.iter().filter(|at| dom::is_tab_stop(at) && region_of(at, regions) == Some(index));
    if is_last { stops.next_back() } else { stops.next() }.cloned()
}

/// Whether Tab has yet to reach `stop`. A group of radio buttons is a single stop.
fn lies_ahead(stop: &Element, focused: &Element, is_backwards: bool) -> bool {
    use web_sys::Node;

    let is_same_group = dom::matches(stop, "[type=radio][name]")
        && any(stop).text("name").is_some_and(|name| any(focused).has("name", &name));
    let ahead = match is_backwards {
        true => Node::DOCUMENT_POSITION_PRECEDING,
        false => Node::DOCUMENT_POSITION_FOLLOWING,
    };
    focused.compare_document_position(stop) & ahead != 0 && !is_same_group
}
