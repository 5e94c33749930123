//! The pulsing dot that stands for a step until the user presses it.

use behaviors::BehaviorExt;

use super::boxed::Boxed;
use super::part;
use super::plan::Plan;
use super::styles::Extra;
use super::waiting::target_lost;
use crate::dom::{self, Owned};
use crate::page::Page;

/// Ends with `None` if the target goes first.
pub(super) fn pressed<'a>(step: &'a Plan<'_>) -> Boxed<'a, Option<()>> {
    Box::pin(async {
        let (cx, overlay) = (step.session.cx, &step.session.overlay);
        let beacon = Owned(part::new("button", "beacon"));
        dom::set(&beacon, "type", "button");
        dom::set(&beacon, "aria-haspopup", "dialog");
        dom::set(&beacon, "aria-label", step.name());
        overlay.styles.extend(Extra::Beacon, include_str!("styles/beacon.css"));
        overlay.show(&step.id, &step.view, &beacon, None);
        let pressed =
            cx.on("click").from(&beacon).meanwhile(overlay.follow::<()>(cx, &step.view, &beacon));
        pressed.unless(target_lost(step)).await.map(|click| click.consume())
    })
}
