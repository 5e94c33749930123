//! Everything that a script has said about one step.

use std::future::pending;
use std::time::Duration;

use web_sys::{Element, Node};

use super::action::Action;
use super::boxed::Boxed;
use super::position::Mark;
use super::session::Session;
use super::stand_in;
use super::view::View;
use crate::dom::Changed;

pub(super) struct Plan<'a> {
    pub(super) session: &'a Session,
    pub(super) id: String,
    pub(super) title: String,
    pub(super) text: String,
    pub(super) content: Option<Node>,
    pub(super) view: View,
    pub(super) goal: Goal,
    pub(super) button: Option<String>,
    pub(super) has_back: bool,
    pub(super) has_bad_selector: bool,
    pub(super) patience: Duration,
    pub(super) may_be_missing: bool,
    pub(super) scrolls: bool,
    pub(super) takes_focus: bool,
    /// A pointer and not a flag, so that a page without beacons does not download their code.
    pub(super) beacon: Option<Beacon>,
    pub(super) focus_target: Option<FocusTarget>,
    pub(super) before: Option<Boxed<'a>>,
    /// What runs while the popover shows. It ends the step if it ends.
    pub(super) companions: Boxed<'a, Action>,
}

type Beacon = for<'a> fn(&'a Plan<'_>) -> Boxed<'a, Option<()>>;

/// Is given the popover, and gives `None` if the target cannot take the focus.
type FocusTarget = fn(&View, &Element) -> Option<Changed>;

/// What ends a step, apart from Back and leaving.
pub(super) enum Goal {
    Next,
    /// The text that is recorded and the label, for each button.
    Choice(Vec<(String, String)>),
    /// One of the companions.
    Behavior,
}

impl<'a> Plan<'a> {
    pub(super) fn new(session: &'a Session, id: &str) -> Self {
        Self {
            session,
            id: id.into(),
            title: String::new(),
            text: String::new(),
            content: None,
            view: View::default(),
            goal: Goal::Next,
            button: None,
            has_back: true,
            has_bad_selector: false,
            patience: Duration::from_secs(3),
            may_be_missing: false,
            scrolls: true,
            takes_focus: true,
            beacon: None,
            focus_target: None,
            before: None,
            companions: Box::pin(pending()),
        }
    }

    pub(super) fn take_companions(&mut self) -> Boxed<'a, Action> {
        std::mem::replace(&mut self.companions, Box::pin(pending()))
    }

    /// What screen readers call the step.
    pub(super) fn name(&self) -> &str {
        if self.title.is_empty() { &self.session.settings.labels.untitled } else { &self.title }
    }

    pub(super) fn number(&self) -> usize {
        self.session.journal.borrow().number_of(&self.id)
    }

    pub(super) fn has_next(&self) -> bool {
        matches!(self.goal, Goal::Next) || self.button.is_some()
    }

    /// The step's number and the tour's length, if that is known.
    pub(super) fn progress(&self) -> Option<(usize, usize)> {
        let (number, length) = (self.number(), self.session.length.get());
        (length > 0).then_some((number, length.max(number)))
    }

    pub(super) fn next_label(&self) -> &str {
        let labels = &self.session.settings.labels;
        let is_last = self.number() == self.session.length.get();
        self.button.as_ref().unwrap_or(if is_last { &labels.done } else { &labels.next })
    }

    pub(super) fn is_target_missing(&self) -> bool {
        match stand_in::current() {
            Some(stand_in) => {
                let (targets, hidden) = (&self.view.targets, stand_in.hidden.borrow());
                let is_selector_hidden =
                    targets.selector.as_deref().is_some_and(|it| hidden.contains(it));
                targets.main.is_some() && (hidden.contains(&self.id) || is_selector_hidden)
            }
            None => self.view.targets.is_main_missing(),
        }
    }

    /// What Next ends the step with. A user who has come Back to a goal need not reach it again.
    pub(super) fn way_on(&self) -> Option<Mark> {
        match (&self.goal, &self.session.journal.borrow().earlier) {
            _ if self.has_next() => Some(Mark::Next),
            (Goal::Behavior, Some(Mark::Again(value))) => value.clone().map(Mark::Done),
            _ => None,
        }
    }

    /// The entry of the journal that Back leads to.
    pub(super) fn way_back(&self) -> Option<usize> {
        let has_back = self.has_back && !self.session.settings.labels.back.is_empty();
        self.session.journal.borrow().step_before(&self.id).filter(|_| has_back)
    }
}
