//! What the buttons, the keys and the dimmed page do.

use super::action::Action;
use super::card::Card;
use super::options::Backdrop;
use super::outcome::Reason;
use super::plan::Plan;
use crate::event::Event;
use crate::js::any;
use crate::page::Page;
use crate::{dom, drag};

pub(super) async fn operate(step: &Plan<'_>, card: &Card) -> Action {
    let may_quit = |reason| step.session.settings.may_quit.as_ref().is_none_or(|ask| ask(reason));
    loop {
        let event = step.session.cx.on("pointerdown mousedown click keydown").await;
        let handle = if event.is("keydown") { on_key } else { on_press };
        match handle(step, card, &event) {
            Some(Action::Quit(reason)) if !may_quit(*reason) => {}
            Some(action) => return action.clone(),
            None => {}
        }
    }
}

/// The page never hears of these presses, or it would close the menu that the step is about.
fn on_press<'a>(step: &Plan<'_>, card: &'a Card, press: &Event) -> Option<&'a Action> {
    let action = match card.buttons.iter().find(|(button, _)| press.passes(button)) {
        Some((_, action)) => Some(action),
        None if step.session.overlay.is_backdrop_of(press) => {
            if press.is("mousedown") {
                press.prevent_default();
            }
            match step.session.settings.backdrop {
                Backdrop::Ignore => None,
                Backdrop::Quit => Some(&Action::Quit(Reason::Backdrop)),
                Backdrop::Next => card.next.as_ref(),
            }
        }
        None => return None,
    };
    press.stop_propagation();
    action.filter(|_| press.is("click"))
}

fn on_key<'a>(step: &Plan<'_>, card: &'a Card, press: &Event) -> Option<&'a Action> {
    let is_right = press.is_key("ArrowRight");
    let action = if press.is_key("Escape") && owns_escape(press) {
        Some(&Action::Quit(Reason::Escape))
    } else if (is_right || press.is_key("ArrowLeft")) && owns_arrows(step, card, press) {
        if is_right == dom::is_right_to_left(&card.element) { &card.back } else { &card.next }
            .as_ref()
    } else {
        return None;
    };
    if !is_free(press) {
        return None;
    }
    press.consume();
    action
}

/// Holding Escape to cancel a drag must not go on to end the tour, nor must closing a modal dialog.
fn owns_escape(press: &Event) -> bool {
    let is_in_dialog = |at| dom::matches(&at, "dialog:modal :not(.behaviors-tour *)");
    !press.is_repeat() && !dom::focused().is_some_and(is_in_dialog)
}

/// Arrows are the tour's only while the focus is, so that a lit slider or menu keeps its own.
fn owns_arrows(step: &Plan<'_>, card: &Card, press: &Event) -> bool {
    step.session.settings.has_arrow_keys
        && !["altKey", "ctrlKey", "metaKey", "shiftKey"].iter().any(|held| any(press).is(held))
        && dom::focused().is_none_or(|focused| card.is_own_control(&focused))
}

/// Whether no drag, input method or other behavior has a claim on the key.
fn is_free(press: &Event) -> bool {
    !(any(press).is("defaultPrevented") || any(press).is("isComposing") || drag::is_under_way())
}
