//! Shows a step to a test, and waits for its end.

use std::future::pending;

use behaviors::first;

use super::action::Action;
use super::boxed::Boxed;
use super::plan::{Goal, Plan};
use super::popover::Popover;
use super::stand_in::{Showing, StandIn};
use super::waiting::target_lost;

struct Shown<'a>(&'a StandIn);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        self.0.showing.take();
        self.0.action.take();
    }
}

pub(super) async fn present(
    stand_in: &StandIn,
    step: &Plan<'_>,
    companions: Boxed<'_, Action>,
) -> Action {
    let _shown = Shown(stand_in);
    stand_in.showing.replace(Some(describe(step)));
    stand_in.showings.update(|count| count + 1);
    step.session.announce(&step.id);

    let acted = async {
        step.session.cx.until(|()| stand_in.action.borrow().is_some()).await;
        stand_in.action.take().expect("it was just seen")
    };
    let is_stubbed = stand_in.stubs.borrow().contains_key(&step.id);
    let companions = if is_stubbed { Box::pin(pending()) } else { companions };
    first((acted, companions, target_lost(step))).await
}

fn describe(step: &Plan<'_>) -> Showing {
    let labels = &step.session.settings.labels;
    let (values, choices) = match &step.goal {
        Goal::Choice(choices) => choices.iter().cloned().unzip(),
        _ => Default::default(),
    };
    let (next, back) = (step.way_on().map(Action::End), step.way_back().map(Action::Back));
    let label = |action: &Option<Action>, label: &str| {
        (action.is_some() && !label.is_empty()).then(|| label.to_owned())
    };
    let progress = step.progress().map(|(number, length)| labels.progress_at(number, length));
    let popover = Popover {
        id: step.id.clone(),
        title: step.title.clone(),
        text: step.text.clone(),
        hint: String::new(),
        target: step.view.targets.selector.as_deref().map(String::from),
        progress: progress.unwrap_or_default(),
        choices,
        next: label(&next, step.next_label()),
        back: label(&back, &labels.back),
    };
    Showing { popover, next, back, values, has_goal: matches!(step.goal, Goal::Behavior) }
}
