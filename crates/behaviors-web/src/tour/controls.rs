//! What the buttons, the keys and the dimmed page do.

use web_sys::Element;

use super::action::Action;
use super::card::Card;
use super::mover;
use super::options::Backdrop;
use super::outcome::Reason;
use super::plan::Plan;
use crate::event::Event;
use crate::geometry::measure;
use crate::js::any;
use crate::page::Page;
use crate::{dom, drag, tree};

/// What Escape closes, when the focus is inside it.
const DIALOGS: &str = "dialog:modal, [aria-modal=true], [role=dialog], [role=alertdialog]";
/// The `keyCode` of a key that belongs to an input method. It is all that Safari says of the last one.
const COMPOSING: f64 = 229.0;

pub(super) async fn operate(step: &Plan<'_>, card: &Card) -> Action {
    loop {
        let event = step.session.cx.on("mousedown click keydown").await;
        let action = if !event.is("keydown") {
            on_press(step, card, &event)
        } else if !is_free(&event) || !(step.takes_focus || event.passes(&card.element)) {
            None
        } else if event.is_key("Escape") {
            is_for_leaving(step, card, &event).await.then_some(&Action::Quit(Reason::Escape))
        } else {
            on_arrow(step, card, &event)
        };
        match action {
            Some(Action::Quit(reason)) if !step.session.settings.allows_quitting(*reason) => {}
            Some(action) => return action.clone(),
            None => {}
        }
    }
}

fn on_press<'a>(step: &Plan<'_>, card: &'a Card, press: &Event) -> Option<&'a Action> {
    let overlay = step.session.overlay();
    if !step.takes_focus && press.is("mousedown") && press.passes(&card.element) {
        press.prevent_default();
    }
    // Over a fullscreen canvas or video, the press goes to that.
    let is_over = |button| overlay.stacking.is_shut_out(&overlay.root) && is_at(press, button);
    let mover = &overlay.mover.button;
    if press.is("click") && (press.passes(mover) || is_over(mover)) {
        press.consume();
        mover::toggle(&card.element);
        return None;
    }
    let action =
        match card.buttons.iter().find(|(button, _)| press.passes(button) || is_over(button)) {
            Some((_, action)) => {
                press.stop_propagation();
                Some(action)
            }
            None if overlay.is_backdrop_of(press) => {
                if press.is("mousedown") {
                    press.prevent_default();
                }
                match step.session.settings.backdrop {
                    Backdrop::Ignore => None,
                    Backdrop::Quit => Some(&Action::Quit(Reason::Backdrop)),
                    Backdrop::Next => card.next.as_ref(),
                }
            }
            None => None,
        };
    let action = action.filter(|_| press.is("click"))?;
    // A video would pause, and a label around the tour's layer would be activated.
    press.prevent_default();
    Some(action)
}

fn is_at(press: &Event, element: &Element) -> bool {
    press.point().is_some_and(|point| measure::bounds(element).holds(point))
}

/// Escape closes what the user is in before it ends the tour.
async fn is_for_leaving(step: &Plan<'_>, card: &Card, escape: &Event) -> bool {
    let stacking = &step.session.overlay().stacking;
    let in_page = tree::focused().filter(|focused| !tree::is_inside(focused, &card.element));
    let is_in_the_way = in_page.is_some() || !stacking.opened().is_empty();
    // Holding Escape to cancel a drag must not go on to end the tour.
    if escape.is_repeat() || (stacking.has_menu() && is_in_the_way) {
        return false;
    }
    match in_page {
        None => {
            escape.consume();
            true
        }
        Some(focused) if tree::closest(&focused, DIALOGS).is_some() => false,
        Some(_) => {
            // A dropdown or a combo box shows that it has used the key by preventing its default.
            step.session.cx.frame().await;
            is_free(escape)
        }
    }
}

/// An arrow is the tour's only if it leads somewhere, and only while the focus is the tour's, so
/// that a lit slider or menu keeps its own.
fn on_arrow<'a>(step: &Plan<'_>, card: &'a Card, press: &Event) -> Option<&'a Action> {
    let is_right = press.is_key("ArrowRight");
    let mover = &step.session.overlay().mover.button;
    let is_ours = (is_right || press.is_key("ArrowLeft"))
        && step.session.settings.has_arrow_keys
        && !["altKey", "ctrlKey", "metaKey", "shiftKey"].iter().any(|held| any(press).is(held))
        && tree::focused().is_none_or(|focused| card.is_own_control(&focused) || focused == *mover);
    let way =
        if is_right == dom::is_right_to_left(&card.element) { &card.back } else { &card.next };
    way.as_ref().filter(|_| is_ours).inspect(|_| press.consume())
}

/// Whether no drag, input method or other behavior has a claim on the key.
fn is_free(press: &Event) -> bool {
    let is_composing = any(press).is("isComposing") || any(press).number("keyCode") == COMPOSING;
    !(any(press).is("defaultPrevented") || is_composing || drag::is_under_way())
}
