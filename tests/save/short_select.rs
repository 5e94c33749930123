//! A `select!` that ends in the step in which it began, too soon to be seen shuffling.

use behaviors::prelude::*;
use behaviors::save::{Error, Options};
use futures::{FutureExt, select, select_biased};

use crate::game::{Cx, Game, World, say};
use crate::support::{assert_mentions, ms};

const TRIES: usize = 200;

/// Plays `script` on the original and on a copy that was restored twice, and expects the same.
/// Returns the errors of the restores that failed.
fn failures<F: Future<Output = ()> + 'static>(
    make: fn(Cx) -> F,
    through_bytes: bool,
    script: &str,
) -> Vec<Error> {
    let copy = |game: &mut Game| match through_bytes {
        true => game.load_into(make),
        false => Behavior::restore(&game.save().unwrap(), &game.world, Options::new(), make)
            .map(|behavior| Game { behavior, world: game.world.clone() }),
    };
    let attempt = |_| {
        let mut original = Game::new(make);
        let restored = copy(&mut original).and_then(|mut it| copy(&mut it));
        let expected = original.play(script);
        assert_ne!(expected, "");
        restored.map(|mut it| assert_eq!(it.play(script), expected)).err()
    };
    (0..TRIES).filter_map(attempt).collect()
}

#[track_caller]
fn assert_restores<F: Future<Output = ()> + 'static>(make: fn(Cx) -> F, script: &str) {
    for through_bytes in [false, true] {
        let failures = failures(make, through_bytes, script);
        assert!(failures.is_empty(), "{} like {}", failures.len(), failures[0]);
    }
}

async fn peek(cx: Cx) {
    select! {
        () = cx.event('a').fuse() => say(cx, "heard"),
        () = async {}.fuse() => {}
    }
}

async fn answer(cx: Cx, word: &str) {
    cx.event('e').await;
    say(cx, word);
}

#[test]
fn a_wait_that_lost_to_a_ready_branch_may_or_may_not_have_begun() {
    assert_restores(|cx| peek(cx).then(move |()| answer(cx, "event")), "ae");
    assert_restores(|cx| peek(cx).then(move |()| cx.sleep(ms(5))).map(move |()| say(cx, 1)), "a5");
    assert_restores(
        |cx| peek(cx).map(move |()| say(cx, 1)).then(move |()| answer(cx, "with")),
        "e",
    );
    assert_restores(|cx| all((answer(cx, "last"), peek(cx))).map(drop), "ae");
    assert_restores(|cx| all((peek(cx), answer(cx, "first"))).map(drop), "ae");
    assert_restores(
        |cx| async move {
            peek(cx).await;
            let round = move || peek(cx).then(move |()| answer(cx, "round"));
            forever(round).interrupted_by(|| cx.event('h'), |()| peek(cx)).await;
        },
        "aehe",
    );
}

#[test]
fn several_waits_may_lose_in_several_selects() {
    async fn busy(cx: Cx) {
        peek(cx).await;
        cx.until(|_| true).await;
        tokio::select! {
            () = cx.event('b') => {}
            () = cx.until(|world| world.paused) => {}
            () = cx.sleep(ms(3)) => {}
            () = async {} => {}
        }
        cx.until(|_| true).await;
        peek(cx).await;
        first((answer(cx, "event"), cx.sleep(ms(5)))).await;
    }
    assert_restores(busy, "ab4e");
}

async fn get_rich(cx: Cx) {
    cx.with(|world| world.gold = 1);
}

#[test]
fn a_select_that_a_write_ended_restores_into_its_winner() {
    async fn choose(cx: Cx) {
        let winner = select! {
            () = cx.until(|world| world.paused).fuse() => "paused",
            () = cx.until(|world| world.gold > 0).fuse() => "rich",
            () = cx.sleep(ms(5)).fuse() => "slept",
        };
        answer(cx, winner).await;
    }
    assert_restores(|cx| all((choose(cx), get_rich(cx))).map(drop), "e");
}

