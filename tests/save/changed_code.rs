//! Which edits a restore notices, and which it cannot.

use std::ops::ControlFlow::Continue;

use behaviors::prelude::*;
use behaviors::save::{Error, repeat_saved};

use crate::game::{Cx, Game, say};
use crate::support::{assert_mentions, line_at, ms};

/// Plays `script` on the old code, and loads the save with the new.
macro_rules! edit {
    ($cx:ident, $script:literal, $old:block => $new:block) => {{
        let mut original = Game::new(|$cx: Cx| async move $old);
        original.play($script);
        original.load_into(|$cx: Cx| async move $new)
    }};
}

#[track_caller]
fn assert_diverges<T>(loaded: Result<Game<T>, Error>, parts: &[&str]) {
    let error = loaded.unwrap_err();
    assert!(matches!(error, Error::Diverged { .. }), "{error}");
    assert_mentions(&error.to_string(), parts);
}

#[test]
fn another_kind_of_wait_is_named_with_both_places() {
    let mut original = Game::new(|cx| cx.event('a'));
    let error = original.load_into(|cx| cx.frame()).unwrap_err().to_string();
    let saved = format!("where the saved behavior had an `event` (then on line {})", line!() - 2);
    assert_mentions(&error, &[&line_at(-2), "the code reaches a `frame`", &saved]);
}

#[test]
fn another_duration_is_noticed() {
    let sleep = edit!(cx, "", { cx.sleep(ms(5)).await } => { cx.sleep(ms(6)).await });
    assert_diverges(sleep, &["reaches a `sleep` of 6ms", "had a `sleep` of 5ms"]);
    let tween =
        edit!(cx, "", { cx.tween(ms(5), |_, _| ()).await } => { cx.tween(ms(6), |_, _| ()).await });
    assert_diverges(tween, &["reaches a `tween` of 6ms", "had a `tween` of 5ms"]);
    let limit =
        edit!(cx, "", { cx.timeout(ms(5), never()).await } => { cx.timeout(ms(6), never()).await });
    assert_diverges(limit, &["6ms", "5ms"]);
}

#[test]
fn an_added_removed_or_exchanged_access_is_noticed() {
    let added = edit!(cx, "", { cx.frame().await } => { say(cx, "new"); cx.frame().await });
    assert_diverges(added, &["reaches a `with`", "had a `frame`"]);
    let removed = edit!(cx, "", { cx.now(); cx.frame().await } => { cx.frame().await });
    assert_diverges(removed, &["reaches a `frame`", "had a `now`"]);
    let exchanged = edit!(cx, "", { cx.get(|_| ()); cx.frame().await } => { cx.read(|_| ()); cx.frame().await });
    assert_diverges(exchanged, &["reaches a `read`", "had a `get`"]);
}

#[test]
fn an_added_or_removed_branch_is_noticed() {
    let added =
        edit!(cx, "", { cx.frame().await } => { cx.frame().meanwhile(cx.event('a')).await });
    assert_diverges(added, &["reaches an `event`", "had gone no further"]);
    let removed =
        edit!(cx, "", { cx.frame().meanwhile(cx.event('a')).await } => { cx.frame().await });
    assert_diverges(removed, &["the code goes no further", "had an `event`"]);
}

#[test]
fn an_added_loop_or_clock_is_noticed() {
    let looped = edit!(cx, "", { cx.frame().await } => { forever(|| cx.frame()).await });
    assert_diverges(looped, &["reaches a loop"]);
    let paused =
        edit!(cx, "", { cx.frame().await } => { cx.pause_while(|_| false, cx.frame()).await });
    assert_diverges(paused, &["reaches a `pause_while`"]);
    let scaled =
        edit!(cx, "", { cx.frame().await } => { cx.time_scale(|_| 1.0, cx.frame()).await });
    assert_diverges(scaled, &["reaches a `time_scale`"]);
    let skipped =
        edit!(cx, "", { cx.frame().await } => { cx.fast_forward_on(never(), cx.frame()).await });
    assert_diverges(skipped, &["reaches a `fast_forward_on`"]);
    let pushed = edit!(cx, "", { cx.frame().await } => { cx.frame().interrupted_by(never, |_| never()).await });
    assert_diverges(pushed, &["reaches an `interrupted_by`"]);
}

#[test]
fn a_picker_that_now_refuses_the_saved_event_is_noticed() {
    let loaded = edit!(cx, "a", { cx.wait(|_| Some(())).await; never().await } => {
        cx.wait(|_| None::<()>).await;
        never().await
    });
    assert_diverges(loaded, &["does not accept what ended the saved one"]);
}

#[test]
fn an_earlier_end_is_noticed() {
    let behavior =
        edit!(cx, "a", { cx.event('a').await; never().await } => { cx.event('a').await });
    assert_diverges(behavior, &["the behavior ends after this"]);
    let round = edit!(cx, "a", {
        forever(|| async { cx.event('a').await; cx.event('b').await }).await
    } => {
        forever(|| cx.event('a')).await
    });
    assert_diverges(round, &["a round of this loop ends"]);
}

#[test]
fn a_loop_that_now_outlives_its_rival_is_noticed() {
    let loaded = edit!(cx, "a", {
        cx.event('a').meanwhile(forever(|| cx.frame())).await;
        std::future::pending::<()>().await
    } => {
        all((cx.event('a'), forever(|| cx.frame()))).await
    });
    assert_diverges(loaded, &["this loop is running, where the saved one was not"]);
}

