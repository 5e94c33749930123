//! Waits for a step's target to come, or to go.

use std::time::Duration;

use super::action::Action;
use super::plan::Plan;
use super::position::Mark;

/// The least that a target which has vanished is given to be rendered again.
const RERENDER: Duration = Duration::from_secs(1);

pub(super) async fn target_comes(step: &Plan<'_>, limit: Duration) -> Option<()> {
    let session = step.session;
    let comes = async {
        session
            .until(&|()| !step.view.targets.is_main_missing() || step.view.targets.may_be_framed())
            .await;
        // The host does not see what happens inside an `iframe`.
        while step.view.targets.is_main_missing() {
            session.cx.frame().await;
        }
    };
    session.cx.timeout(limit, comes).await
}

pub(super) async fn target_lost(step: &Plan<'_>) -> Action {
    loop {
        step.session.until(&|()| step.view.targets.is_main_missing()).await;
        if target_comes(step, step.patience.max(RERENDER)).await.is_none() {
            return Action::End(Mark::Missing);
        }
    }
}
