//! What the buttons, the keys and the dimmed page do.

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::card::Card;
use super::position::Mark;
use super::{Backdrop, Reason, Step};
use crate::{Event, Page, dom, drag};

#[derive(Clone)]
pub(super) enum Action {
    End(Mark),
    /// To this entry of the journal.
    Back(usize),
    Quit(Reason),
}

/// The ways on from a step.
pub(super) struct Offer {
    pub(super) next: Option<Action>,
    pub(super) back: Option<Action>,
    pub(super) choices: Vec<(String, String)>,
}

impl Offer {
    pub(super) fn new(step: &Step<'_>, next: Option<Mark>, choices: Vec<(String, String)>) -> Self {
        let has_back = step.has_back && !step.session.guide.labels.back.is_empty();
        let previous = step.session.journal.borrow().step_before(&step.id).filter(|_| has_back);
        Self { next: next.map(Action::End), back: previous.map(Action::Back), choices }
    }
}

pub(super) async fn operate(step: &Step<'_>, card: &Card, offer: &Offer) -> Action {
    loop {
        let event = step.session.cx.on("pointerdown mousedown click keydown").await;
        let action = match event.key() {
            Some(key) => on_key(step, card, offer, &event, &key),
            None => on_press(step, card, offer, &event),
        };
        match action {
            Some(Action::Quit(reason)) if !(step.session.guide.may_quit)(reason) => {}
            Some(action) => return action,
            None => {}
        }
    }
}

/// The page never hears of these presses, or it would close the menu that the step is about.
fn on_press(step: &Step<'_>, card: &Card, offer: &Offer, press: &Event) -> Option<Action> {
    let action = match card.buttons.iter().find(|(button, _)| press.passes(button)) {
        Some((_, action)) => Some(action.clone()),
        None if step.session.overlay.is_backdrop_of(press) => {
            if press.type_() == "mousedown" {
                press.prevent_default();
            }
            match step.session.guide.backdrop {
                Backdrop::Ignore => None,
                Backdrop::Quit => Some(Action::Quit(Reason::Backdrop)),
                Backdrop::Next => offer.next.clone(),
            }
        }
        None => return None,
    };
    press.stop_propagation();
    action.filter(|_| press.type_() == "click")
}

fn on_key(step: &Step<'_>, card: &Card, offer: &Offer, event: &Event, key: &str) -> Option<Action> {
    let action = match (key, dom::is_right_to_left(&card.element)) {
        // Holding Escape to cancel a drag must not go on to end the tour.
        ("Escape", _) if !keyboard(event).repeat() => &Some(Action::Quit(Reason::Escape)),
        _ if !owns_arrows(step, card, keyboard(event)) => return None,
        ("ArrowRight", false) | ("ArrowLeft", true) => &offer.next,
        ("ArrowLeft" | "ArrowRight", _) => &offer.back,
        _ => return None,
    };
    if !is_free(event) {
        return None;
    }
    event.consume();
    action.clone()
}

/// Arrows are the tour's only while the focus is, so that a lit slider or menu keeps its own.
fn owns_arrows(step: &Step<'_>, card: &Card, press: &KeyboardEvent) -> bool {
    step.session.guide.has_arrow_keys
        && !(press.alt_key() || press.ctrl_key() || press.meta_key() || press.shift_key())
        && dom::focused().is_none_or(|focused| card.is_own_control(&focused))
}

/// Whether no drag, input method or other behavior has a claim on the key.
fn is_free(key: &Event) -> bool {
    !(key.default_prevented() || keyboard(key).is_composing() || drag::is_under_way())
}

pub(super) fn keyboard(key: &Event) -> &KeyboardEvent {
    key.unchecked_ref()
}
