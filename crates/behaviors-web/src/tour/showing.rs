//! The life of one step: replay it, or find its target, show it and wait for its end.

use std::future::pending;

use super::action::Action;
use super::journal::Diverged;
use super::on_page;
use super::outcome::Notice;
use super::plan::Plan;
use super::position::Mark;
use super::session::Detour;
use super::waiting::target_comes;
use crate::error::Error;
use crate::failure;
use crate::pageless::is_rehearsing;

pub(super) async fn show_or_replay(step: &mut Plan<'_>) -> Mark {
    let session = step.session;
    if step.has_bad_selector {
        // The host has been told, and is about to cancel the tour.
        return pending().await;
    }
    let recorded = session.journal.borrow_mut().begin_step(&step.id);
    let is_jumped = session.jumps.passes(step.number(), step.has_back, step.has_next());
    session.is_end_untold.set(!is_jumped);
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
    if let Some(prepare) = step.before.take().filter(|_| !is_rehearsing()) {
        prepare.await;
    }
    let companions = step.take_companions();
    let step = &*step;
    if target_comes(step, step.patience).await.is_none() {
        // The user has had this step or has turned back from it, so an earlier one may bring its target back.
        let was_here = session.has_returned.get() || session.journal.borrow().earlier.is_some();
        let way_back = step.way_back().filter(|_| was_here);
        return way_back.map_or(Action::End(Mark::Missing), Action::Back);
    }

    let Some(_shown) = session.claim() else {
        failure::fail(Error::Overlap(step.id.clone()));
        return pending().await;
    };
    session.has_returned.set(false);
    session.keeper.is_leaving.set(false);
    let is_revisit = session.journal.borrow().is_revisit();
    if let Some(pressed) = step.beacon.filter(|_| !is_revisit && !is_rehearsing())
        && pressed(step).await.is_none()
    {
        return Action::End(Mark::Missing);
    }

    session.save();
    #[cfg(not(target_family = "wasm"))]
    if let Some(stand_in) = super::stand_in::current() {
        return super::off_page::present(&stand_in, step, companions).await;
    }
    on_page::present(step, companions).await
}
