//! Checkpoints and kept sleeps, in the same code and after a patch.

use std::collections::BTreeMap;
use std::fmt::Debug;

use behaviors::prelude::*;
use behaviors::save::{Options, Progress};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Cx, Game, World, key, pay};
use crate::support::{assert_mentions, line_at, ms, panic_of};

async fn quest(cx: Cx) {
    let side = cx.checkpoint("choose", cx.wait(|&key| "lr".contains(key).then_some(key))).await;
    for _ in 0..3 {
        cx.checkpoint("wolf", cx.event('w')).await;
    }
    let sword = async {
        key(cx, 'd').await;
        pay(cx, "map").await;
        key(cx, 's').await;
    };
    all((cx.kept_sleep("travel", ms(9)), cx.checkpoint("sword", sword))).await;
    cx.checkpoint("reward", async {
        cx.with(|world| world.log.push(format!("{side}@{}", cx.now().as_millis())))
    })
    .await;
}

#[test]
fn a_load_at_any_moment_changes_nothing() {
    let keys = "2rww1w4d4s3x";
    for moment in 0..=keys.len() {
        let mut game = Game::new(quest);
        let before = game.play(&keys[..moment]);
        let mut loaded = game.load_into(quest).unwrap();
        assert_eq!(
            format!("{before} {}", loaded.play(&keys[moment..])).trim(),
            "map r@12",
            "{moment}"
        );
        assert_eq!(loaded.report(), []);
    }
}

#[test]
fn a_finished_checkpoint_forgets_those_inside() {
    let mut game = Game::new(quest);
    game.play("rwwwd");
    assert_mentions(&game.json(), &[r#"{"name":"map","depth":1,"round":0,"state":{"done":"()"}}"#]);
    game.play("s");
    assert!(!game.json().contains("map"));
}

#[test]
fn a_kept_sleep_takes_its_length_from_the_new_code() {
    for (length, left) in [(9, Some(ms(6))), (4, Some(ms(1))), (2, None)] {
        let mut game = Game::new(|cx| cx.kept_sleep("brew", ms(5)));
        game.play("3");
        let patched = game.load_into(move |cx| cx.kept_sleep("brew", ms(length))).unwrap();
        assert_eq!(patched.behavior.needs().time_left(), left);
    }
}

#[test]
fn a_kept_sleep_counts_on_its_own_clock_through_saves_made_while_it_is_frozen() {
    let brew = |cx: Cx| async move {
        let slowly = cx.time_scale(|_| 0.5, cx.kept_sleep("brew", ms(10)));
        cx.pause_while(|world| world.is_paused, slowly).await;
        pay(cx, "potion").await;
    };
    let mut game = Game::new(brew);
    game.play("4");
    let mut game = game.load_into(brew).unwrap();
    game.play("2");
    game.world.is_paused = true;
    for _ in 0..2 {
        game.play("9");
        game = game.load_into(brew).unwrap();
    }
    game.world.is_paused = false;
    assert_eq!([game.play("94"), game.play("1")], ["", "potion"]);
}

#[test]
fn a_step_added_in_front_never_pays_a_reward_twice_however_often_the_game_is_saved() {
    let old = |cx| async move {
        pay(cx, "gold").await;
        key(cx, 'b').await;
        pay(cx, "end").await
    };
    let new = move |cx| async move {
        key(cx, 'a').await;
        old(cx).await
    };
    let mut game = Game::new(old);
    assert_eq!(game.play(""), "gold");
    for _ in 0..3 {
        game = game.load_into(new).unwrap();
        assert_eq!(game.report(), [("gold", false)]);
    }
    assert_eq!(game.play("ab"), "end");
}

#[test]
fn steps_may_be_removed_and_swapped() {
    let mut game = Game::new(|cx| async move {
        for word in ["a", "gone", "b"] {
            pay(cx, word).await;
        }
        key(cx, 'x').await;
    });
    game.play("");
    let patched = game.load_into(|cx| async move {
        for word in ["b", "new", "a"] {
            pay(cx, word).await;
        }
    });
    let mut patched = patched.unwrap();
    assert_eq!((patched.play(""), patched.report()), ("new".into(), vec![("gone", false)]));
}

#[test]
fn a_cancelled_checkpoint_keeps_what_was_finished_inside() {
    let job = |cx: Cx| {
        cx.checkpoint("job", async move {
            pay(cx, "advance").await;
            never().await;
        })
        .unless(key(cx, 'q'))
    };
    let mut game = Game::new(job);
    assert_eq!(game.play("q"), "advance");
    let impatient = |cx: Cx| cx.checkpoint("job", pay(cx, "advance"));
    assert_eq!(game.load_into(impatient).unwrap().play(""), "");
}

/// Stores `value`, and gives what code that expects a `T` gets after a load through postcard.
fn patched<T: Serialize + DeserializeOwned + 'static>(
    value: impl Serialize + DeserializeOwned + 'static,
) -> T {
    let mut game = Game::new(|cx| cx.checkpoint("value", async { value }));
    let file = postcard::to_allocvec(&game.save().unwrap().0).unwrap();
    let progress = postcard::from_bytes(&file).unwrap();
    let mut loaded =
        Behavior::resume(&progress, |cx: Cx| cx.checkpoint("value", std::future::pending::<T>()));
    loaded.try_start(&mut World::default()).unwrap().0.done().unwrap()
}

fn assert_whole<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + 'static>(value: T) {
    assert_eq!(patched::<T>(value.clone()), value);
}

