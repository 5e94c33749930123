//! Scrolls the pane, or the page, whose edge a drag is near.

use web_sys::{Element, ScrollBehavior, ScrollToOptions};

use super::press::{Point, Press};
use crate::event::Cx;
use crate::geometry::Rect;
use crate::{dom, js};

/// How far from an edge scrolling begins, in pixels.
const MARGIN: f64 = 48.0;
/// Pixels a second, on the edge itself.
const TOP_SPEED: f64 = 900.0;
/// A frame that comes late scrolls no further than one of this many seconds.
const LONGEST_FRAME: f64 = 0.05;

/// Takes frames only while something scrolls.
pub(super) async fn scroll_near_edges<W>(cx: Cx<W>, press: &Press<W>) {
    loop {
        press.moved().await;
        while panes_under(press.point()).any(|(_, velocity)| velocity != (0.0, 0.0)) {
            let seconds = cx.frame().await.as_secs_f64().min(LONGEST_FRAME);
            if !panes_under(press.point()).any(|(pane, velocity)| scroll(&pane, velocity, seconds))
            {
                break;
            }
        }
    }
}

/// What could scroll, innermost first, and how fast the pointer asks it to.
fn panes_under((x, y): Point) -> impl Iterator<Item = (Element, Point)> {
    let document = js::document();
    let velocity = move |bounds: Rect| {
        (speed(x, bounds.left, bounds.right), speed(y, bounds.top, bounds.bottom))
    };
    let scrolls = |pane: &Element, axis| {
        dom::has_style(pane, axis, "auto") || dom::has_style(pane, axis, "scroll")
    };
    let under = document.element_from_point(x as f32, y as f32);
    let panes = under.into_iter().flat_map(dom::self_and_ancestors).filter_map(move |pane| {
        let (across, down) = (scrolls(&pane, "overflow-x"), scrolls(&pane, "overflow-y"));
        let (x, y) = (across || down).then(|| velocity(Rect::visible_part_of(&pane)))?;
        Some((pane, (if across { x } else { 0.0 }, if down { y } else { 0.0 })))
    });
    panes.chain(document.scrolling_element().map(|page| (page, velocity(Rect::viewport()))))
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
    fn a_small_pane_keeps_a_still_middle() {
        assert_eq!([10.0, 20.0, 30.0].map(|at| speed(at, 0, 40)), [0.0; 3]);
    }
}
