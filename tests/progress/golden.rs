//! Files of each released format. They are never rewritten.

use behaviors::prelude::*;
use behaviors::save::{Progress, StageProgress};
use serde::{Deserialize, Serialize};

use crate::game::{Cx, Game, World, key, pay};
use crate::support::ms;

#[derive(Debug, Serialize, Deserialize)]
enum Role {
    Hero { name: String },
    Wolf(u8),
}

#[derive(Debug, Serialize, Deserialize)]
struct Oath {
    side: char,
    kept: Option<()>,
    odds: f32,
}

/// Holds every kind of step, once `KEYS` are played.
async fn saga(cx: Cx) {
    let oath = cx
        .checkpoint("oath", cx.wait(|&side| Some(Oath { side, kept: Some(()), odds: 0.1 })))
        .await;
    for _ in 0..2 {
        key(cx, 'w').await;
    }
    let round = || async {
        pay(cx, "wage").await;
        cx.kept_sleep("watch", ms(7)).await;
    };
    cx.checkpoint("siege", first((key(cx, 'q'), forever(round)))).await;
    cx.with(|world| world.log.push(format!("{oath:?}@{:?}", cx.now())));
}

const KEYS: &str = "l2ww9";
const ENDING: &str = "wage Oath { side: 'l', kept: Some(()), odds: 0.1 }@16ms";

fn stage_after_keys() -> Stage<char, World> {
    let (mut stage, mut world) = (Stage::new(), World::default());
    stage.spawn_as(Role::Hero { name: "Ása \"the Bold\"".into() }, |cx, _, _| saga(cx));
    stage.spawn_as(Role::Wolf(3), |_, _, _| never());
    for key in KEYS.chars() {
        match key.to_digit(10) {
            Some(millis) => stage.tick(ms(millis.into()), &mut world),
            None => stage.feed(&key, &mut world),
        }
    }
    stage
}

#[test]
fn progress_of_format_1_loads_and_is_what_is_written() {
    let json: Progress = serde_json::from_str(include_str!("golden/progress-1.json")).unwrap();
    assert_eq!(
        postcard::from_bytes(include_bytes!("golden/progress-1.postcard")),
        Ok(json.clone())
    );
    assert_eq!(Game::load(&json, World::default(), saga).unwrap().play("5q"), ENDING);

    let mut game = Game::new(saga);
    game.play(KEYS);
    assert_eq!(game.save().unwrap().0, json);
}

#[test]
fn stage_progress_of_format_1_loads_and_is_what_is_written() {
    let json: StageProgress = serde_json::from_str(include_str!("golden/stage-1.json")).unwrap();
    assert_eq!(postcard::from_bytes(include_bytes!("golden/stage-1.postcard")), Ok(json.clone()));
    let act = |cx, role, _| async move {
        if let Role::Hero { .. } = role { saga(cx).await } else { _ = never().await }
    };
    let (mut stage, mut world) = (Stage::resume(&json, act).unwrap(), World::default());
    assert_eq!(stage.try_start(&mut world), Ok(Vec::new()));
    stage.tick(ms(5), &mut world);
    stage.feed(&'q', &mut world);
    assert_eq!((world.log.join(" "), stage.find(&Role::Wolf(3)).is_some()), (ENDING.into(), true));

    assert_eq!(stage_after_keys().save_progress(&World::default()).unwrap().0, json);
}
