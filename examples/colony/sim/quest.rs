//! Four tasks for the whole colony, each with its reward.

use std::time::Duration;

use super::clock::frames;
use super::post::Cx;
#[cfg(not(feature = "save"))]
use super::unsaved::Checkpoints;
use super::world::{Colony, Task};

const FESTIVAL: Duration = Duration::from_secs(20);
/// A slower colony gets half the last reward.
const IN_GOOD_TIME: Duration = Duration::from_secs(300);
const BETWEEN_COUNTS: Duration = Duration::from_secs(1);

/// When a task was done.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Feat {
    frame: u32,
}

/// Each reward is paid as its checkpoint ends, so no load can pay it twice.
pub(super) async fn pursue(cx: Cx<Colony>) {
    cx.checkpoint("chairs", earn(cx, Task::MakeChairs, 100)).await;
    cx.checkpoint("meals", earn(cx, Task::FeedEveryone, 200)).await;
    let last = cx.checkpoint("market", earn(cx, Task::FillTheMarket, 300)).await;
    let feast =
        cx.during(|it| it.markup += 2, |it| it.markup -= 2, cx.kept_sleep("festival", FESTIVAL));
    cx.in_state(|colony| &mut colony.task, Some(Task::HoldAFestival), feast).await;
    cx.with(|colony| colony.treasury += if last.frame < frames(IN_GOOD_TIME) { 400 } else { 200 });
}

async fn earn(cx: Cx<Colony>, task: Task, gold: u32) -> Feat {
    let is_reached = move |it: &Colony| score(it, task).is_some_and(|(have, need)| have >= need);
    let reaching = cx.look_every(BETWEEN_COUNTS, cx.until(is_reached));
    cx.in_state(|colony| &mut colony.task, Some(task), reaching).await;
    cx.with(|colony| colony.treasury += gold);
    Feat { frame: frames(cx.now()) }
}

/// What the colony has and what it needs, for a task that counts something.
pub fn score(colony: &Colony, task: Task) -> Option<(u32, u32)> {
    let (tally, size) = (&colony.tally, colony.colonists.len() as u32);
    match task {
        Task::MakeChairs => Some((tally.chairs, 2 * size)),
        Task::FeedEveryone => Some((tally.meals, size)),
        Task::FillTheMarket => Some((tally.customers, size)),
        Task::HoldAFestival => None,
    }
}
