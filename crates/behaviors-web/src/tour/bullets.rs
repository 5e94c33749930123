//! A row of dots, one for each step, that jump back and ahead.

use std::cell::Cell;

use super::action::Action;
use super::card::Card;
use super::plan::Plan;
use super::styles::Extra;
use super::{Labels, part};
use crate::dom;

/// Pointers, so that a page without bullets does not download their code.
pub(super) struct Bullets {
    pub(super) add: fn(&Plan<'_>, &mut Card),
    /// Is told of each step that begins, and says whether a jump passes over it.
    pub(super) passes: fn(&Plan<'_>) -> bool,
}

pub(super) static BULLETS: Bullets = Bullets { add, passes };

/// Steps by their numbers, during one run of the script.
#[derive(Default)]
pub(super) struct Jumps {
    /// The latest step that has no Back.
    pub(super) floor: Cell<usize>,
    /// The last step that a jump ahead has left, and the one that it is making for.
    pub(super) under_way: Cell<(usize, usize)>,
}

fn add(step: &Plan<'_>, card: &mut Card) {
    let session = step.session;
    session.overlay.styles.extend(Extra::Bullets, include_str!("styles/bullets.css"));
    let row = part::add(&card.element, "div", "bullets");
    let here = step.number();
    let length = session.length.get().max(here);
    for number in 1..=length {
        let bullet = part::add(&row, "button", "bullet");
        dom::set(&bullet, "type", "button");
        dom::set(&bullet, "aria-label", &name(&session.guide.labels, number, length));
        if number == here {
            dom::set(&bullet, "aria-current", "step");
        }
        let action = match &card.next {
            Some(Action::End(mark)) if number > here => {
                Some(Action::Ahead(mark.clone(), (here, number)))
            }
            _ if card.back.is_some() && (session.jumps.floor.get()..here).contains(&number) => {
                session.journal.borrow().showing_numbered(number).map(Action::Back)
            }
            _ => None,
        };
        match action {
            Some(action) => card.buttons.push((bullet, action)),
            None => dom::flag(&bullet, "disabled", true),
        }
    }
}

fn name(labels: &Labels, number: usize, length: usize) -> String {
    if labels.progress.is_empty() { number.to_string() } else { labels.progress_at(number, length) }
}

/// A jump stops at a step that has no Next, and at one that comes round again.
fn passes(step: &Plan<'_>) -> bool {
    let (jumps, number) = (&step.session.jumps, step.number());
    if !step.has_back {
        jumps.floor.set(number);
    }
    let (left, goal) = jumps.under_way.take();
    let is_passed = step.has_next() && left < number && number < goal;
    if is_passed {
        jumps.under_way.set((number, goal));
    }
    is_passed
}
