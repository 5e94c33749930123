//! What cannot be saved or restored, and how that is told.

use std::ops::ControlFlow::{Break, Continue};

use behaviors::prelude::*;
use behaviors::save::{Error, Options, repeat_saved};
use futures::channel::oneshot;
use futures::stream::{FuturesUnordered, StreamExt};
use serde::{Deserialize, Serialize, Serializer};

use crate::game::{Cx, Game, World, say};
use crate::support::{assert_mentions, line_at, panic_of};

fn refusal<T>(game: &mut Game<T>) -> String {
    game.save().unwrap_err().to_string()
}

#[test]
fn a_behavior_that_is_not_recorded() {
    let mut game = Game { behavior: Behavior::new(|_| never()), world: World::default() };
    assert_eq!(
        refusal(&mut game),
        "the behavior is not recorded: make it with `recorded`, not `new`"
    );
}

#[test]
fn a_behavior_that_has_ended_or_was_cancelled() {
    let [mut ended, mut cancelled] = [(); 2].map(|()| Game::new(|cx| cx.event('q')));
    ended.play("q");
    cancelled.behavior.cancel(&mut cancelled.world);
    assert_eq!(refusal(&mut ended), "the behavior has finished, so there is nothing to save");
    assert_eq!(cancelled.save(), Err(Error::Finished));
}

#[test]
fn a_panic_while_recording_runs_the_exits_and_spoils_no_other_behavior() {
    let fragile = |cx: Cx| {
        forever(move || async move {
            let _exit = cx.defer(|world| world.say("exit"));
            cx.time_scale(
                |_| 2.0,
                cx.wait(|&key| cx.with(|_| (key == '!').then(|| panic!("ouch")))),
            )
            .await
        })
    };
    let [mut victim, mut bystander] = [(); 2].map(|()| Game::<Never>::new(fragile));
    let before = bystander.save();
    assert_eq!(panic_of(|| victim.play("!")), "ouch");
    assert_eq!(victim.world.log, ["exit"]);
    assert_eq!(victim.save(), Err(Error::Finished));
    bystander.play("a");
    assert_eq!(bystander.save(), before);
}

#[test]
fn a_world_that_panics_when_it_is_cloned_ends_the_behavior() {
    struct Unique;
    impl Clone for Unique {
        fn clone(&self) -> Self {
            panic!("there is only one")
        }
    }
    let mut behavior =
        Behavior::<(), Unique>::recorded(Options::new(), |cx| async move { cx.get(|_| ()) });
    assert_eq!(panic_of(|| behavior.start(&mut Unique)), "there is only one");
    assert!(matches!(behavior.snapshot(&Unique), Err(Error::Finished)));
}

const LINE_BEFORE_THE_CHANNEL: u32 = line!() + 5;

/// Waits for a channel, whose sender another branch uses on the key `s`.
async fn download(cx: Cx) {
    let (sender, receiver) = oneshot::channel();
    cx.event('d').await;
    let send = async {
        cx.event('s').await;
        sender.send("got it")
    };
    say(cx, all((receiver, send)).await.0.unwrap());
}

#[test]
fn a_foreign_future_until_its_round_is_over() {
    let downloads = |cx| forever(move || download(cx));
    let mut game = Game::new(downloads);
    assert!(game.save().is_ok());
    game.play("d");
    assert!(matches!(game.save(), Err(Error::ForeignFuture { after: Some(_), .. })));
    assert_mentions(
        &refusal(&mut game),
        &[
            &format!("a foreign future after {}:{LINE_BEFORE_THE_CHANNEL}:", file!()),
            "let the host await it",
        ],
    );
    assert_eq!(game.play("s0"), "got it");
    assert_eq!(game.load_into(downloads).unwrap().play("ds0"), "got it");
}

