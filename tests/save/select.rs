//! Foreign combinators that need no waker: those that shuffle, and those that do not.

use behaviors::prelude::*;
use behaviors::save::Error;
use futures::future::join;
use futures::{FutureExt, select, select_biased};

use crate::game::{Cx, Game, say};
use crate::support::{assert_mentions, line_at, ms};

/// Half of the shuffles go the way of the original, so a wrong result cannot hide in this many.
const TRIES: usize = 40;

#[test]
fn a_select_that_has_waited_is_refused_by_its_line_until_its_round_is_over() {
    async fn round(cx: Cx) {
        cx.event('s').await;
        select! {
            () = cx.until(|world| world.gold > 0).fuse() => say(cx, "gold"),
            () = cx.until(|world| world.paused).fuse() => say(cx, "paused"),
        }
        cx.event('e').await;
    }
    let line = line_at(-5);
    let mut game = Game::new(|cx| forever(move || round(cx)));
    for _ in 0..TRIES {
        for script in ["s", "|", "|"] {
            game.play(script);
            let error = game.save().unwrap_err();
            assert!(matches!(error, Error::RandomOrder { .. }));
            assert_mentions(&error.to_string(), &[&line, "select_biased!"]);
        }
        game.play("e");
        game.save().unwrap();
    }
}

#[test]
fn each_of_many_selects_is_found_whatever_its_branches_hold() {
    async fn actor(cx: Cx, key: char) {
        let busy = forever(|| cx.sleep(ms(1))).into_future().named("busy");
        select! {
            () = first((cx.event(key), cx.sleep(ms(900)))).fuse() => {}
            _ = busy.fuse() => {}
        }
    }
    let keys = || 'a'..='z';
    let mut game = Game::new(move |cx| {
        let mind = |key| {
            cx.event('!').meanwhile(forever(move || async move {
                actor(cx, key).await;
                cx.event('!').await;
            }))
        };
        all(Vec::from_iter(keys().chain(keys()).map(mind)))
    });
    for key in keys() {
        assert!(matches!(game.save(), Err(Error::RandomOrder { .. })), "before {key}");
        game.play(&format!("2{key}"));
    }
}

#[test]
fn a_select_that_ended_as_it_began_restores_into_its_winner() {
    async fn choose(cx: Cx) {
        let winner = select! {
            () = cx.until(|world| world.paused).fuse() => "paused",
            () = cx.sleep(ms(5)).fuse() => "slept",
            () = cx.until(|world| !world.paused).fuse() => "running",
        };
        cx.event('e').await;
        say(cx, winner);
    }
    let beside = |cx: Cx| all((choose(cx), cx.until(|world| world.paused), choose(cx)));
    for _ in 0..TRIES {
        assert_eq!(Game::new(choose).load_into(choose).unwrap().play("e"), "running");
        assert_eq!(Game::new(beside).load_into(beside).unwrap().play("e"), "running running");
    }
}

#[test]
fn combinators_that_keep_their_order_are_saved() {
    async fn steady(cx: Cx) {
        join(cx.event('a'), cx.event('b')).await;
        select_biased! {
            () = cx.until(|world| world.gold > 0).fuse() => say(cx, "gold"),
            () = cx.until(|world| world.paused).fuse() => say(cx, "paused"),
        }
        cx.event('e').await;
    }
    let mut game = Game::new(steady);
    for (script, said) in [("b", ""), ("a", ""), ("|", "paused"), ("e", "")] {
        game = game.load_into(steady).unwrap();
        assert_eq!(game.play(script), said);
    }
    assert!(game.behavior.is_finished());
}

#[test]
fn a_join_that_rotates_is_saved() {
    async fn rotating(cx: Cx) {
        tokio::join!(cx.event('a'), cx.event('b'), cx.event('c'));
        say(cx, "all");
    }
    let mut game = Game::new(rotating);
    for (script, said) in [("b", ""), ("1", ""), ("c", ""), ("a", "all")] {
        game = game.load_into(rotating).unwrap();
        assert_eq!(game.play(script), said);
    }
}

#[test]
fn a_select_is_found_although_its_waits_were_joined_before() {
    let mut game = Game::new(|cx| async move {
        let key = |key| cx.event(key).fuse();
        join(key('a'), key('b')).await;
        tokio::select! { () = key('a') => {}, () = key('b') => {} }
    });
    game.save().unwrap();
    game.play("ab");
    assert!(matches!(game.save(), Err(Error::RandomOrder { .. })));
}

#[test]
fn a_join_whose_lines_have_moved_keeps_its_order() {
    async fn old(cx: Cx) {
        let ended = cx.until(|_| true);
        let waiting = cx.until(|world| world.paused);
        join(ended, waiting).await;
        say(cx, "both");
    }
    async fn new(cx: Cx) {
        join(cx.until(|_| true), cx.until(|world| world.paused)).await;
        say(cx, "both");
    }
    let mut copy = Game::new(old).load_into(new).unwrap();
    assert_eq!([copy.play("1"), copy.play("|")], ["", "both"]);
}
