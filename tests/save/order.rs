//! Code that leaves no entry in the journal still runs in its place.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::pin::pin;

use behaviors::prelude::*;
use behaviors::save::repeat_saved;

use crate::game::{Cx, Game, World, say};
use crate::support::ms;

/// Saves after `before`, and expects a copy to answer `?` as the original does.
#[track_caller]
fn assert_answer<F>(make: impl Fn(Cx) -> F + Copy + 'static, before: &str, answer: &str)
where
    F: Future<Output = ()> + 'static,
{
    let mut original = Game::new(make);
    original.play(before);
    let mut copy = original.load_into(make).unwrap();
    assert_eq!([original.play("?"), copy.play("?")], [answer; 2]);
}

async fn answer(cx: Cx, word: impl ToString) {
    cx.event('?').await;
    say(cx, word);
}

#[test]
fn a_wait_does_not_end_before_a_later_branch_has_run() {
    async fn siblings(cx: Cx) {
        let shared = Cell::new("early");
        let reader = cx.fast_forward_on(async {}, async {
            cx.event('a').await;
            shared.get()
        });
        answer(cx, all((reader, async { shared.set("late") })).await.0).await;
    }
    assert_answer(siblings, "a", "late");
}

#[test]
fn a_borrowed_wait_does_not_win_a_race_that_it_lost() {
    async fn peek(cx: Cx) {
        let mut slow = pin!(cx.sleep(ms(5)));
        let mut losses = 0;
        while losses < 3 && first! { () = &mut slow => false, () = async {} => true } {
            losses += 1;
        }
        slow.await;
        answer(cx, losses).await;
    }
    assert_answer(peek, "5", "3");
    assert_answer(|cx| cx.fast_forward_on(async {}, peek(cx)), "", "3");
}

#[test]
fn a_condition_does_not_end_ahead_of_the_write_that_made_it_true() {
    async fn peek(cx: Cx) {
        let mut rich = pin!(cx.until(|world| world.gold > 0));
        let was_rich = first! { () = &mut rich => true, () = async {} => false };
        cx.write(|world| world.gold = 1);
        rich.await;
        answer(cx, was_rich).await;
    }
    assert_answer(peek, "", "false");
}

/// Whether `part` ends in one poll.
async fn ends_at_once(part: impl Future) -> bool {
    first! { _ = part => true, () = async {} => false }
}

#[test]
fn a_part_that_lost_several_races_in_one_step_loses_them_again() {
    async fn peek_twice(cx: Cx, part: impl Future) {
        let mut part = pin!(part);
        let early = [ends_at_once(&mut part).await, ends_at_once(&mut part).await];
        cx.write(|world| world.gold = 1);
        answer(cx, format!("{early:?}{}", ends_at_once(part).await)).await;
    }
    let rich = |world: &World| world.gold > 0;
    let expected = "[false, false]true";
    assert_answer(move |cx| peek_twice(cx, cx.until(rich)), "", expected);
    assert_answer(
        move |cx| peek_twice(cx, cx.pause_while(move |it| !rich(it), async {})),
        "",
        expected,
    );
}

#[test]
fn a_borrowed_stopper_or_skipper_does_not_end_ahead_of_its_write() {
    async fn peek(cx: Cx) {
        let mut rich = pin!(cx.until(|world| world.gold > 0));
        for _ in 0..2 {
            async {}.unless(&mut rich).await.expect("there is no gold yet");
        }
        cx.fast_forward_on(&mut rich, async {}).await;
        cx.write(|world| world.gold = 1);
        answer(cx, ends_at_once(rich).await).await;
    }
    assert_answer(peek, "", "true");
}

#[test]
fn a_borrowed_fast_clock_passes_all_its_deadlines_before_the_next_branch_begins() {
    async fn hurry(cx: Cx) {
        let nanosecond = std::time::Duration::from_nanos(1);
        let mut fast = pin!(cx.time_scale(|_| 10.0, async {
            for _ in 0..3 {
                cx.sleep(nanosecond).await;
            }
            cx.event('x').await;
        }));
        for _ in 0..2 {
            first((cx.sleep(nanosecond), &mut fast, never())).await;
        }
        answer(cx, "done").await;
    }
    assert_answer(hurry, "1", "done");
}

#[test]
fn a_round_does_not_begin_ahead_of_the_write_that_ended_the_last() {
    async fn peek(cx: Cx) {
        let mut rounds = pin!(repeat_saved(true, |is_first| async move {
            cx.until(|world| world.gold > 0).await;
            if is_first { Continue(false) } else { Break(()) }
        }));
        let had_ended = first! { () = &mut rounds => true, () = async {} => false };
        cx.write(|world| world.gold = 1);
        rounds.await;
        answer(cx, had_ended).await;
    }
    assert_answer(peek, "", "false");
}

#[test]
fn the_exits_of_a_cancelled_round_are_forgotten_with_it() {
    async fn shift(cx: Cx) {
        let round = || async {
            let _exit = cx.defer(|world| world.gold += 1);
            cx.frame().await;
        };
        forever(round).unless(cx.event('x')).await;
        answer(cx, cx.get(|world| world.gold)).await;
    }
    assert_answer(shift, "11x", "3");
}
