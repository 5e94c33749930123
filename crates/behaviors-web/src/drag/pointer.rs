//! Dragging with a mouse, a finger or a pen.

use behaviors::{BehaviorExt, first, forever};

use super::auto_scroll::scroll_near_edges;
use super::carried::{Carried, Landing};
use super::ghost::Ghost;
use super::outcome::{Cancelled, Reason};
use super::press::Press;
use super::rivals::{Rival, UnderWay};
use super::rules::Rules;
use crate::event::Cx;
use crate::page::Page;

pub(super) async fn picked_up<W>(cx: Cx<W>, rules: &Rules, rival: &Rival) -> Press<W> {
    // Browsers decide as a finger lands whether its moves can be prevented, so listen beforehand.
    let _early = cx.on("touchmove");
    loop {
        let press = Press::on_an_item(cx, rival).await;
        let in_earnest = async {
            if press.is_mouse() {
                press.strayed(rules.threshold).await;
                Some(())
            } else {
                cx.sleep(rules.hold).unless(press.strayed(TREMBLE)).await
            }
        };
        let in_earnest = in_earnest.meanwhile(prevent(cx, "dragstart selectstart"));
        if let Some(Some(())) = in_earnest.unless(press.ended()).await {
            return press;
        }
    }
}

pub(super) async fn drag<W>(
    cx: Cx<W>,
    press: Press<W>,
    ghost: Ghost,
    carried: Carried<'_>,
    under_way: UnderWay,
) -> Result<Landing, Cancelled> {
    let follow = forever(|| async {
        ghost.move_to(press.point());
        carried.hover_at(press.point());
        first((press.moved(), carried.disturbed(cx))).await;
    });
    let released = press
        .ended()
        .meanwhile(follow)
        .meanwhile(scroll_near_edges(cx, &press, &carried))
        .meanwhile(prevent(cx, "touchmove contextmenu dragstart selectstart"));

    first! {
        end = released => match end {
            Ok(()) => {
                carried.hover_at(press.point());
                press.swallow_click().await;
                carried.put_down(Some(press.point()))
            }
            Err(reason) => Err(carried.put_back(reason)),
        },
        reason = carried.given_up(cx) => {
            drop((ghost, under_way));
            let cancelled = carried.put_back(reason);
            if reason != Reason::Interrupted && press.ended().await.is_ok() {
                press.swallow_click().await;
            }
            Err(cancelled)
        }
    }
}

/// How many pixels a resting finger may wander.
const TREMBLE: f64 = 10.0;

/// Keeps the browser from making gestures of its own out of the press.
async fn prevent<W>(cx: Cx<W>, kinds: &str) {
    loop {
        let event = cx.on(kinds).await;
        if event.cancelable() {
            event.prevent_default();
        }
    }
}
