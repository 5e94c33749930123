//! Builds the popover of a step.

use std::cell::Cell;

use web_sys::Element;

use super::action::Action;
use super::bullets::Row;
use super::outcome::Reason;
use super::part;
use super::plan::{Goal, Plan};
use super::position::Mark;
use crate::dom::{self, Owned};

pub(super) struct Card {
    pub(super) element: Owned,
    pub(super) hint: Element,
    _counted: Counted,
    pub(super) buttons: Vec<(Element, Action)>,
    pub(super) next: Option<Action>,
    pub(super) back: Option<Action>,
}

thread_local! {
    /// Keeps ids apart when two tours are on one page.
    static CARDS_MADE: Cell<usize> = const { Cell::new(0) };
    static CARDS_OPEN: Cell<usize> = const { Cell::new(0) };
}

/// Whether any tour on the page is showing a step.
pub(super) fn is_any_open() -> bool {
    CARDS_OPEN.get() > 0
}

struct Counted;

impl Counted {
    fn new() -> Self {
        CARDS_OPEN.set(CARDS_OPEN.get() + 1);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        CARDS_OPEN.set(CARDS_OPEN.get() - 1);
    }
}

impl Card {
    /// Each step has a new dialog, so that screen readers read it out as it takes the focus.
    pub(super) fn new(step: &Plan<'_>) -> Self {
        let (session, labels) = (step.session, &step.session.settings.labels);
        let element = dialog(step);
        if let Some((number, length)) = step.progress() {
            part::add_text(&element, "div", "progress", &labels.progress_at(number, length));
            dom::set_style(&element, "--_progress", &format!("{number} / {length}"));
        }
        part::add_text(&element, "h2", "title", &step.title);
        add_body(&element, step);
        let hint = part::add(&element, "p", "hint");
        dom::set(&hint, "role", "status");

        let (next, back) = (step.way_on().map(Action::End), step.way_back().map(Action::Back));
        let mut card = Self {
            element: Owned(element),
            hint,
            _counted: Counted::new(),
            buttons: Vec::new(),
            next,
            back,
        };
        if let Goal::Choice(choices) = &step.goal {
            let list = part::add(&card.element, "div", "choices");
            for (text, label) in choices {
                card.add_button(
                    &list,
                    "choice",
                    label,
                    Some(Action::End(Mark::Done(text.clone()))),
                );
            }
        }
        if let Some(add_bullets) = session.settings.bullets {
            let number = step.number();
            let row = Row {
                styles: &session.overlay().styles,
                labels,
                journal: &session.journal.borrow(),
                here: number,
                length: session.length.get().max(number),
                floor: if card.back.is_some() { session.jumps.floor.get() } else { number },
                next: card.next.as_ref(),
            };
            card.buttons.extend(add_bullets(&card.element, &row));
        }
        let footer = part::add(&card.element, "div", "footer");
        card.add_button(&footer, "skip", &labels.skip, Some(Action::Quit(Reason::Skip)));
        card.add_button(&footer, "back", &labels.back, card.back.clone());
        card.add_button(&footer, "next", step.next_label(), card.next.clone());
        card
    }

    /// The first way forward, so that Enter never leaves the tour by surprise.
    pub(super) fn first_focus(&self) -> &Element {
        let forward = self.buttons.iter().find(|(_, action)| matches!(action, Action::End(_)));
        forward.map_or(&self.element, |(button, _)| button)
    }

    pub(super) fn is_own_control(&self, element: &Element) -> bool {
        *element == *self.element || self.buttons.iter().any(|(button, _)| button == element)
    }

    fn add_button(&mut self, parent: &Element, name: &str, label: &str, action: Option<Action>) {
        if let Some(action) = action
            && let Some(button) = part::add_text(parent, "button", name, label)
        {
            dom::set(&button, "type", "button");
            self.buttons.push((button, action));
        }
    }
}

fn dialog(step: &Plan<'_>) -> Element {
    let dialog = part::new("div", "card");
    dom::set(&dialog, "role", "dialog");
    dom::set(&dialog, "tabindex", "-1");
    if step.view.is_dimmed && (step.view.is_inert || step.view.targets.is_empty()) {
        dom::set(&dialog, "aria-modal", "true");
    }
    dom::set(&dialog, "aria-label", step.name());
    // For a theme's anchor positioning. The names are in the order of the variants.
    dom::set(&dialog, "data-side", ["top", "bottom", "start", "end"][step.view.side as usize]);
    dom::set(&dialog, "data-align", ["start", "center", "end"][step.view.align as usize]);
    dialog
}

fn add_body(dialog: &Element, step: &Plan<'_>) {
    let body = part::add(dialog, "div", "body");
    part::add_text(&body, "p", "text", &step.text);
    if let Some(content) = &step.content {
        dom::append(&body, content);
    }
    let id = format!("behaviors-tour-body-{}", CARDS_MADE.replace(CARDS_MADE.get() + 1));
    dom::set(&body, "id", &id);
    dom::set(dialog, "aria-describedby", &id);
}