#[test]
fn a_foreign_future_whose_result_lives_on() {
    let mut at_the_top = Game::new(|cx| async move {
        download(cx).await;
        never().await
    });
    let mut in_a_last_round = Game::new(|cx| async move {
        repeat((), |()| async {
            download(cx).await;
            Break::<_, ()>(())
        })
        .await;
        never().await
    });
    for game in [&mut at_the_top, &mut in_a_last_round] {
        assert_eq!(game.play("ds0"), "got it");
        assert!(matches!(game.save(), Err(Error::ForeignFuture { .. })));
    }
}

#[test]
fn a_foreign_combinator_only_if_it_uses_the_waker() {
    let mut unordered = Game::new(|cx| FuturesUnordered::from_iter([cx.event('a')]).count());
    assert!(matches!(unordered.save(), Err(Error::ForeignFuture { .. })));

    let joined = |cx: Cx| async move {
        futures::future::join(cx.event('a'), cx.event('b')).await;
        say(cx, "both");
    };
    let mut original = Game::new(joined);
    original.play("b");
    assert_eq!(original.load_into(joined).unwrap().play("a"), "both");
}

#[test]
fn a_round_that_outgrows_the_journal_until_it_is_over() {
    async fn typing(cx: Cx) -> Never {
        loop {
            cx.event('k').await;
        }
    }
    let growing = line_at(-3);
    let levels = |cx| forever(move || typing(cx).meanwhile(never()).unless(cx.event('n')));
    let mut game = Game::with_options(Options::new().max_entries(50), levels);
    game.play(&"k".repeat(20));
    assert!(game.save().is_ok());
    game.play(&"k".repeat(500));
    assert!(matches!(game.save(), Err(Error::TooLong { max_entries: 50, .. })));
    assert_mentions(
        &refusal(&mut game),
        &["limit of 50 entries", &growing, "`forever` or `repeat_saved`"],
    );
    game.play("nk");
    assert!(game.load_into(levels).is_ok());
}

#[derive(Clone, Debug, Deserialize)]
struct Secret(bool);

impl Serialize for Secret {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 { Err(serde::ser::Error::custom("secret")) } else { false.serialize(serializer) }
    }
}

#[test]
fn a_value_that_serde_refuses() {
    let mut reader = Game::new(|cx| async move { (cx.read(|_| Secret(true)), never().await) });
    assert_mentions(&refusal(&mut reader), &[&line_at(-1), "cannot be serialized"]);

    let toggle = |cx: Cx, Secret(is_secret)| async move {
        cx.event('t').await;
        Continue::<(), _>(Secret(!is_secret))
    };
    let mut carrier = Game::new(move |cx| repeat_saved(Secret(true), move |it| toggle(cx, it)));
    assert_mentions(&refusal(&mut carrier), &[&line_at(-1), "cannot be serialized"]);
    carrier.play("t");
    assert!(carrier.save().is_ok());

    let mut behavior = Behavior::<(), Secret, _>::recorded(Options::new(), |cx| {
        cx.get(|_| ());
        never()
    });
    behavior.start(&mut Secret(true));
    let error = behavior.snapshot(&Secret(true)).unwrap().to_bytes().unwrap_err();
    assert!(matches!(error, Error::Unserializable { location: None, .. }), "{error}");
}

#[test]
fn another_version_another_world_or_too_many_entries() {
    let options = Options::new().version(3).digest(|world: &World| world.gold.into());
    let waiting = |cx: Cx| all((cx.frame(), cx.frame()));
    let saved = Game::with_options(options, waiting).save().unwrap();
    let refusal = |gold, options| {
        let world = World { gold, ..World::default() };
        Behavior::restore(&saved, &world, options, waiting)
            .map(drop)
            .map_err(|it| it.to_string())
            .err()
    };
    assert_eq!(refusal(0, options.max_entries(2)), None);
    assert_eq!(
        refusal(0, options.version(4)).unwrap(),
        "the snapshot is of version 3, and this code is version 4"
    );
    assert_eq!(
        refusal(1, options).unwrap(),
        "the world's digest differs from the one saved with the snapshot"
    );
    assert_eq!(
        refusal(0, options.max_entries(1)).unwrap(),
        "the snapshot is too large: 2 entries, where `max_entries` is 1"
    );
}
