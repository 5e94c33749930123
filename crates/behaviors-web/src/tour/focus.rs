//! Keeps the focus within the popover and what the step lets the user reach.

use web_sys::Element;

use super::Step;
use super::card::Card;
use super::controls::keyboard;
use super::showing::lit_elements;
use crate::{Event, Page, dom};

pub(super) async fn trap(step: &Step<'_>, card: &Card) {
    if !step.is_dimmed {
        return;
    }
    loop {
        let event = step.session.cx.on("keydown focusin").await;
        let is_tab = event.key().is_some_and(|key| key == "Tab");
        if !is_tab && event.type_() == "keydown" {
            continue;
        }
        let mut regions = vec![card.element.clone()];
        if !step.is_inert {
            regions.extend(lit_elements(step));
        }
        if is_tab {
            tab(&event, &regions);
        } else if dom::focused().is_some_and(|focused| region_of(&focused, &regions).is_none()) {
            dom::focus(card.first_focus());
        }
    }
}

/// The outermost one, so that a target inside a lit area is one of that area's stops.
fn region_of(element: &Element, regions: &[Element]) -> Option<usize> {
    let outermost =
        dom::self_and_ancestors(element.clone()).filter(|at| regions.contains(at)).last();
    regions.iter().position(|region| Some(region) == outermost.as_ref())
}

/// Leaves moves within a region to the browser, and leads from the end of one to the next.
fn tab(press: &Event, regions: &[Element]) {
    let is_backwards = keyboard(press).shift_key();
    let stops_of = |index: usize| {
        let mut stops = vec![regions[index].clone()];
        stops.extend(dom::find_all(&regions[index], "*"));
        stops.retain(|stop| dom::is_tab_stop(stop) && region_of(stop, regions) == Some(index));
        if is_backwards {
            stops.reverse();
        }
        stops
    };

    let focused = dom::focused();
    let here = focused.as_ref().and_then(|focused| region_of(focused, regions));
    if let (Some(focused), Some(here)) = (&focused, here)
        && stops_of(here).last().is_some_and(|last| lies_ahead(last, focused, is_backwards))
    {
        return;
    }
    press.prevent_default();
    let count = regions.len();
    let onward = |hops| match here {
        Some(here) if is_backwards => (here + count - hops) % count,
        Some(here) => (here + hops) % count,
        None => hops - 1,
    };
    if let Some(stop) = (1..=count).find_map(|hops| stops_of(onward(hops)).into_iter().next()) {
        dom::focus(&stop);
    }
}

/// Whether Tab has yet to reach `stop`. A group of radio buttons is a single stop.
fn lies_ahead(stop: &Element, focused: &Element, is_backwards: bool) -> bool {
    use web_sys::Node;

    let group =
        |at: &Element| at.get_attribute("name").filter(|_| dom::matches(at, "[type=radio]"));
    let ahead = match is_backwards {
        true => Node::DOCUMENT_POSITION_PRECEDING,
        false => Node::DOCUMENT_POSITION_FOLLOWING,
    };
    focused.compare_document_position(stop) & ahead != 0
        && (group(stop).is_none() || group(stop) != group(focused))
}
