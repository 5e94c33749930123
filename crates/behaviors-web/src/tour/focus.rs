//! Keeps the focus within the popover and what the step lets the user reach.

use behaviors::Never;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::Step;
use super::card::Card;
use super::controls::keyboard;
use super::showing::lit_elements;
use crate::host::Listener;
use crate::{Event, Page, dom};

pub(super) async fn trap(step: &Step<'_>, card: &Card) -> Never {
    let cx = step.session.cx;
    loop {
        let event = cx.on("keydown focusin").await;
        let is_tab = event.key().is_some_and(|key| key == "Tab");
        if !step.is_dimmed || (!is_tab && event.type_() == "keydown") {
            continue;
        }
        let mut regions = vec![card.element.clone()];
        if !step.is_inert {
            regions.extend(lit_elements(step));
        }
        let has_strayed = || dom::focused().is_some_and(|at| region_of(&at, &regions).is_none());
        if is_tab {
            tab(&event, &regions);
        } else if has_strayed() {
            dom::focus(card.first_focus());
            if has_strayed() {
                // Another trap has taken it back. Answering that would never end.
                cx.frame().await;
            }
        }
    }
}

/// Keeps the page from hearing the focus enter `root`, or a dialog's own trap would pull it out.
///
/// This cannot be a behavior: the focus that a behavior moves reaches it only afterwards.
pub(super) fn shield(root: &Element) -> Listener {
    let root = root.clone();
    let hush = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        let event = Event::new(event.unchecked_into());
        if event.passes(&root) {
            event.stop_propagation();
        }
    });
    Listener::new(&dom::window(), "focusin", &hush.into_js_value())
}

/// The outermost one, so that a target inside a lit area is one of that area's stops.
fn region_of(element: &Element, regions: &[Element]) -> Option<usize> {
    let outermost =
        dom::self_and_ancestors(element.clone()).filter(|at| regions.contains(at)).last();
    regions.iter().position(|region| Some(region) == outermost.as_ref())
}

/// Leaves moves within a region to the browser, and leads from the end of one to the next. The
/// first region is the popover, whose keys are none of the page's business.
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
    if here == Some(0) {
        press.stop_propagation();
    }
    if let (Some(focused), Some(here)) = (&focused, here)
        && stops_of(here).last().is_some_and(|last| lies_ahead(last, focused, is_backwards))
    {
        return;
    }
    press.consume();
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
