//! Builds the popover of a step.

use std::cell::Cell;

use web_sys::Element;

use super::controls::{Action, Offer};
use super::position::Mark;
use super::{Align, Reason, Side, Step};
use crate::dom::{self, Owned};
use crate::template;

pub(super) struct Card {
    pub(super) element: Owned,
    pub(super) hint: Element,
    pub(super) buttons: Vec<(Element, Action)>,
}

thread_local! {
    /// Keeps ids apart when two tours are on one page.
    static CARDS_MADE: Cell<usize> = const { Cell::new(0) };
}

impl Card {
    /// Each step has a new dialog, so that screen readers read it out as it takes the focus.
    pub(super) fn new(step: &Step<'_>, offer: &Offer) -> Self {
        let labels = &step.session.guide.labels;
        let card = part("div", "card");
        dom::set(&card, "role", "dialog");
        dom::set(&card, "tabindex", "-1");
        if step.is_dimmed && (step.is_inert || (step.target.is_none() && step.others.is_empty())) {
            dom::set(&card, "aria-modal", "true");
        }
        dom::set(&card, "aria-label", name_of(step));
        set_placement(&card, step.side, step.align);

        let number = step.session.journal.borrow().number_of(&step.id);
        let length = step.session.length.get();
        if length > 0 && !labels.progress.is_empty() {
            add_progress(&card, &labels.progress, number, length.max(number));
        }
        add_text(&card, "h2", "title", &step.title);
        add_body(&card, step);
        let hint = add(&card, "p", "hint");
        dom::set(&hint, "role", "status");

        let mut buttons = Vec::new();
        let mut add_button = |parent: &Element, name, label: &str, action: Option<Action>| {
            if let Some(action) = action
                && let Some(button) = add_text(parent, "button", name, label)
            {
                dom::set(&button, "type", "button");
                buttons.push((button, action));
            }
        };
        let choices = add(&card, "div", "choices");
        for (text, label) in &offer.choices {
            add_button(&choices, "choice", label, Some(Action::End(Mark::Done(text.clone()))));
        }
        let footer = add(&card, "div", "footer");
        let next = if number == length { &labels.done } else { &labels.next };
        add_button(&footer, "skip", &labels.skip, Some(Action::Quit(Reason::Skip)));
        add_button(&footer, "back", &labels.back, offer.back.clone());
        add_button(&footer, "next", step.button.as_ref().unwrap_or(next), offer.next.clone());
        Self { element: Owned(card), hint, buttons }
    }

    /// The first way forward, so that Enter never leaves the tour by surprise.
    pub(super) fn first_focus(&self) -> &Element {
        let forward = self.buttons.iter().find(|(_, action)| matches!(action, Action::End(_)));
        forward.map_or(&self.element, |(button, _)| button)
    }

    pub(super) fn is_own_control(&self, element: &Element) -> bool {
        *element == *self.element || self.buttons.iter().any(|(button, _)| button == element)
    }
}

pub(super) fn beacon(step: &Step<'_>) -> Owned {
    let beacon = part("button", "beacon");
    dom::set(&beacon, "type", "button");
    dom::set(&beacon, "aria-haspopup", "dialog");
    dom::set(&beacon, "aria-label", name_of(step));
    Owned(beacon)
}

fn name_of<'a>(step: &'a Step<'_>) -> &'a str {
    if step.title.is_empty() { &step.session.guide.labels.untitled } else { &step.title }
}

fn add_progress(card: &Element, label: &str, number: usize, length: usize) {
    let (number, length) = (number.to_string(), length.to_string());
    let text = template::fill(label, [("{step}", &number), ("{steps}", &length)]);
    add_text(card, "div", "progress", &text);
    dom::set_style(card, "--_progress", &format!("{number} / {length}"));
}

fn add_body(card: &Element, step: &Step<'_>) {
    let body = add(card, "div", "body");
    add_text(&body, "p", "text", &step.text);
    if let Some(content) = &step.content {
        dom::append(&body, content);
    }
    let id = format!("behaviors-tour-body-{}", CARDS_MADE.replace(CARDS_MADE.get() + 1));
    dom::set(&body, "id", &id);
    dom::set(card, "aria-describedby", &id);
}

/// The style sheet turns these into CSS anchor positioning, so the browser flips and shifts.
fn set_placement(card: &Element, side: Side, align: Align) {
    let side = match side {
        Side::Top => "top",
        Side::Bottom => "bottom",
        Side::Start => "start",
        Side::End => "end",
    };
    let align = match align {
        Align::Start => "start",
        Align::Center => "center",
        Align::End => "end",
    };
    dom::set(card, "data-side", side);
    dom::set(card, "data-align", align);
}

pub(super) fn part(tag: &str, name: &str) -> Element {
    let element = dom::create(tag);
    dom::set(&element, "class", &format!("behaviors-tour-{name}"));
    element
}

pub(super) fn add(parent: &Element, tag: &str, name: &str) -> Element {
    let element = part(tag, name);
    dom::append(parent, &element);
    element
}

/// Adds nothing for an empty text.
fn add_text(parent: &Element, tag: &str, name: &str, text: &str) -> Option<Element> {
    let element = (!text.is_empty()).then(|| add(parent, tag, name))?;
    element.set_text_content(Some(text));
    Some(element)
}
