//! States that are polled by `&mut`, and so can miss a freeze or a resume.

use std::pin::pin;

use behaviors::prelude::*;

use crate::game::{Cx, Game};
use crate::support::ms;

fn state<F: IntoFuture>(cx: Cx, name: &'static str, body: F) -> impl Future<Output = F::Output> {
    cx.during(move |it| it.say(format!("+{name}")), move |it| it.say(format!("-{name}")), body)
}

/// Polls `aside` until `a` or a pause, and again 5 ms later.
async fn left_aside(cx: Cx) {
    let body = async move {
        state(cx, "over", async {}).await;
        let mut aside = pin!(state(cx, "aside", cx.event('x')));
        first((cx.event('a'), cx.until(|it| it.paused), aside.as_mut())).await;
        state(cx, "nap", cx.sleep(ms(5))).await;
        aside.unless(cx.event('q')).await;
    };
    body.interrupted_by(|| cx.event('!'), |()| cx.event('r')).await;
}

/// The interruption is cancelled, perhaps while the state is frozen.
async fn outlives_its_freezer(cx: Cx) {
    let mut kept = pin!(state(cx, "kept", cx.event('x')));
    kept.as_mut().interrupted_by(|| cx.event('!'), |()| cx.event('r')).unless(cx.event('a')).await;
    cx.sleep(ms(5)).await;
    kept.unless(cx.event('q')).await;
}

fn assert_any_save_goes_on_alike<F: Future<Output = ()> + 'static>(
    make: fn(Cx) -> F,
    script: &str,
) {
    for (before, after) in (0..script.len()).map(|at| script.split_at(at)) {
        let mut original = Game::new(make);
        original.play(before);
        let mut copy = original.load_into(make).unwrap().load_into(make).unwrap();
        assert_eq!(copy.save(), original.save(), "after {before:?}");
        assert_eq!(copy.play(after), original.play(after), "after {before:?}");
        assert!(copy.behavior.is_finished());
    }
}

#[test]
fn a_state_that_missed_a_freeze_is_still_set() {
    assert_any_save_goes_on_alike(left_aside, "a1!2r9q");
    let mut frozen = Game::new(left_aside);
    frozen.play("a1!");
    let mut copy = frozen.load_into(left_aside).unwrap();
    copy.behavior.cancel(&mut copy.world);
    assert_eq!(copy.world.log, ["-aside"]);
}

#[test]
fn a_state_that_missed_a_resume_is_still_unset() {
    assert_any_save_goes_on_alike(left_aside, "!|r1!r9x");
    assert_any_save_goes_on_alike(outlives_its_freezer, "!a19x");
    assert_any_save_goes_on_alike(outlives_its_freezer, "!ra19q");
}
