//! Four tasks for the whole colony, each with its reward.

use std::time::Duration;

use super::post::Cx;
use super::world::{Colony, Task};

const FESTIVAL: Duration = Duration::from_secs(20);
const BETWEEN_COUNTS: Duration = Duration::from_secs(1);

pub(super) async fn pursue(cx: Cx<Colony>) {
    reach(cx, Task::MakeChairs).await;
    pay(cx, 100);
    reach(cx, Task::FeedEveryone).await;
    pay(cx, 200);
    reach(cx, Task::FillTheMarket).await;
    pay(cx, 300);
    cx.in_state(|colony| &mut colony.task, Some(Task::HoldAFestival), cx.sleep(FESTIVAL)).await;
    pay(cx, 400);
}

async fn reach(cx: Cx<Colony>, task: Task) {
    let is_reached = move |it: &Colony| score(it, task).is_some_and(|(have, need)| have >= need);
    let reaching = cx.look_every(BETWEEN_COUNTS, cx.until(is_reached));
    cx.in_state(|colony| &mut colony.task, Some(task), reaching).await;
}

fn pay(cx: Cx<Colony>, gold: u32) {
    cx.with(|colony| colony.treasury += gold);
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
