//! Keeps the focus within the popover and what the step lets the user reach.

use web_sys::Element;

use super::card::Card;
use super::plan::Plan;
use super::view::View;
use crate::dom::{self, Changed};
use crate::event::Event;
use crate::js::any;
use crate::page::Page;
use crate::tree;

/// Never ends.
pub(super) async fn trap<T>(step: &Plan<'_>, card: &Card) -> T {
    let cx = step.session.cx;
    loop {
        let event = cx.on("keydown focusin").await;
        let moves_focus = event.is_tab() || event.is("focusin");
        if step.takes_focus
            && step.view.is_dimmed
            && moves_focus
            && !keep_within(step, card, &event)
        {
            // Another trap has taken the focus back. Answering that would never end.
            cx.frame().await;
        }
    }
}

/// The control is described by the popover for as long as the result is kept.
pub(super) fn give_to_target(view: &View, popover: &Element) -> Option<Changed> {
    let target = view.targets.find_main().filter(|_| !view.is_inert)?;
    let control = tree::self_and_descendants(&target).into_iter().find(is_tab_stop)?;
    let descriptions = [popover, &control].map(|it| it.get_attribute("aria-describedby"));
    let ids = descriptions.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let described = Changed::new(&control, "aria-describedby", &ids);
    dom::focus(&control);
    Some(described)
}

pub(super) fn leave_to_the_app(view: &View, popover: &Element) -> Option<Changed> {
    if let Some(target) = view.targets.find_main().filter(|_| tree::focused().is_none()) {
        dom::focus(&target);
    }
    // A dialog that does not get the focus is not read out.
    Some(Changed::new(&dom::find_all(popover, ".behaviors-tour-body").pop()?, "role", "alert"))
}

/// Whether it succeeded.
fn keep_within(step: &Plan<'_>, card: &Card, event: &Event) -> bool {
    let mut regions = vec![card.element.clone()];
    if !step.view.is_inert {
        regions.append(&mut step.view.targets.find_all());
        regions.append(&mut step.session.overlay().stacking.opened());
    }
    let has_strayed = || tree::focused().is_some_and(|at| region_of(&at, &regions).is_none());
    if event.is_tab() {
        tab(event, &regions);
    } else if has_strayed() {
        dom::focus(card.first_focus());
        return !has_strayed();
    }
    true
}

/// The outermost one, so that a target inside a lit area is one of that area's stops. The first
/// region is the popover, which stays a region of its own inside a lit dialog or menu.
fn region_of(element: &Element, regions: &[Element]) -> Option<usize> {
    let index_of = |around| regions.iter().position(|region| region == around);
    tree::self_and_ancestors(element)
        .iter()
        .filter_map(index_of)
        .reduce(|inner, outer| if inner == 0 { inner } else { outer })
}

/// Leaves moves within a region to the browser, and leads from the end of one to the next. The
/// popover's keys are none of the page's business.
fn tab(press: &Event, regions: &[Element]) {
    let (is_backwards, focused) = (any(press).is("shiftKey"), tree::focused());
    let stops_of = |index: usize| {
        let mut stops = tree::self_and_descendants(&regions[index]);
        // The focus marks the place, even on an element that is no stop.
        let counts = |at: &Element| is_tab_stop(at) || Some(at) == focused.as_ref();
        dom::keep(&mut stops, &|at| counts(at) && region_of(at, regions) == Some(index));
        stops
    };

    let here = focused.as_ref().and_then(|focused| region_of(focused, regions));
    if here == Some(0) {
        press.stop_propagation();
    }
    if let (Some(focused), Some(here)) = (&focused, here) {
        let stops = stops_of(here);
        let place = stops.iter().position(|stop| stop == focused);
        let is_ahead = |index| if is_backwards { Some(index) < place } else { Some(index) > place };
        let is_next = |(index, stop)| is_ahead(index) && !is_same_group(stop, focused);
        if stops.iter().enumerate().any(is_next) {
            return;
        }
    }
    press.consume();
    let count = regions.len();
    let mut index = here.unwrap_or(if is_backwards { 1 } else { count - 1 });
    for _ in regions {
        index = (index + if is_backwards { count - 1 } else { 1 }) % count;
        let stops = stops_of(index);
        if let Some(stop) = if is_backwards { stops.last() } else { stops.first() } {
            return dom::focus(stop);
        }
    }
}

/// Whether Tab can land on `element`.
fn is_tab_stop(element: &Element) -> bool {
    (any(element).number("tabIndex") >= 0.0
        || dom::matches(element, ":read-write[contenteditable]:not([tabindex])"))
        && !dom::matches(element, ":disabled, a:not([href], [tabindex])")
        // Such a component passes the focus on to a stop inside itself.
        && !tree::shadow_root(element).is_some_and(|root| root.is("delegatesFocus"))
        && tree::closest(element, "[inert]").is_none()
        && dom::is_rendered(element)
}

/// A group of radio buttons is a single stop.
fn is_same_group(stop: &Element, focused: &Element) -> bool {
    dom::matches(stop, "[type=radio][name]")
        && any(stop).text("name").is_some_and(|name| any(focused).has("name", &name))
}
