//! Finding the work that a load would do again.

use behaviors::actor::Reply;
use behaviors::prelude::*;
use behaviors::save::RepeatKind::{self, Event, Race, Write};
use behaviors::save::find_repeats;

use crate::game::{Cx, Game, World, armored, key, pay};
use crate::support::{assert_mentions, ms};

/// Each finding with the text of its line.
fn found<F: IntoFuture + 'static>(
    keys: &str,
    make: impl FnOnce(Cx) -> F + 'static,
) -> Vec<(RepeatKind, &'static str)> {
    let repeats = find_repeats(|| _ = Game::new(make).play(keys));
    let line =
        |number: u32| include_str!("repeats.rs").lines().nth(number as usize - 1).unwrap().trim();
    repeats.iter().map(|it| (it.kind, line(it.location.line()))).collect()
}

#[test]
fn a_reward_outside_a_checkpoint_or_early_in_an_open_one_is_found() {
    let quest = |cx: Cx| async move {
        key(cx, 'w').await;
        cx.with(|world| world.armor += 1);
        let errand = async {
            cx.write(|world| world.armor += 2);
            cx.sleep(ms(1)).await;
            cx.with(|world| world.armor += 3);
        };
        cx.checkpoint("errand", errand).await;
    };
    assert_eq!(
        found("w9", quest),
        [
            (Write, "cx.with(|world| world.armor += 1);"),
            (Write, "cx.write(|world| world.armor += 2);")
        ]
    );
}

#[test]
fn an_event_that_would_be_waited_for_twice_is_found() {
    let knocks = |cx: Cx| async move {
        cx.event('a').await;
        cx.event('b').await;
    };
    assert_eq!(
        found("ab", move |cx| cx.checkpoint("knocks", knocks(cx))),
        [(Event, "cx.event('a').await;")]
    );
}

#[test]
fn a_race_is_found_unless_its_winner_is_kept() {
    let hurry = |cx: Cx| async move {
        cx.timeout(ms(5), key(cx, 'a')).await;
    };
    assert_eq!(found("5", hurry), [(Race, "cx.timeout(ms(5), key(cx, 'a')).await;")]);
    assert_eq!(found("a", hurry), []);
    assert_eq!(found("5", move |cx| cx.checkpoint("hurry", hurry(cx))), []);
    assert_eq!(found("5", |cx| first((key(cx, 'a'), cx.kept_sleep("late", ms(5))))), []);
}

#[test]
fn a_defer_whose_acquisition_is_repeated_is_found() {
    let borrow = |cx: Cx| async move {
        cx.with(|world| world.armor += 5);
        let _give_back = cx.defer(|world| world.armor -= 5);
        key(cx, 'x').await;
    };
    assert_eq!(
        found("x", move |cx| cx.checkpoint("loan", borrow(cx))),
        [(Write, "cx.with(|world| world.armor += 5);")]
    );
}

#[test]
fn states_writes_on_each_frame_finished_rounds_and_marked_parts_are_fine() {
    let fine = |cx: Cx| {
        let round = move || async move {
            cx.repeatable(async {
                cx.with(|world| world.state = 0);
                cx.event('a').await
            })
            .await;
            pay(cx, "wage").await;
            armored(cx, 1, cx.tween(ms(3), |world, _| world.state += 1)).await;
            cx.with(|world| world.armor += 1);
        };
        all((
            forever(round),
            cx.each_frame(|_, world| world.state += 1),
            cx.each(|_, world| world.state += 1),
        ))
    };
    assert_eq!(found("a11a1a9", fine), []);
}

#[test]
fn on_a_stage_a_spawn_is_a_write_and_what_ends_within_the_call_is_not_repeated() {
    let repeats = find_repeats(|| {
        let mut stage = Stage::<char, World>::new();
        stage.spawn(|cx| async move {
            cx.with(|world| world.armor += 1);
            never().await
        });
        stage.spawn_as(1, |cx, _, stage| async move {
            cx.checkpoint("echo", async {
                stage.post('e');
                cx.event('e').await
            })
            .await;
            stage.spawn(|_| never());
            never().await
        });
        stage.start(&mut World::default());
    });
    assert_eq!(repeats.len(), 1);
    assert_mentions(&repeats[0].to_string(), &[file!(), "make this change again"]);
}

#[test]
fn a_child_that_a_load_would_spawn_again_is_found() {
    let quest = |cx: Cx| {
        cx.children(move |children| async move {
            key(cx, 'w').await;
            let reward = move || async move { cx.with(|world| world.armor += 1) };
            cx.checkpoint("first", async { _ = children.spawn(reward()) }).await;
            children.spawn(reward());
            never().await
        })
    };
    assert_eq!(found("w", quest), [(Write, "children.spawn(reward());")]);
}

#[test]
fn a_question_is_a_repeat_only_if_its_answer_is_not_kept() {
    let count = |is_kept: bool| {
        let play = || {
            let mut stage = Stage::<Reply<()>>::new();
            let clerk = stage.spawn(|cx| async move {
                let reply = cx.wait(|reply| Some(reply.clone())).await;
                cx.sleep(ms(5)).await;
                reply.send(());
            });
            stage.spawn_as(1, move |cx, _, stage| async move {
                let ask = stage.ask(clerk, |reply| reply);
                let answer = if is_kept { cx.checkpoint("order", ask).await } else { ask.await };
                assert_eq!(answer, Some(()));
                never().await
            });
            (0..9).for_each(|_| stage.tick(ms(1), &mut ()));
            assert!(stage.take_faults().is_empty());
        };
        find_repeats(play).len()
    };
    assert_eq!([count(true), count(false)], [0, 1]);
}

#[test]
#[should_panic = "saw no behavior that keeps progress"]
fn a_play_that_keeps_no_progress_is_no_clean_bill() {
    find_repeats(|| _ = Behavior::new(|cx| key(cx, 'w')).start(&mut World::default()));
}