#[test]
fn values_come_back_whole() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Gold { amount: u32, side: Option<Side> },
        Nothing,
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(i64),
        Word(String),
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Side {
        Left,
    }
    assert_whole(vec![None, Some(None), Some(Some(()))]);
    assert_whole((
        u128::MAX,
        i64::MIN,
        f32::INFINITY,
        0.1 + 0.2f64,
        '"',
        "\r\n\\\u{0}é".to_owned(),
    ));
    assert_whole(BTreeMap::from([((1, 2), ms(5))]));
    assert_whole([Tagged::Gold { amount: 3, side: Some(Side::Left) }, Tagged::Nothing]);
    assert_whole([Untagged::Number(-3), Untagged::Word("3".into())]);
    assert!(patched::<f64>(f64::NAN).is_nan());
}

#[test]
fn a_value_may_gain_lose_and_rename_fields_or_become_nothing() {
    #[derive(Serialize, Deserialize)]
    struct Old {
        gold: u8,
        gone: (String, Option<u8>),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        #[serde(alias = "gold")]
        coins: u64,
        #[serde(default)]
        fame: u32,
    }
    let old = || Old { gold: 7, gone: ("x".into(), Some(1)) };
    assert_eq!(patched::<New>(old()), New { coins: 7, fame: 0 });
    patched::<()>(old());
}

#[test]
fn two_that_are_open_at_once_under_one_name_are_a_misuse() {
    let line = line_at(1);
    let wolf = |cx: Cx| cx.checkpoint("wolf", cx.event('w'));
    let message = panic_of(|| Game::new(move |cx| all([wolf(cx), wolf(cx)])));
    assert_mentions(&message, &[&line, "`wolf`", "its own name"]);
    Game::new(move |cx| all(["east", "west"].map(|side| cx.checkpoint(side, wolf(cx)))));
}

#[test]
fn without_progress_a_checkpoint_is_its_body_also_in_a_recorded_or_a_hosted_behavior() {
    let twice = |cx: Cx| async move {
        _ = all((pay(cx, "a"), cx.kept_sleep("nap", ms(2)), cx.kept_sleep("nap", ms(2)))).await
    };
    let mut world = World::default();
    assert_eq!(Behavior::new(twice).tick(ms(2), &mut world), Status::Done(()));

    let mut recorded = Behavior::recorded(Options::new(), twice);
    recorded.tick(ms(1), &mut world);
    let mut copy =
        Behavior::restore(&recorded.snapshot(&world).unwrap(), &world, Options::new(), twice)
            .unwrap();
    assert_eq!(copy.tick(ms(1), &mut world), Status::Done(()));
    assert_eq!(world.log, ["a", "a"]);

    let mut host = Behavior::resume(&Progress::default(), move |cx: Cx| async move {
        cx.with(|world| Behavior::new(twice).start(world));
        never().await
    });
    host.start(&mut world);
    assert_eq!(host.save_progress(&world).unwrap().0, Progress::default());
}

#[test]
fn events_need_not_be_clone_and_foreign_futures_may_wait() {
    struct Knock;
    let (_sender, receiver) = futures::channel::oneshot::channel::<()>();
    let mut door =
        SendBehavior::resume(&Progress::default(), |cx: behaviors::Cx<Knock, u8>| async move {
            cx.checkpoint("knock", cx.wait(|_| Some(()))).await;
            cx.during(|open| *open += 1, |open| *open -= 1, receiver).await
        });
    let mut open = 0;
    door.feed(&Knock, &mut open);
    assert_eq!((door.save_progress(&open).unwrap().1, open), (0, 1));
}
