//! Each misuse panics with the user's line and what to do.

use std::cell::Cell;
use std::rc::Rc;

use behaviors::prelude::*;
use futures::executor::block_on;

use crate::support::{Cx, Host, assert_mentions, line_at, ms, panic_of};

/// A `Cx` whose behavior is alive and between steps.
fn escaped_cx() -> (Cx, Host<Never>) {
    let escaped = Rc::new(Cell::new(None));
    let slot = Rc::clone(&escaped);
    let mut host = Host::new(move |cx| {
        slot.set(Some(cx));
        never()
    });
    host.start();
    (escaped.get().unwrap(), host)
}

/// Tries `misuse`, which is on the caller's line, outside any step and in another behavior's.
#[track_caller]
fn assert_needs_its_behavior<F: IntoFuture + 'static>(misuse: fn(Cx) -> F) {
    let (cx, _owner) = escaped_cx();
    let outside = panic_of(|| block_on(misuse(cx).into_future()));
    let elsewhere = panic_of(|| Host::new(move |_| async move { _ = misuse(cx).await }).start());
    for message in [outside, elsewhere] {
        assert_mentions(
            &message,
            &[&line_at(0), "outside its own behavior", "give each behavior its own"],
        );
    }
}

#[test]
fn actions_outside_their_behavior() {
    assert_needs_its_behavior(|cx| async move { cx.with(|_| {}) });
    assert_needs_its_behavior(|cx| async move { cx.get(|_| {}) });
    assert_needs_its_behavior(|cx| async move { cx.now() });
    assert_needs_its_behavior(|cx| async move { drop(cx.defer(|_| {})) });
}

#[test]
fn waits_outside_their_behavior() {
    assert_needs_its_behavior(|cx| cx.wait(|_| Some(())));
    assert_needs_its_behavior(|cx| cx.event('a'));
    assert_needs_its_behavior(|cx| cx.event_if('a', |_| true));
    assert_needs_its_behavior(|cx| cx.until(|_| true));
    assert_needs_its_behavior(|cx| cx.sleep(ms(0)));
    assert_needs_its_behavior(|cx| cx.frame());
    assert_needs_its_behavior(|cx| cx.tween(ms(0), |_, _| {}));
    assert_needs_its_behavior(|cx| cx.each(|_, _| {}));
    assert_needs_its_behavior(|cx| cx.each_frame(|_, _| {}));
}

#[test]
fn combinators_outside_their_behavior() {
    assert_needs_its_behavior(|cx| cx.timeout(ms(1), never()));
    assert_needs_its_behavior(|cx| cx.during(|_| {}, |_| {}, never()));
    assert_needs_its_behavior(|cx| cx.filter(|_| true, never()));
    assert_needs_its_behavior(|cx| cx.pause_while(|_| true, never()));
    assert_needs_its_behavior(|cx| cx.time_scale(|_| 1.0, never()));
    assert_needs_its_behavior(|cx| cx.fast_forward_on(never(), never()));
}

#[test]
fn a_cx_on_another_thread_while_its_behavior_steps() {
    let mut host = Host::new(|cx| async move {
        let message = std::thread::spawn(move || panic_of(|| cx.with(|_| {}))).join().unwrap();
        assert_mentions(&message, &[&line_at(-1), "outside its own behavior"]);
    });
    assert_eq!(host.start(), "done");
}

#[test]
fn an_outer_cx_inside_a_nested_behavior() {
    let mut host = Host::new(|outer| async move {
        Host::new(move |_| async move { outer.get(|_| {}) }).start();
    });
    assert_mentions(&panic_of(|| host.start()), &[&line_at(-2), "outside its own behavior"]);
}

#[track_caller]
fn assert_borrows_twice<F: IntoFuture + 'static>(misuse: fn(Cx) -> F) {
    let mut host = Host::new(move |cx| async move { _ = misuse(cx).await });
    let message = panic_of(|| [host.feed('a'), host.tick(1)]);
    assert_mentions(&message, &[&line_at(0), "already borrowed", "Use the reference"]);
}

#[test]
fn the_world_while_it_is_borrowed() {
    assert_borrows_twice(|cx| async move { cx.with(|_| cx.with(|_| {})) });
    assert_borrows_twice(|cx| async move { cx.with(|_| cx.get(|_| {})) });
    assert_borrows_twice(|cx| async move { cx.get(|_| cx.with(|_| {})) });
    assert_borrows_twice(|cx| async move { cx.with(|_| drop(cx.defer(|_| {}))) });
    assert_borrows_twice(|cx| cx.until(move |_| cx.with(|_| true)));
    assert_borrows_twice(|cx| cx.each(move |_, _| cx.get(|_| {})));
    assert_borrows_twice(|cx| cx.each_frame(move |_, _| cx.with(|_| {})));
    assert_borrows_twice(|cx| cx.during(move |_| cx.with(|_| {}), |_| {}, never()));
}

#[test]
fn a_misuse_that_is_caught_leaves_the_world_usable() {
    let mut host = Host::new(|cx| async move {
        panic_of(|| cx.with(|_| cx.with(|_| {})));
        cx.with(|world| world.say("fine"));
    });
    assert_eq!(host.start(), "fine done");
}
