//! What the buttons, the keys and the dimmed page do.

use behaviors::first;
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
    let cx = step.session.cx;
    loop {
        let action = first! {
            press = cx.on("pointerdown mousedown click") => on_press(step, card, offer, &press),
            key = cx.on("keydown") => on_arrow(step, card, offer, &key),
        };
        match action {
            Some(Action::Quit(reason)) if !(step.session.guide.may_quit)(reason) => {}
            Some(action) => return action,
            None => {}
        }
    }
}

pub(super) async fn escape(step: &Step<'_>) -> Action {
    loop {
        let key = step.session.cx.on("keydown").key("Escape").await;
        // Holding Escape to cancel a drag must not go on to end the tour.
        if is_free(&key) && !keyboard(&key).repeat() {
            key.consume();
            if (step.session.guide.may_quit)(Reason::Escape) {
                return Action::Quit(Reason::Escape);
            }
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

/// Arrows are the tour's only while the focus is, so that a lit slider or menu keeps its own.
fn on_arrow(step: &Step<'_>, card: &Card, offer: &Offer, key: &Event) -> Option<Action> {
    let is_ours = dom::focused().is_none_or(|focused| card.is_own_control(&focused));
    let press = keyboard(key);
    let is_plain = !(press.alt_key() || press.ctrl_key() || press.meta_key() || press.shift_key());
    if !(step.session.guide.has_arrow_keys && is_ours && is_plain && is_free(key)) {
        return None;
    }
    let action = match (&*key.key()?, dom::is_right_to_left(&card.element)) {
        ("ArrowRight", false) | ("ArrowLeft", true) => &offer.next,
        ("ArrowLeft" | "ArrowRight", _) => &offer.back,
        _ => return None,
    };
    key.consume();
    action.clone()
}

/// Whether no drag, input method or other behavior has a claim on the key.
fn is_free(key: &Event) -> bool {
    !(key.default_prevented() || keyboard(key).is_composing() || drag::is_under_way())
}

pub(super) fn keyboard(key: &Event) -> &KeyboardEvent {
    key.unchecked_ref()
}
