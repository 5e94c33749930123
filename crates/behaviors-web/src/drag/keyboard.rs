//! Dragging with Space and the arrow keys.

use behaviors::{first, forever};
use web_sys::Element;

use super::carried::Carried;
use super::outcome::{Cancelled, Dropped, Reason};
use super::rules::Rules;
use crate::event::Cx;
use crate::page::Page;
use crate::{dom, geometry};

pub(super) async fn picked_up<W>(cx: Cx<W>, rules: &Rules) -> Element {
    loop {
        let space = cx.on("keydown").key(" ").await;
        // A button inside an item keeps its own Space.
        if space.elements().next().is_some_and(|focused| dom::matches(&focused, rules.grip()))
            && let Some(item) = rules.item_gripped_by(&space)
        {
            space.consume();
            if !space.is_repeat() {
                return item;
            }
        }
    }
}

pub(super) async fn drag<W>(cx: Cx<W>, rules: &Rules, item: Element) -> Result<Dropped, Cancelled> {
    let carried = Carried::lift(rules, item.clone());
    let steer = forever(|| async {
        let direction = arrow(cx, &item).await;
        if let Some(target) = neighbour(rules, &item, carried.target(), direction) {
            geometry::reveal(&target);
            carried.hover(Some(target));
        }
    });
    first! {
        () = confirmed(cx) => carried.put_down(None),
        reason = carried.given_up(cx) => Err(carried.put_back(reason)),
        _ = cx.on("focusin pointerdown") => Err(carried.put_back(Reason::Interrupted)),
        never = steer => match never {},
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
    let mut targets = dom::find_all(&dom::root(), &rules.targets);
    targets.retain(|target| dom::is_visible(target) && !dom::is_inside(target, item));
    if let Direction::Previous = direction {
        targets.reverse();
    }
    let here = targets.iter().position(|target| Some(target) == current.as_ref());
    targets.into_iter().nth(here.map_or(0, |here| here + 1))
}
