//! The golden save, made five seconds into the festival, in a later version of the game.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::StageProgress;
use serde::{Deserialize, Serialize};

use crate::saves::GOLDEN;
use crate::sim::cast::{self, Cx, Post, Role};
use crate::sim::clock::{FRAME, frames};
use crate::sim::colonist::Doing;
use crate::sim::saving::{self, Saved};
use crate::sim::world::{Colony, Task};

#[derive(Clone, Deserialize)]
struct Realm {
    #[serde(flatten)]
    colony: Colony,
    #[serde(default)]
    banners: i32,
}

#[derive(Serialize, Deserialize)]
struct Feat {
    frame: u32,
    #[serde(default)]
    stars: u32,
}

const SECOND: Duration = Duration::from_secs(1);

async fn earn(cx: Cx<Realm>, gold: u32) -> Feat {
    cx.sleep(SECOND).await;
    cx.with(|realm| realm.colony.treasury += gold);
    Feat { frame: 0, stars: 3 }
}

/// "well" is new and comes first, "meals" is gone, and the other two have changed places. The festival
/// is shorter, and has banners in place of its markup.
async fn pursue(cx: Cx<Realm>) {
    cx.checkpoint("well", earn(cx, 7)).await;
    let market = cx.checkpoint("market", earn(cx, 300)).await;
    cx.checkpoint("chairs", earn(cx, 100)).await;
    let feast = cx.during(
        |it| it.banners += 1,
        |it| it.banners -= 1,
        cx.kept_sleep("festival", 8 * SECOND),
    );
    cx.in_state(|realm| &mut realm.colony.task, Some(Task::HoldAFestival), feast).await;
    assert!(market.frame > 0 && market.stars == 0, "it is the stored one");
    cx.with(|realm| realm.colony.treasury += 400);
}

fn load(progress: &StageProgress, realm: &mut Realm) -> (Stage<cast::Event, Realm>, Vec<String>) {
    // Its stage is gone, so nobody can trade, which is no matter to the quest.
    let post = Rc::new(Post::new(Stage::new().handle()));
    let act = move |cx: Cx<Realm>, role, _| async move {
        match role {
            Role::Quest => pursue(cx).await,
            _ => {
                _ = cx.focus(|realm| Some(&mut realm.colony), |cx| cast::act(cx, role, post)).await
            }
        }
    };
    let mut stage = Stage::resume(progress, act).unwrap();
    let unclaimed = stage.try_start(realm).unwrap();
    (stage, unclaimed.into_iter().map(|it| it.checkpoint).collect())
}

#[test]
fn no_reward_is_doubled_or_lost_and_no_state_is_stuck() {
    let Saved { progress, colony: mut realm } = saving::read::<Realm>(Path::new(GOLDEN)).unwrap();
    let (mut stage, unclaimed) = load(&progress, &mut realm);
    assert_eq!(
        unclaimed,
        ["chairs", "festival", "market", "meals"],
        "they are behind the new step"
    );

    for expected in [(607, 1), (607, 1), (607, 1), (1_007, 0)] {
        for _ in 0..frames(SECOND) {
            stage.tick(FRAME, &mut realm);
            realm.colony.frame += 1;
        }
        assert_eq!(stage.take_faults(), []);
        let progress;
        (progress, realm) = stage.save_progress(&realm).unwrap();
        (stage, _) = load(&progress, &mut realm);
        assert_eq!((realm.colony.treasury, realm.banners), expected);
    }

    stage.clear(&mut realm);
    let Colony { markup, task, colonists, benches, .. } = realm.colony;
    assert_eq!((markup, task), (0, None));
    assert!(colonists.iter().all(|it| (it.doing, it.buffs) == (Doing::Nothing, [0; 2])));
    assert!(benches.iter().all(|it| (it.free(), it.waiting()) == (it.count(), 0)));
}
