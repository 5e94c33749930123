//! Checkpoints inside loops, choices and interruptions.

use behaviors::prelude::*;
use behaviors::priority;

use crate::game::{Cx, Game, key, pay};
use crate::support::{assert_mentions, ms, panic_of};

async fn shift(cx: Cx) {
    key(cx, 'w').await;
    pay(cx, "wage").await;
    cx.kept_sleep("craft", ms(5)).await;
}

async fn shifts(cx: Cx) -> Never {
    forever(|| shift(cx)).await
}

#[test]
fn a_save_does_not_grow_with_play() {
    let mut game = Game::new(|cx| {
        let choices = cx.switch(|_| (), move |()| key(cx, 'w'));
        all((
            shifts(cx),
            cx.checkpoint("choices", async {
                choices.await;
            }),
        ))
        .interrupted_by(move || key(cx, '!'), move |()| pay(cx, "ouch"))
    });
    game.play("w5!w2");
    let size = game.json().len();
    game.play(&"3!w2".repeat(200));
    assert!(game.json().len() < size + 5, "{}", game.json());
}

#[test]
fn a_load_goes_on_in_the_middle_of_a_round_and_later_rounds_are_whole() {
    let mut game = Game::new(shifts);
    assert_eq!(game.play("w5w3"), "wage wage");
    let mut loaded = game.load_into(shifts).unwrap();
    assert_eq!([loaded.play("1w"), loaded.play("1"), loaded.play("w")], ["", "", "wage"]);
}

#[test]
fn what_a_round_had_stored_is_dropped_and_reported_if_the_load_chooses_otherwise() {
    let mind = |cx: Cx| async move {
        priority! { cx, |world| world.is_paused => key(cx, 'r'), _ => shift(cx) }.await
    };
    let mut game = Game::new(mind);
    game.play("w1");
    game.world.is_paused = true;
    let mut loaded = game.load_into(mind).unwrap();
    assert_eq!(loaded.report(), [("craft", true), ("w", true), ("wage", true)]);
    loaded.world.is_paused = false;
    assert_eq!([loaded.play("r"), loaded.play("w")], ["", "wage"]);
}

#[test]
fn a_round_that_the_load_has_found_keeps_its_later_steps_until_it_ends() {
    let rounds = |cx: Cx| {
        forever(move || async move {
            key(cx, 'a').await;
            cx.sleep(ms(2)).await;
            pay(cx, "wage").await;
            key(cx, 'b').await;
        })
    };
    let mut game = Game::new(rounds);
    assert_eq!(game.play("a2"), "wage");
    let mut loaded = game.load_into(rounds).unwrap();
    assert_eq!([loaded.play("2b"), loaded.play("a2")], ["", "wage"]);
}

#[test]
fn a_game_that_is_saved_in_its_pause_menu_keeps_its_rounds() {
    let pausable = |cx: Cx| cx.pause_while(|world| world.is_paused, shifts(cx));
    let mut game = Game::new(pausable);
    game.play("w3");
    game.world.is_paused = true;
    for _ in 0..2 {
        game.play("9");
        game = game.load_into(pausable).unwrap();
        assert!(game.report().iter().all(|(_, is_dropped)| !is_dropped));
    }
    game.world.is_paused = false;
    assert_eq!([game.play("1w"), game.play("1w")], ["", "wage"]);
}

#[test]
fn loops_side_by_side_must_not_share_a_name_unless_each_is_in_a_checkpoint() {
    let job = |cx: Cx| async move {
        _ = forever(|| async {
            pay(cx, "wage").await;
            cx.event('x').await
        })
        .await
    };
    assert_mentions(
        &panic_of(|| Game::new(move |cx| all([job(cx), job(cx)]))),
        &["`wage`", "another loop's round"],
    );

    let both = move |cx: Cx| all(["east", "west"].map(|side| cx.checkpoint(side, job(cx))));
    let mut game = Game::new(both);
    assert_eq!([game.play(""), game.load_into(both).unwrap().play("")], ["wage wage", ""]);
}

#[test]
fn the_first_round_of_a_forever_finds_its_steps_behind_a_plain_wait_or_a_new_step() {
    let day = |cx| async move {
        pay(cx, "wage").await;
        key(cx, 'x').await
    };
    let old = move |cx: Cx| {
        forever(move || async move {
            cx.sleep(ms(1)).await;
            day(cx).await
        })
    };
    let new = move |cx: Cx| {
        forever(move || async move {
            key(cx, 'n').await;
            day(cx).await
        })
    };
    let mut game = Game::new(old);
    assert_eq!(game.play("1"), "wage");
    let mut same = game.load_into(old).unwrap().load_into(old).unwrap();
    assert_eq!([same.play("1x"), same.play("1")], ["", "wage"]);
    let mut patched = game.load_into(new).unwrap();
    assert_eq!([patched.play("nx"), patched.play("n")], ["", "wage"]);
}

#[test]
fn an_option_that_a_patch_ends_at_once_has_not_given_up() {
    let smith = |length| {
        move |cx: Cx| async move {
            let craft = || async {
                cx.kept_sleep("craft", ms(length)).await;
                pay(cx, "chair").await
            };
            priority! { cx, |_| true => craft(), _ => never() }.await
        }
    };
    let mut game = Game::new(smith(9));
    game.play("5");
    assert_eq!(game.load_into(smith(4)).unwrap().play("8"), "chair chair chair");
}

#[test]
fn an_interruption_whose_trigger_is_a_checkpoint_goes_on_in_its_handler() {
    let stunnable = |cx: Cx| {
        let stun = move |()| async move {
            cx.kept_sleep("stun", ms(4)).await;
            pay(cx, "up").await
        };
        shifts(cx).interrupted_by(move || key(cx, '!'), stun)
    };
    let mut game = Game::new(stunnable);
    game.play("w3!3");
    let mut loaded = game.load_into(stunnable).unwrap();
    assert_eq!(
        [loaded.play("1"), loaded.play("1w"), loaded.play("1w"), loaded.play("!4")],
        ["up", "", "wage", "up"]
    );
}

#[test]
fn repeat_is_numbered_like_a_for_loop() {
    use std::ops::ControlFlow::{Break, Continue};
    let three = |cx: Cx| {
        repeat(1, move |count| async move {
            shift(cx).await;
            if count < 3 { Continue(count + 1) } else { Break(()) }
        })
    };
    let mut game = Game::new(three);
    game.play("w5w5");
    assert_eq!(game.load_into(three).unwrap().play("w5w5w5"), "wage");
}
