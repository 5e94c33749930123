//! What cannot be saved or loaded says who and where.

use std::pin::pin;

use behaviors::prelude::*;
use behaviors::save::{Error, Progress, StageProgress};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};

use crate::game::{Cx, Game, World, armored, key};
use crate::support::{assert_mentions, line_at, panic_of};

#[test]
fn only_a_resumed_behavior_that_is_running_has_progress() {
    let mut plain = Behavior::<()>::new(|_| async {});
    assert_eq!(plain.save_progress(&()), Err(Error::NotResumed));
    let mut brief = Behavior::<()>::resume(&Progress::default(), |_| async {});
    assert_eq!(brief.save_progress(&()), Ok((Progress::default(), ())));
    brief.start(&mut ());
    assert_eq!(brief.save_progress(&()), Err(Error::Finished));
}

async fn hunt<T: Default + Serialize + serde::de::DeserializeOwned>(cx: Cx) {
    let wolves = async {
        cx.checkpoint("wolf", async {}).await;
        cx.checkpoint("wolf", async { T::default() }).await;
        never().await;
    };
    cx.checkpoint("hunt", wolves).await;
}

#[test]
fn a_value_that_no_longer_fits_is_an_error_during_the_load_and_a_panic_after_it() {
    let mut game = Game::new(hunt::<String>);
    let error = game.load_into(hunt::<u8>).err().unwrap();
    assert!(
        matches!(&error, Error::Checkpoint { checkpoint, actor: None, .. } if checkpoint == "hunt/wolf#2")
    );
    assert_mentions(&error.to_string(), &["does not fit", file!(), "integer"]);

    let mut late = game
        .load_into(|cx| async move {
            key(cx, 'x').await;
            hunt::<u8>(cx).await
        })
        .unwrap();
    assert_mentions(&panic_of(|| late.play("x")), &["`hunt/wolf#2`", "does not fit"]);
}

#[test]
fn a_value_that_could_not_be_loaded_is_refused_when_saving() {
    #[derive(Default, Serialize, Deserialize)]
    struct OneWay {
        #[serde(skip_serializing)]
        _gold: u8,
    }
    let error = Game::new(hunt::<OneWay>).save().unwrap_err();
    assert_mentions(&error.to_string(), &["`hunt/wolf`", "could not be read back", "_gold"]);
}

#[test]
fn depth_count_and_size_have_limits() {
    fn nest(cx: Cx, depth: u32) -> LocalBoxFuture<'static, ()> {
        cx.checkpoint("in", async move {
            if depth > 1 { nest(cx, depth - 1).await } else { _ = never().await }
        })
        .boxed_local()
    }
    assert!(Game::new(|cx| nest(cx, 128)).load_into(|cx| nest(cx, 128)).is_ok());
    assert_mentions(&Game::new(|cx| nest(cx, 129)).save().unwrap_err().to_string(), &["128 deep"]);

    let mut endless = Game::new(|cx| async move {
        for _ in 0..=100_000 {
            cx.checkpoint("round", async {}).await;
        }
    });
    assert_mentions(&endless.save().unwrap_err().to_string(), &["`round`", "100000", "`forever`"]);

    let file = Game::new(hunt::<String>).json().replace(r#"\"\""#, &"x".repeat((16 << 20) + 1));
    assert_mentions(
        &serde_json::from_str::<Progress>(&file).unwrap_err().to_string(),
        &["limit is 16777216"],
    );
}

#[test]
fn a_later_or_malformed_file_is_refused_as_it_is_read() {
    let file = Game::new(hunt::<u8>).json();
    for (old, new, words) in [
        (r#""format":1"#, r#""format":2"#, "has format 2"),
        (r#""depth":1"#, r#""depth":2"#, "`wolf` of the behavior: it is inside no open checkpoint"),
        (r#""state":"open""#, r#""state":{"done":"()"}"#, "inside no open checkpoint"),
        (r#""now_nanos":0"#, r#""now_nanos":18446744073709551615"#, "end of time"),
    ] {
        assert!(file.contains(old), "{file}");
        let error = serde_json::from_str::<Progress>(&file.replace(old, new)).unwrap_err();
        assert_mentions(&error.to_string(), &[words]);
    }
    let stage = r#"{"format":1,"now_nanos":0,"actors":[{"role":"Boss","steps":[{"name":"x","depth":1,"round":0,"state":"open"}]}]}"#;
    assert_mentions(
        &serde_json::from_str::<StageProgress>(stage).unwrap_err().to_string(),
        &["`x` of Boss"],
    );
}

#[test]
fn no_change_of_one_byte_makes_a_load_panic() {
    let game = |cx| async move { all((hunt::<Vec<u8>>(cx), forever(|| key(cx, 'x')))).await };
    let file = postcard::to_allocvec(&Game::new(game).save().unwrap().0).unwrap();
    let mut refused = 0;
    for (place, change) in
        (0..file.len()).flat_map(|place| [1, 2, 0x80, 0xff].map(|it| (place, it)))
    {
        let mut damaged = file.clone();
        damaged[place] ^= change;
        let loaded = postcard::from_bytes(&damaged)
            .ok()
            .and_then(|it| Game::load(&it, World::default(), game).ok());
        match loaded {
            Some(mut loaded) => _ = loaded.save().unwrap(),
            None => refused += 1,
        }
    }
    assert!(refused > file.len());
}

#[test]
fn a_waiting_wake_must_be_answered_first_if_there_are_states() {
    let (sender, receiver) = futures::channel::oneshot::channel();
    let mut game = Game::new(|cx| armored(cx, 5, receiver));
    sender.send(()).unwrap();
    assert!(matches!(game.save(), Err(Error::Woken { .. })));
    game.play("0");
    assert_eq!(game.save().unwrap().1.armor, 0);
}

#[test]
fn a_behavior_that_goes_on_during_a_save_is_an_error() {
    let is_ready = std::rc::Rc::new(std::cell::Cell::new(false));
    let seen = is_ready.clone();
    let unannounced =
        std::future::poll_fn(
            move |_| if seen.get() { ().into() } else { std::task::Poll::Pending },
        );
    let mut game = Game::new(|cx| armored(cx, 5, unannounced));
    is_ready.set(true);
    assert_mentions(&game.save().unwrap_err().to_string(), &["became ready during the save"]);
}

#[test]
fn a_state_that_is_left_aside_or_that_panics_fails_the_save_and_not_the_game() {
    let line = line_at(2);
    let risky = |cx: Cx| {
        cx.during(|world| world.armor = 1, |world| assert!(!world.is_paused, "oops"), cx.event('x'))
    };
    let mut aside = Game::new(move |cx| async move {
        let mut state = pin!(risky(cx));
        state.as_mut().unless(cx.event('a')).await;
        never().await
    });
    aside.play("a");
    assert_mentions(&aside.save().unwrap_err().to_string(), &[&line, "left aside"]);

    let mut panicky = Game::new(risky);
    panicky.world.is_paused = true;
    assert_mentions(&panicky.save().unwrap_err().to_string(), &[&line, "oops"]);
    assert!(panicky.behavior.needs().events());
}
