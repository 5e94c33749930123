//! The life of one step: replay it, or find its target, show it and wait for its end.

use std::future::{pending, poll_fn};
use std::task::Poll;
use std::time::Duration;

use behaviors::{BehaviorExt, first};
use web_sys::Element;

use super::card::Card;
use super::controls::{self, Action, Offer};
use super::journal::{Begun, Diverged};
use super::position::Mark;
use super::session::Detour;
use super::{Boxed, Step, focus};
use crate::{Page, dom, geometry};

/// What ends a step, apart from Back and leaving.
pub(super) enum Goal<'a> {
    Next,
    /// The text that is recorded and the label, for each button.
    Choice(Vec<(String, String)>),
    Behavior(Boxed<'a, String>),
}

/// The least that a target which has vanished is given to be rendered again.
const RERENDER: Duration = Duration::from_secs(1);

pub(super) async fn show_or_replay(mut step: Step<'_>, goal: Goal<'_>) -> Mark {
    let session = step.session;
    if step.has_bad_selector {
        // The host has been told, and is about to cancel the tour.
        return pending().await;
    }
    let begun = session.journal.borrow_mut().begin_step(&step.id);
    let earlier = match begun {
        Ok(Begun::Live { earlier }) => earlier.filter(|mark| *mark != Mark::Open),
        Ok(Begun::Recorded(Mark::Next)) if !offers_next(&step, &goal) => {
            return session.diverge(&step.id).await;
        }
        Ok(Begun::Recorded(mark)) => return mark,
        Err(Diverged) => return session.diverge(&step.id).await,
    };
    session.save();

    if let Some(prepare) = step.before.take() {
        prepare.await;
    }
    let side = step.while_shown.take();
    let action = match target_comes(&step, step.patience).await {
        Some(()) => show(&step, goal, earlier, side).await,
        None => Action::End(Mark::Missing),
    };
    match action {
        Action::End(mark) => {
            record(&step, mark.clone());
            mark
        }
        Action::Back(index) => session.take(Detour::BackTo(index)).await,
        Action::Quit(reason) => session.take(Detour::Quit { reason, step: step.id.clone() }).await,
    }
}

fn offers_next(step: &Step<'_>, goal: &Goal<'_>) -> bool {
    matches!(goal, Goal::Next) || step.button.is_some()
}

fn record(step: &Step<'_>, mark: Mark) {
    step.session.journal.borrow_mut().end_step(&step.id, mark);
    step.session.save();
}

async fn show(
    step: &Step<'_>,
    goal: Goal<'_>,
    earlier: Option<Mark>,
    side: Option<Boxed<'_>>,
) -> Action {
    let (session, cx) = (step.session, step.session.cx);
    let _hide = cx.defer(|()| session.overlay.hide());
    let is_revisit = earlier.is_some();
    if let Some(beacon) = step.beacon.filter(|_| !is_revisit)
        && beacon(step).await.is_none()
    {
        return Action::End(Mark::Missing);
    }

    let next = offers_next(step, &goal).then_some(Mark::Next);
    let (offer, behavior) = match goal {
        Goal::Next => (Offer::new(step, next, Vec::new()), None),
        Goal::Choice(choices) => (Offer::new(step, next, choices), None),
        Goal::Behavior(behavior) => {
            (Offer::new(step, next.or(earlier), Vec::new()), Some(behavior))
        }
    };
    let card = Card::new(step, &offer);
    if let Some(target) = target_of(step).filter(|_| step.scrolls) {
        geometry::reveal(&target);
    }
    session.overlay.show(step, &card.element, Some(&card.hint));
    dom::focus(card.first_focus());
    (session.guide.on_step)(&step.id);

    let reached = async {
        let mark = Mark::Done(reach(behavior, is_revisit).await);
        // The event may be a click on a link, so record at once. Then let the page have the event
        // before the script looks for its effects.
        record(step, mark.clone());
        cx.frame().await;
        Action::End(mark)
    };
    let side = async {
        if let Some(side) = side {
            side.await;
        }
        pending().await
    };
    first! {
        action = controls::operate(step, &card, &offer) => action,
        action = reached => action,
        () = target_lost(step) => Action::End(Mark::Missing),
        action = side => action,
        never = session.overlay.follow(step, &card.element) => match never {},
        never = focus::trap(step, &card) => match never {},
    }
}

/// On a revisit, a goal that is met from the start is ignored: it would undo the user's Back.
async fn reach(behavior: Option<Boxed<'_, String>>, is_revisit: bool) -> String {
    let Some(mut behavior) = behavior else { return pending().await };
    match poll_fn(|context| Poll::Ready(behavior.as_mut().poll(context))).await {
        Poll::Ready(_) if is_revisit => pending().await,
        Poll::Ready(text) => text,
        Poll::Pending => behavior.await,
    }
}

/// Ends with `None` if the target goes first.
pub(super) fn beacon_pressed<'a>(step: &'a Step<'_>) -> Boxed<'a, Option<()>> {
    Box::pin(async {
        let (cx, overlay) = (step.session.cx, &step.session.overlay);
        let beacon = super::card::beacon(step);
        overlay.show(step, &beacon, None);
        let pressed = cx.on("click").from(&beacon).meanwhile(overlay.follow(step, &beacon));
        pressed.unless(target_lost(step)).await.map(|click| click.consume())
    })
}

pub(super) fn target_of(step: &Step<'_>) -> Option<Element> {
    step.target.as_ref()?()
}

/// The target, and then whatever else the step lights up.
pub(super) fn lit_elements(step: &Step<'_>) -> Vec<Element> {
    let mut lit = Vec::from_iter(target_of(step));
    for selector in &step.others {
        lit.extend(dom::find_all(&dom::root(), selector).into_iter().filter(dom::is_visible));
    }
    lit
}

fn is_target_missing(step: &Step<'_>) -> bool {
    step.target.is_some() && target_of(step).is_none()
}

async fn target_comes(step: &Step<'_>, limit: Duration) -> Option<()> {
    let cx = step.session.cx;
    cx.timeout(limit, cx.until(|()| !is_target_missing(step))).await
}

async fn target_lost(step: &Step<'_>) {
    loop {
        step.session.cx.until(|()| is_target_missing(step)).await;
        if target_comes(step, step.patience.max(RERENDER)).await.is_none() {
            return;
        }
    }
}