#[test]
fn in_memory_branches_that_share_a_helper_are_told_apart() {
    async fn owns(cx: Cx, gold: u32) {
        cx.until(move |world| world.gold == gold).await;
    }
    async fn choose(cx: Cx, wanted: [u32; 3]) {
        let winner = select! {
            () = owns(cx, wanted[0]).fuse() => "upper",
            () = owns(cx, wanted[1]).fuse() => "middle",
            () = owns(cx, wanted[2]).fuse() => "lower",
        };
        answer(cx, winner).await;
    }
    for errors in [
        failures(|cx| choose(cx, [7, 0, 7]), false, "e"),
        failures(|cx| choose(cx, [0, 0, 0]), false, "e"),
        failures(|cx| all((choose(cx, [7, 7, 1]), get_rich(cx))).map(drop), false, "e"),
    ] {
        assert!(errors.is_empty(), "{} like {}", errors.len(), errors[0]);
    }
}

#[test]
fn a_select_that_was_skipped_through_restores_into_its_winner() {
    async fn choose(cx: Cx) {
        let race = async {
            select! {
                () = cx.sleep(ms(9)).fuse() => "late",
                () = cx.sleep(ms(5)).fuse() => "early",
            }
        };
        answer(cx, cx.fast_forward_on(async {}, race).await).await;
    }
    assert_restores(choose, "e");
}

#[test]
fn in_memory_a_select_that_cannot_be_followed_fails_and_says_why() {
    async fn combinators(cx: Cx) {
        let winner = select! {
            _ = cx.until(|_| true).unless(cx.event('q')).fuse() => "upper",
            _ = cx.until(|_| true).unless(cx.event('q')).fuse() => "lower",
        };
        answer(cx, winner).await;
    }
    async fn reads(cx: Cx) {
        let winner = select! {
            word = async { cx.get(|_| "upper") }.fuse() => word,
            word = async { cx.get(|_| "lower") }.fuse() => word,
        };
        answer(cx, winner).await;
    }
    async fn both_ready(cx: Cx) {
        let winner = select! {
            () = cx.until(|_| true).fuse() => "wait",
            () = async {}.fuse() => "block",
        };
        answer(cx, winner).await;
    }
    for errors in [
        failures(combinators, false, "e"),
        failures(reads, false, "e"),
        failures(both_ready, false, "e"),
        failures(both_ready, true, "e"),
    ] {
        assert!((1..TRIES).contains(&errors.len()), "{}", errors.len());
        errors
            .iter()
            .for_each(|error| assert_mentions(&error.to_string(), &["`select!`", file!()]));
    }
}

/// Saves with `old`, and returns what the copy answers.
fn edited<F, G>(old: fn(Cx) -> F, new: fn(Cx) -> G) -> Result<String, Error>
where
    F: Future<Output = ()> + 'static,
    G: Future<Output = ()> + 'static,
{
    Ok(Game::new(old).load_into(new)?.play("e"))
}

#[test]
fn a_biased_select_keeps_its_order_when_a_branch_moves_to_the_line_of_another() {
    #[rustfmt::skip]
    async fn choose<const IS_NEW: bool>(cx: Cx, holds: fn(&World) -> bool) {
        let mut new_upper = cx.until(holds).fuse();
        let [mut old_upper, mut new_lower] = [(); 2].map(|()| cx.until(holds).fuse());
        let mut old_lower = cx.until(holds).fuse();
        let (mut upper, mut lower) = match IS_NEW {
            true => (&mut new_upper, &mut new_lower),
            false => (&mut old_upper, &mut old_lower),
        };
        answer(cx, select_biased! { () = upper => "upper", () = lower => "lower" }).await;
    }
    let at_once = edited(|cx| choose::<false>(cx, |_| true), |cx| choose::<true>(cx, |_| true));
    assert_eq!(at_once.unwrap(), "upper");
    let later = |cx, part: futures::future::LocalBoxFuture<'static, ()>| all((part, get_rich(cx)));
    let rich = |world: &World| world.gold > 0;
    let old = move |cx| later(cx, choose::<false>(cx, rich).boxed_local());
    let new = move |cx| later(cx, choose::<true>(cx, rich).boxed_local());
    assert_eq!(Game::new(old).load_into(new).unwrap().play("e"), "upper");
    assert_eq!(Game::new(new).load_into(old).unwrap().play("e"), "upper");
}

