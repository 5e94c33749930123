//! Waits for a step's target to come, or to go.

use std::time::Duration;

use super::action::Action;
use super::plan::Plan;
use super::position::Mark;

/// The least that a target which has vanished is given to be rendered again.
const RERENDER: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(100);

pub(super) async fn target_comes(step: &Plan<'_>, limit: Duration) -> Option<()> {
    let session = step.session;
    let targets = &step.view.targets;
    let has_come = |(): &()| !step.is_target_missing();
    // A function may look where the host sees no changes, such as into an `iframe`.
    let pause = if targets.selector.is_some() && targets.area.is_none() { limit } else { POLL };
    let mut left = limit;
    while session.cx.timeout(pause.min(left), session.until(&has_come)).await.is_none() {
        left = left.saturating_sub(pause);
        if left.is_zero() {
            session.keeper.note_time_out();
            return None;
        }
    }
    Some(())
}

pub(super) async fn target_lost(step: &Plan<'_>) -> Action {
    loop {
        step.session.until(&|()| step.is_target_missing()).await;
        if target_comes(step, step.patience.max(RERENDER)).await.is_none() {
            return Action::End(Mark::Missing);
        }
    }
}
