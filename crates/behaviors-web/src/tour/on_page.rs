//! Shows a step on the page, and waits for its end.

use std::future::pending;

use behaviors::first;

use super::action::Action;
use super::boxed::Boxed;
use super::card::Card;
use super::plan::Plan;
use super::waiting::target_lost;
use super::{controls, focus, room};
use crate::dom;
use crate::geometry::scrolling;

pub(super) async fn present(step: &Plan<'_>, companions: Boxed<'_, Action>) -> Action {
    let (session, overlay) = (step.session, step.session.overlay());
    let card = Card::new(step);
    if let Some(target) = step.view.targets.find_main().filter(|_| step.scrolls) {
        scrolling::reveal(&target);
    }
    overlay.show(&step.id, &step.view, &card.element, Some(&card.hint));
    let was_typing = session.was_typing.take();
    let focused_target = step.focus_target.and_then(|give| give(&step.view, &card.element));
    if focused_target.is_none() && step.takes_focus {
        // One more Space from a user who was typing must not press a button.
        dom::focus(if was_typing { &card.element } else { card.first_focus() });
    }
    session.announce(&step.id);

    let make_room = async {
        if step.scrolls {
            room::make(session.cx, overlay, &step.view).await;
        }
        pending().await
    };
    first((
        controls::operate(step, &card),
        companions,
        target_lost(step),
        overlay.note_popovers(session.cx),
        overlay.follow(session.cx, &step.view, &card.element),
        focus::trap(step, &card),
        make_room,
    ))
    .await
}