#[test]
fn a_biased_peek_restores_after_its_lines_have_moved_with_or_without_its_mark() {
    async fn old(cx: Cx) {
        select_biased! { () = cx.event('a').fuse() => {}, () = async {}.fuse() => {} }
        cx.event('e').await;
        say(cx, "old");
    }
    async fn new(cx: Cx) {
        select_biased! { () = cx.event('a').fuse() => {}, () = async {}.fuse() => {} }
        cx.event('e').await;
        say(cx, "new");
    }
    assert_eq!(edited(old, new).unwrap(), "new");

    // As the first release wrote it.
    let marked = serde_json::to_string(&Game::new(old).save().unwrap()).unwrap();
    let unmarked = marked.replace(r#""state":[0,1]"#, r#""state":[]"#);
    assert_ne!(marked, unmarked);
    let (saved, world) = (serde_json::from_str(&unmarked).unwrap(), World::default());
    let behavior = Behavior::restore(&saved, &world, Options::new(), new).unwrap();
    assert_eq!(Game { behavior, world }.play("ae"), "new");
}

#[test]
fn what_the_first_release_saved_of_a_wait_that_beat_a_ready_branch_restores_on_other_lines() {
    async fn old(cx: Cx) {
        let winner = cx.until(|_| true).now_or_never().map_or("block", |()| "wait");
        answer(cx, winner).await;
    }
    async fn new(cx: Cx) {
        let winner = cx.until(|_| true).now_or_never().map_or("block", |()| "wait");
        answer(cx, winner).await;
    }
    let marked = serde_json::to_string(&Game::new(old).save().unwrap()).unwrap();
    let unmarked = marked.replace(r#""state":[0,2]"#, r#""state":[]"#);
    assert_ne!(marked, unmarked);
    let (saved, world) = (serde_json::from_str(&unmarked).unwrap(), World::default());
    let behavior = Behavior::restore(&saved, &world, Options::new(), new).unwrap();
    assert_eq!(Game { behavior, world }.play("e"), "wait");
}

#[test]
fn a_select_whose_lines_have_moved_is_not_guessed_at() {
    async fn old(cx: Cx) {
        let winner = select! {
            () = cx.until(|_| true).fuse() => "upper",
            () = cx.until(|_| true).fuse() => "lower",
        };
        answer(cx, winner).await;
    }
    async fn new(cx: Cx) {
        let winner = select! {
            () = cx.until(|_| true).fuse() => "upper",
            () = cx.until(|_| true).fuse() => "lower",
        };
        answer(cx, winner).await;
    }
    for _ in 0..20 {
        assert_mentions(&edited(old, new).unwrap_err().to_string(), &["shuffles", file!()]);
    }
}

#[test]
fn a_join_that_rotates_keeps_its_first_order_when_its_lines_have_moved() {
    async fn old(cx: Cx) {
        let (ended, waiting) = (cx.until(|_| true), cx.until(|world| world.paused));
        tokio::join!(ended.map(|()| say(cx, "ended")), waiting, answer(cx, "old"));
    }
    async fn new(cx: Cx) {
        let ended = cx.until(|_| true).map(|()| say(cx, "ended"));
        let waiting = cx.until(|world| world.paused).map(|()| say(cx, "paused"));
        tokio::join!(ended, waiting, answer(cx, "new"));
    }
    assert_eq!(Game::new(old).load_into(new).unwrap().play("|e"), "paused new");
}

#[test]
fn a_wait_that_was_added_to_a_foreign_join_is_noticed() {
    let old = |cx| answer(cx, "e").unless(cx.event('q')).map(drop);
    let new = move |cx: Cx| futures::future::join(cx.sleep(ms(1)), old(cx));
    assert!(matches!(Game::new(old).load_into(new), Err(Error::Diverged { .. })));
}
