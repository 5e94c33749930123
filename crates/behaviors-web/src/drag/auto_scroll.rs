//! Scrolls the pane, or the page, whose edge a drag is near.

use web_sys::{Element, ScrollBehavior, ScrollToOptions};

use super::carried::Carried;
use super::press::{Point, Press};
use crate::event::Cx;
use crate::geometry::{Rect, measure, panes};
use crate::js::{self, any};
use crate::{dom, tree};

/// How far from an edge scrolling begins, in pixels.
const MARGIN: f64 = 48.0;
/// Pixels a second, on the edge itself.
const TOP_SPEED: f64 = 900.0;
/// A frame that comes late scrolls no further than one of this many seconds.
const LONGEST_FRAME: f64 = 0.05;

/// Takes frames only while something scrolls.
pub(super) async fn scroll_near_edges<W>(cx: Cx<W>, press: &Press<W>, carried: &Carried<'_>) {
    let mut visited = panes_around(&press.item);
    let mut unsnapped = Vec::new();
    loop {
        press.moved().await;
        while !pulls(press.point(), carried, &mut visited).is_empty() {
            let seconds = cx.frame().await.as_secs_f64().min(LONGEST_FRAME);
            let has_moved =
                pulls(press.point(), carried, &mut visited).iter().any(|(pane, velocity)| {
                    unsnapped.extend(Unsnapped::new(pane));
                    scroll(pane, *velocity, seconds)
                });
            if !has_moved {
                break;
            }
        }
    }
}

/// What the pointer asks to scroll and how fast: the panes under it from the innermost, then those
/// that it has left by an edge, then the page. `visited` has the latest pane first.
fn pulls(point: Point, carried: &Carried<'_>, visited: &mut Vec<Element>) -> Vec<(Element, Point)> {
    let under = tree::element_at(point, |_| true).as_ref().map(panes_around).unwrap_or_default();
    visited.retain(|pane| !under.contains(pane));
    visited.splice(..0, under.iter().cloned());

    // A user who has reached some other target is done with the pane.
    let is_still_meant = |pane: &&Element| {
        under.contains(pane) || carried.target().is_none_or(|target| tree::is_inside(pane, &target))
    };
    let of_panes = visited.iter().filter(is_still_meant).map(|pane| {
        let (x, y) = velocity(point, panes::visible_part(pane));
        let along = |axis, speed| if scrolls(pane, axis) { speed } else { 0.0 };
        (pane.clone(), (along("overflow-x", x), along("overflow-y", y)))
    });
    let viewport = measure::viewport();
    let page_velocity = (speed(point.0, 0, viewport.right), speed(point.1, 0, viewport.bottom));
    let of_page = js::document().scrolling_element().map(|page| (page, page_velocity));
    of_panes.chain(of_page).filter(|(_, velocity)| *velocity != (0.0, 0.0)).collect()
}

fn panes_around(element: &Element) -> Vec<Element> {
    let is_pane = |pane: &Element| scrolls(pane, "overflow-x") || scrolls(pane, "overflow-y");
    tree::self_and_ancestors(element).into_iter().filter(is_pane).collect()
}

fn scrolls(pane: &Element, axis: &str) -> bool {
    dom::has_style_among(pane, axis, &["auto", "scroll"])
}

/// A pointer that is past an edge pulls only if it is straight past it.
fn velocity((x, y): Point, pane: Rect) -> Point {
    let is_between = |at, start, end| (f64::from(start)..=f64::from(end)).contains(&at);
    (
        if is_between(y, pane.top, pane.bottom) { speed(x, pane.left, pane.right) } else { 0.0 },
        if is_between(x, pane.left, pane.right) { speed(y, pane.top, pane.bottom) } else { 0.0 },
    )
}

/// Suspends a pane's `scroll-snap-type`, under which each small scroll is a whole stop or nothing.
struct Unsnapped {
    pane: Element,
    inline_value: String,
}

impl Unsnapped {
    const PROPERTY: &str = "scroll-snap-type";

    fn new(pane: &Element) -> Option<Self> {
        (!dom::has_style(pane, Self::PROPERTY, "none")).then(|| {
            let inline_value = any(pane).object("style").text(Self::PROPERTY).unwrap_or_default();
            dom::set_style(pane, Self::PROPERTY, "none");
            Self { pane: pane.clone(), inline_value }
        })
    }
}

impl Drop for Unsnapped {
    fn drop(&mut self) {
        dom::set_style(&self.pane, Self::PROPERTY, &self.inline_value);
    }
}

/// Zero in the middle, and rising towards either end.
fn speed(at: f64, start: i32, end: i32) -> f64 {
    let (start, end) = (f64::from(start), f64::from(end));
    let margin = MARGIN.min((end - start) / 4.0).max(1.0);
    let nearness = |distance: f64| (1.0 - distance / margin).clamp(0.0, 1.0);
    TOP_SPEED * (nearness(end - at) - nearness(at - start))
}

/// Whether the pane had room to move.
fn scroll(pane: &Element, (x, y): Point, seconds: f64) -> bool {
    // At least a pixel, so that standing still means that the end is reached.
    let distance = |speed: f64| {
        if speed == 0.0 { 0.0 } else { (speed.abs() * seconds).max(1.0).copysign(speed) }
    };
    let position = || (pane.scroll_left(), pane.scroll_top());
    let before = position();
    let options = ScrollToOptions::new();
    options.set_left(distance(x));
    options.set_top(distance(y));
    options.set_behavior(ScrollBehavior::Instant);
    pane.scroll_by_with_scroll_to_options(&options);
    position() != before
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_rises_towards_each_edge_and_no_further() {
        let speeds = [-50.0, 0.0, 24.0, 48.0, 200.0, 376.0, 900.0].map(|at| speed(at, 0, 400));
        assert_eq!(speeds, [-900.0, -900.0, -450.0, 0.0, 0.0, 450.0, 900.0]);
    }

    #[test]
    fn a_pointer_pulls_from_past_an_edge_but_not_from_past_a_corner() {
        let pane = Rect::new((0, 0), (400, 400));
        assert_eq!(velocity((200.0, 450.0), pane), (0.0, 900.0));
        assert_eq!(velocity((450.0, 450.0), pane), (0.0, 0.0));
    }

    #[test]
    fn a_small_pane_keeps_a_still_middle() {
        assert_eq!([10.0, 20.0, 30.0].map(|at| speed(at, 0, 40)), [0.0; 3]);
    }
}
