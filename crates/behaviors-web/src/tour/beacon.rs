//! The pulsing dot that stands for a step until the user presses it.

use behaviors::{BehaviorExt, forever};
use web_sys::Element;

use super::boxed::Boxed;
use super::plan::Plan;
use super::styles::Extra;
use super::waiting::target_lost;
use super::{card, part};
use crate::dom::{self, Owned};
use crate::geometry::{panes, scrolling};
use crate::page::Page;
use crate::{top_layer, tree};

/// Ends with `None` if the target goes first.
pub(super) fn pressed<'a>(step: &'a Plan<'_>) -> Boxed<'a, Option<()>> {
    Box::pin(async {
        let (cx, overlay) = (step.session.cx, step.session.overlay());
        let beacon = Owned(part::new("button", "beacon"));
        dom::set(&beacon, "type", "button");
        dom::set(&beacon, "aria-haspopup", "dialog");
        dom::set(&beacon, "aria-label", step.name());
        overlay.styles.extend(Extra::Beacon, include_str!("styles/beacon.css"));
        overlay.show(&step.id, &step.view, &beacon, None);

        let must_hide =
            || card::is_any_open() || step.view.targets.find_main().is_some_and(is_out_of_sight);
        let keep_out_of_the_way = forever(|| async {
            let is_hidden = must_hide();
            dom::flag(&beacon, "hidden", is_hidden);
            cx.until(|()| must_hide() != is_hidden).await;
        });
        let pressed = cx
            .on("click")
            .from(&beacon)
            .meanwhile(overlay.note_popovers::<()>(cx))
            .meanwhile(overlay.follow::<()>(cx, &step.view, &beacon))
            .meanwhile(keep_out_of_the_way);
        pressed.unless(target_lost(step)).await.map(|click| click.consume())
    })
}

fn is_out_of_sight(target: Element) -> bool {
    let visible = panes::visible_part(&target);
    let is_shut_out = |modal| !tree::is_inside(&target, &modal);
    visible.is_empty()
        || scrolling::cover_of(&target, visible.top + 1).is_some()
        || (dom::frame_around(&target).is_none() && top_layer::modal().is_some_and(is_shut_out))
}
