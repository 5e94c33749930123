//! Roams the map, and roars so that quiet colonists look up.

use std::time::Duration;

use behaviors::prelude::*;

use super::map::{Map, PLOT, Point};
use super::post::{Alarm, Cx, Post};
use super::world::{Boss, Colony, DANGER};

const NAP: Duration = Duration::from_secs(3);
const BETWEEN_ROARS: Duration = Duration::from_millis(200);
const EARSHOT: f32 = DANGER + PLOT / 2.0;
/// For each frame.
const PACE: f32 = 0.8;

pub async fn haunt(cx: Cx<Colony>, post: &Post) {
    let map = cx.get(|colony| colony.map);
    let roaming = cx.focus(|colony| Some(&mut colony.boss), |cx| forever(move || roam(cx, map)));
    roaming.meanwhile(forever(|| roar(cx, map, post))).await;
}

async fn roam(cx: Cx<Boss>, map: Map) {
    cx.with(|boss| {
        let mut anywhere = || boss.dice.between(0.0..map.width());
        boss.goal = Point { x: anywhere(), y: anywhere() };
    });
    let arrival = cx.until(|boss| boss.position == boss.goal);
    arrival.meanwhile(cx.each_frame(|_, boss| take_a_step(boss))).named("prowl").await;
    cx.sleep(NAP).named("nap").await;
}

fn take_a_step(boss: &mut Boss) {
    let way = boss.goal - boss.position;
    let share = PACE / way.length();
    boss.position = if share < 1.0 { boss.position + way * share } else { boss.goal };
}

async fn roar(cx: Cx<Colony>, map: Map, post: &Post) {
    cx.sleep(BETWEEN_ROARS).await;
    let position = cx.get(|colony| colony.boss.position);
    for village in (0..map.villages()).filter(|&it| map.workshop(it).is_within(EARSHOT, position)) {
        post.stage.touch(Alarm(village));
    }
}
