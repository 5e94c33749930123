//! Dragging with Space and the arrow keys.

use behaviors::{first, forever};
use web_sys::Element;

use super::carried::Carried;
use super::outcome::{Cancelled, Dropped, Reason};
use super::rivals::Rival;
use super::rules::Rules;
use crate::event::Cx;
use crate::geometry::{measure, panes, scrolling};
use crate::js::any;
use crate::page::Page;
use crate::{dom, tree};

pub(super) async fn picked_up<W>(cx: Cx<W>, rules: &Rules, rival: &Rival) -> Element {
    loop {
        let space = cx.on("keydown").key(" ").await;
        // A button inside an item keeps its own Space.
        if space.innermost().is_some_and(|focused| dom::matches(&focused, rules.grip()))
            // This may be the Space that has just dropped an item inside ours.
            && !any(&space).is("defaultPrevented")
            && let Some(item) = rival.item_gripped_by(&space)
        {
            space.consume();
            if !space.is_repeat() {
                return item;
            }
        }
    }
}

pub(super) async fn drag<W>(cx: Cx<W>, rules: &Rules, item: Element) -> Result<Dropped, Cancelled> {
    let carried = Carried::lift(rules, item.clone(), "keyboard");
    let steer = forever(|| async {
        let direction = arrow(cx, &item).await;
        if let Some(target) = neighbour(rules, &item, carried.target(), direction) {
            bring_into_sight(&target);
            carried.hover(Some(target));
        }
    });
    first! {
        () = confirmed(cx) => carried.put_down(None),
        reason = carried.given_up(cx) => {
            if reason == Reason::Escape {
                bring_into_sight(&item);
            }
            Err(carried.put_back(reason))
        }
        _ = cx.on("focusin pointerdown") => Err(carried.put_back(Reason::Interrupted)),
        never = steer => match never {},
    }
}

/// How many pixels of a long target's height show where the item would go.
const GLIMPSE: i32 = 48;

/// Scrolls as little as it can, and not at all for a long column that is partly in view.
fn bring_into_sight(element: &Element) {
    let (whole, visible) = (measure::bounds(element), panes::visible_part(element));
    let width = whole.width().min(measure::viewport().width());
    if visible.height() < whole.height().min(GLIMPSE) || visible.width() < width / 2 {
        scrolling::scroll_into_view(element, "nearest");
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Previous,
    Next,
}

async fn arrow<W>(cx: Cx<W>, item: &Element) -> Direction {
    loop {
        let press = cx.on("keydown").await;
        let direction = match (press.key().as_deref(), dom::is_right_to_left(item)) {
            (Some("ArrowDown"), _) | (Some("ArrowRight"), false) | (Some("ArrowLeft"), true) => {
                Direction::Next
            }
            (Some("ArrowUp" | "ArrowLeft" | "ArrowRight"), _) => Direction::Previous,
            _ => continue,
        };
        press.consume();
        return direction;
    }
}

async fn confirmed<W>(cx: Cx<W>) {
    loop {
        let press = first((cx.on("keydown").key(" "), cx.on("keydown").key("Enter"))).await;
        press.consume();
        if !press.is_repeat() {
            return;
        }
    }
}

/// The target beside `current` in the order of the document, or at one end if there is none yet.
fn neighbour(
    rules: &Rules,
    item: &Element,
    current: Option<Element>,
    direction: Direction,
) -> Option<Element> {
    let mut targets = tree::find_all(&rules.targets);
    targets.retain(|target| panes::can_be_seen(target) && !tree::is_inside(target, item));
    if let Direction::Previous = direction {
        targets.reverse();
    }
    let here = targets.iter().position(|target| Some(target) == current.as_ref());
    targets.into_iter().nth(here.map_or(0, |here| here + 1))
}
