//! The life of one step: replay it, or find its target, show it and wait for its end.

use std::future::pending;
use std::time::Duration;

use behaviors::first;

use super::action::Action;
use super::card::Card;
use super::journal::Diverged;
use super::plan::Plan;
use super::position::Mark;
use super::session::Detour;
use super::{Boxed, Notice, controls, focus};
use crate::{Error, dom, geometry, host};

/// The least that a target which has vanished is given to be rendered again.
const RERENDER: Duration = Duration::from_secs(1);

pub(super) async fn show_or_replay(step: &mut Plan<'_>) -> Mark {
    let session = step.session;
    if step.has_bad_selector {
        // The host has been told, and is about to cancel the tour.
        return pending().await;
    }
    let recorded = session.journal.borrow_mut().begin_step(&step.id);
    let is_jumped = session.guide.bullets.is_some_and(|bullets| (bullets.passes)(step));
    let action = match recorded {
        Ok(Some(mark)) if step.has_next() || !matches!(mark, Mark::Next) => return mark,
        Ok(Some(_)) | Err(Diverged) => return session.diverge(&step.id).await,
        Ok(None) if is_jumped => Action::End(Mark::Next),
        Ok(None) => show(step).await,
    };
    let mark = match action {
        Action::End(mark) => mark,
        Action::Ahead(mark, jump) => {
            session.jumps.under_way.set(jump);
            mark
        }
        Action::Back(index) => return session.take(Detour::BackTo(index)).await,
        Action::Quit(reason) => {
            return session.take(Detour::Quit { reason, step: step.id.clone() }).await;
        }
    };
    if matches!(mark, Mark::Missing) && !step.may_be_missing {
        session.report(Notice::TargetMissing { step: step.id.clone() });
    }
    session.end_step(&step.id, &mark);
    mark
}

async fn show(step: &mut Plan<'_>) -> Action {
    let session = step.session;
    if let Some(prepare) = step.before.take() {
        prepare.await;
    }
    let companions = std::mem::take(&mut step.companions);
    let step = &*step;
    if target_comes(step, step.patience).await.is_none() {
        // The user has had this step before, so an earlier one may bring its target back.
        let way_back = step.way_back().filter(|_| session.journal.borrow().earlier.is_some());
        return way_back.map_or(Action::End(Mark::Missing), Action::Back);
    }

    let Some(_shown) = session.overlay.claim() else {
        host::fail(Error::Overlap(step.id.clone()));
        return pending().await;
    };
    let is_revisit = session.journal.borrow().is_revisit();
    if let Some(pressed) = step.beacon.filter(|_| !is_revisit)
        && pressed(step).await.is_none()
    {
        return Action::End(Mark::Missing);
    }

    session.save();
    let card = Card::new(step);
    if let Some(target) = step.find_target().filter(|_| step.scrolls) {
        geometry::reveal(&target);
    }
    session.overlay.show(step, &card.element, Some(&card.hint));
    // One more Space from a user who was typing must not press a button.
    dom::focus(if session.was_typing.take() { &card.element } else { card.first_focus() });
    if let Some(observe) = &session.guide.on_step {
        observe(&step.id);
    }

    let mut branches: Vec<Boxed<'_, Action>> = companions;
    branches.insert(0, Box::pin(controls::operate(step, &card)));
    branches.push(Box::pin(target_lost(step)));
    branches.push(Box::pin(session.overlay.follow(step, &card.element)));
    branches.push(Box::pin(focus::trap(step, &card)));
    first(branches).await
}

async fn target_comes(step: &Plan<'_>, limit: Duration) -> Option<()> {
    let session = step.session;
    let comes = async {
        session.until(&|()| !step.is_target_missing() || step.may_be_framed()).await;
        // The host does not see what happens inside an `iframe`.
        while step.is_target_missing() {
            session.cx.frame().await;
        }
    };
    session.cx.timeout(limit, comes).await
}

pub(super) async fn target_lost(step: &Plan<'_>) -> Action {
    loop {
        step.session.until(&|()| step.is_target_missing()).await;
        if target_comes(step, step.patience.max(RERENDER)).await.is_none() {
            return Action::End(Mark::Missing);
        }
    }
}
