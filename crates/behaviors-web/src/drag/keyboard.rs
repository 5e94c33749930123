//! Dragging with Space and the arrow keys.

use behaviors::{BehaviorExt, first, forever};
use web_sys::Element;

use super::aim::{self, Arrow};
use super::carried::{Carried, Landing};
use super::outcome::{Cancelled, Reason};
use super::rivals::Rival;
use super::rules::Rules;
use crate::dom;
use crate::event::Cx;
use crate::js::any;
use crate::page::Page;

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

pub(super) async fn drag<W>(cx: Cx<W>, carried: Carried<'_>) -> Result<Landing, Cancelled> {
    let steer = forever(|| async {
        match arrow(cx, &carried.item).unless(carried.disturbed(cx)).await {
            Some(arrow) => carried.steer(arrow),
            None => carried.revise(),
        }
    });
    first! {
        () = confirmed(cx) => carried.put_down(None),
        reason = carried.given_up(cx) => {
            let cancelled = carried.put_back(reason);
            if reason == Reason::Escape {
                aim::bring_into_sight(&cancelled.item);
            }
            Err(cancelled)
        }
        _ = cx.on("focusin pointerdown") => Err(carried.put_back(Reason::Interrupted)),
        never = steer => match never {},
    }
}

async fn arrow<W>(cx: Cx<W>, item: &Element) -> Arrow {
    loop {
        let press = cx.on("keydown").await;
        let arrow = match (press.key().as_deref(), dom::is_right_to_left(item)) {
            (Some("ArrowUp"), _) => Arrow::Up,
            (Some("ArrowDown"), _) => Arrow::Down,
            (Some("ArrowRight"), false) | (Some("ArrowLeft"), true) => Arrow::Forth,
            (Some("ArrowLeft" | "ArrowRight"), _) => Arrow::Back,
            _ => continue,
        };
        press.consume();
        return arrow;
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
