//! A row of dots, one for each step, that jump back and ahead.

use std::cell::Cell;

use web_sys::Element;

use super::action::Action;
use super::journal::Journal;
use super::labels::Labels;
use super::part;
use super::styles::{Extra, Styles};
use crate::dom;

/// A pointer to [`add`], so that a page without bullets does not download it.
pub(super) type AddBullets = fn(&Element, &Row<'_>) -> Vec<(Element, Action)>;

pub(super) struct Row<'a> {
    pub(super) styles: &'a Styles,
    pub(super) labels: &'a Labels,
    pub(super) journal: &'a Journal,
    /// The number of the step that is showing.
    pub(super) here: usize,
    pub(super) length: usize,
    /// The lowest number that a bullet may lead back to.
    pub(super) floor: usize,
    pub(super) next: Option<&'a Action>,
}

/// Steps by their numbers, during one run of the script.
#[derive(Default)]
pub(super) struct Jumps {
    /// The latest step that has no Back.
    pub(super) floor: Cell<usize>,
    /// The last step that a jump ahead has left, and the one that it is making for.
    pub(super) under_way: Cell<(usize, usize)>,
}

impl Jumps {
    /// Is told of each step that begins, and says whether a jump passes over it. A jump stops at a
    /// step that has no Next, and at one that comes round again.
    pub(super) fn passes(&self, number: usize, has_back: bool, has_next: bool) -> bool {
        if !has_back {
            self.floor.set(number);
        }
        let (left, goal) = self.under_way.take();
        let is_passed = has_next && left < number && number < goal;
        if is_passed {
            self.under_way.set((number, goal));
        }
        is_passed
    }
}

/// Gives the bullets that can be pressed.
pub(super) fn add(card: &Element, row: &Row<'_>) -> Vec<(Element, Action)> {
    let &Row { here, length, floor, .. } = row;
    row.styles.extend(Extra::Bullets, include_str!("styles/bullets.css"));
    let list = part::add(card, "div", "bullets");
    let showings = row.journal.latest_showings();
    let mut buttons = Vec::new();
    for number in 1..=length {
        let bullet = part::add(&list, "button", "bullet");
        dom::set(&bullet, "type", "button");
        dom::set(&bullet, "aria-label", &name(row.labels, number, length));
        if number == here {
            dom::set(&bullet, "aria-current", "step");
        }
        let action = match row.next {
            Some(Action::End(mark)) if number > here => {
                Some(Action::Ahead(mark.clone(), (here, number)))
            }
            _ if (floor..here).contains(&number) => showings[number - 1].map(Action::Back),
            _ => None,
        };
        match action {
            Some(action) => buttons.push((bullet, action)),
            None => dom::flag(&bullet, "disabled", true),
        }
    }
    buttons
}

fn name(labels: &Labels, number: usize, length: usize) -> String {
    if labels.progress.is_empty() { number.to_string() } else { labels.progress_at(number, length) }
}