#[test]
fn a_race_that_is_now_a_join_is_noticed() {
    let loaded = edit!(cx, "a", {
        first((cx.event('b'), cx.event('a'))).await;
        never().await
    } => {
        all((cx.event('b'), cx.event('a'))).await;
        never().await
    });
    assert_diverges(loaded, &["where the saved behavior had the end of a race"]);
}

#[test]
fn a_saved_value_that_does_not_fit_its_new_type_is_noticed() {
    let read = edit!(cx, "", { cx.read(|_| 1u8); never().await } => { cx.read(|_| (1u8, 2u8)); never().await });
    assert_diverges(read, &["this `read` returns another type"]);
    async fn idle<S>(state: S) -> std::ops::ControlFlow<(), S> {
        never().await;
        Continue(state)
    }
    let carried =
        edit!(_cx, "", { repeat_saved(7u8, idle).await } => { repeat_saved(true, idle).await });
    assert_diverges(carried, &["this loop carries another type"]);
}

#[test]
fn a_new_foreign_future_is_noticed() {
    let loaded = edit!(cx, "", { cx.frame().await } => {
        let (_sender, receiver) = futures::channel::oneshot::channel::<()>();
        cx.frame().meanwhile(receiver).await
    });
    assert_diverges(loaded, &["a foreign future waits"]);
}

#[test]
fn code_that_spins_after_it_has_diverged_is_stopped_by_the_budget() {
    let loaded =
        edit!(cx, "", { cx.frame().await } => { while cx.get(|world| world.gold) == 0 {} });
    assert_diverges(loaded, &["reaches a `get`"]);
}

#[test]
fn a_panic_in_the_replay_is_an_error_whatever_exit_actions_it_runs() {
    let loaded = edit!(cx, "", { never().meanwhile(cx.frame()).await } => {
        let _exit = cx.defer(|world| world.gold = 9);
        panic!("no such level")
    });
    let error = loaded.map(|game: Game| game.world).unwrap_err();
    assert!(matches!(error, Error::Panicked { .. }));
    assert_eq!(error.to_string(), "the behavior panicked while it was restored: no such level");
}

#[test]
fn a_panic_that_follows_from_a_divergence_is_reported_as_the_divergence() {
    let loaded = edit!(cx, "", { cx.frame().await } => { cx.with(|world| world.log.remove(0)) });
    assert_diverges(loaded, &["reaches a `with`"]);
}

/// These load without complaint. Each assertion shows what the copy then does.
mod unnoticed {
    use super::*;

    #[test]
    fn what_lies_ahead_is_the_new_code() {
        let loaded =
            edit!(cx, "", { cx.event('a').await } => { cx.event('b').await; say(cx, "new") });
        assert_eq!(loaded.unwrap().play("b"), "new");
    }

    #[test]
    fn pending_waits_of_one_kind_may_change_places() {
        let loaded = edit!(cx, "", { first((cx.event('a'), cx.event('b'))).await } => {
            all((cx.event('b'), cx.event('a'))).await;
            say(cx, "both")
        });
        assert_eq!(loaded.unwrap().play("ab"), "both");
    }

    #[test]
    fn a_with_runs_anew_on_the_old_world_and_its_write_is_lost() {
        let loaded = edit!(cx, "", { cx.with(|world| world.gold += 1); cx.event('a').await } => {
            let got = cx.with(|world| { world.gold += 50; world.gold });
            cx.event('a').await;
            say(cx, format!("{got} {}", cx.get(|world| world.gold)))
        });
        assert_eq!(loaded.unwrap().play("a"), "50 1");
    }

    #[test]
    fn a_read_gives_its_old_result_even_as_another_type_of_the_same_shape() {
        let loaded = edit!(cx, "", { cx.read(|_| 3u32); cx.event('a').await } => {
            let got = cx.read(|_| 100i32);
            cx.event('a').await;
            say(cx, got)
        });
        assert_eq!(loaded.unwrap().play("a"), "-2");
    }

    #[test]
    fn a_condition_that_has_ended_is_not_asked_again() {
        let loaded = edit!(cx, "", { cx.until(|_| true).await; cx.event('a').await } => {
            cx.until(|_| false).await;
            cx.event('a').await;
            say(cx, "passed")
        });
        assert_eq!(loaded.unwrap().play("a"), "passed");
    }

    #[test]
    fn a_new_state_is_unset_without_having_been_set_and_a_new_write_never_happens() {
        let loaded = edit!(cx, "", { cx.event('a').await } => {
            cx.write(|world| world.say("written"));
            let _exit = cx.defer(|world| world.say("deferred"));
            let body = cx.filter(|_| true, cx.event('a')).named("new");
            cx.during(|world| world.say("set"), |world| world.say("unset"), body).await
        });
        assert_eq!(loaded.unwrap().play("a"), "unset deferred");
    }

    #[test]
    fn a_new_scale_applies_from_the_restore_on() {
        let loaded = edit!(cx, "4", { cx.time_scale(|_| 1.0, cx.sleep(ms(10))).await } => {
            cx.time_scale(|_| 2.0, cx.sleep(ms(10))).await;
            say(cx, cx.now().as_millis())
        });
        assert_eq!(loaded.unwrap().play("9"), "7");
    }

    #[test]
    fn finished_rounds_and_a_first_state_are_gone() {
        fn count(cx: Cx, from: u32, by: u32) -> impl Future<Output = ()> {
            repeat_saved(from, move |total| async move {
                cx.event('a').await;
                say(cx, total + by);
                Continue(total + by)
            })
        }
        let loaded = edit!(cx, "aa", { count(cx, 0, 1).await } => { count(cx, 500, 10).await });
        assert_eq!(loaded.unwrap().play("a"), "12");
    }
}
