//! Law 6: a frozen body gets no events and no time, and its states are unset.

use behaviors::prelude::*;
use futures::channel::oneshot;

use crate::support::{Cx, Host, World, after, farewell, ms, on, say, state, stay};

/// Frozen from `h` until `r`.
fn interruptible<F: IntoFuture>(cx: Cx, body: F) -> impl Future<Output = F::Output> {
    body.interrupted_by(move || cx.event('h'), move |()| state(cx, "hurt", cx.event('r')))
}

#[test]
fn states_are_unset_before_the_handler_and_set_again_after_it() {
    let mut host = Host::new(|cx| {
        interruptible(cx, async move {
            let _exit = farewell(cx, "body");
            state(cx, "outer", stay(cx, "inner")).await;
        })
    });
    assert_eq!(host.start(), "+outer +inner");
    assert_eq!(host.feed('h'), "-inner -outer +hurt");
    assert_eq!(host.feed('r'), "-hurt +outer +inner");
    assert_eq!(host.feed('h'), "-inner -outer +hurt");
    assert_eq!(host.cancel(), "~body -hurt");
}

#[test]
fn the_body_sees_no_event_from_the_one_that_froze_it_to_the_one_that_resumed_it() {
    let mut host = Host::new(|cx| interruptible(cx, cx.each(|event, world| world.say(event))));
    assert_eq!(
        ['a', 'h', 'b', 'r', 'c'].map(|event| host.feed(event)),
        ["a", "+hurt", "", "-hurt", "c"]
    );
}

#[test]
fn the_body_gets_no_time_and_no_frames() {
    let mut host = Host::new(|cx| {
        let frames = cx.each_frame(|dt, world| world.say(dt.as_millis()));
        after(cx, 10, "body")
            .meanwhile(frames)
            .interrupted_by(move || cx.event('h'), move |()| after(cx, 100, "handler"))
    });
    assert_eq!([host.tick(4), host.feed('h'), host.tick(99)], ["4", "", ""]);
    assert_eq!(host.tick(3), "handler@104 2");
    assert_eq!(host.tick(4), "body@10 done");
}

#[test]
fn triggers_are_ignored_while_the_handler_runs() {
    let mut host = Host::new(|cx| interruptible(cx, never()));
    assert_eq!(
        ['h', 'h', 'r', 'r', 'h'].map(|event| host.feed(event)),
        ["+hurt", "", "-hurt", "", "+hurt"]
    );
}

#[test]
fn the_handler_gets_the_value_of_the_trigger_which_wins_a_tie() {
    let mut host = Host::new(|cx| {
        on(cx, '7', "body").interrupted_by(
            move || cx.wait(|c| c.to_digit(10)),
            move |digit| async move { say(cx, digit) },
        )
    });
    assert_eq!([host.feed('7'), host.feed('7')], ["7", "7"]);
}

#[test]
fn a_deadline_that_ties_with_the_trigger_comes_on_resume() {
    let mut host = Host::new(|cx| {
        after(cx, 10, "body")
            .interrupted_by(move || cx.sleep(ms(10)), move |()| after(cx, 5, "handler"))
    });
    assert_eq!([host.tick(14), host.tick(1)], ["", "handler@15 body@10 done"]);
}

#[test]
fn on_resume_conditions_come_before_a_stale_state_is_set() {
    let mut host = Host::new(|cx| {
        interruptible(cx, async move {
            stay(cx, "run").unless(cx.until(World::is_flagged)).await;
            stay(cx, "fall").await;
        })
    });
    assert_eq!(host.feed('h'), "+run -run +hurt");
    host.world.flag = true;
    assert_eq!([host.tick(1), host.feed('r')], ["", "-hurt +fall"]);
}

#[test]
fn the_body_stays_frozen_if_the_next_trigger_ends_at_once() {
    let mut host = Host::new(|cx| {
        stay(cx, "body")
            .interrupted_by(move || cx.until(World::is_flagged), move |()| on(cx, 'r', "handled"))
    });
    host.start();
    host.world.flag = true;
    assert_eq!(host.feed('r'), "-body handled");
    host.world.flag = false;
    assert_eq!(host.feed('r'), "handled +body");
}

#[test]
fn pausing_one_part_does_not_stop_the_others() {
    let mut host = Host::new(|cx| async move {
        all((cx.pause_while(World::is_flagged, after(cx, 100, "paused")), after(cx, 100, "free")))
            .await;
    });
    assert_eq!(host.tick(40), "");
    host.world.flag = true;
    assert_eq!(host.tick(1_000), "free@100");
    host.world.flag = false;
    assert_eq!([host.tick(59), host.tick(1)], ["", "paused@100 done"]);
}

#[test]
fn a_pause_that_the_host_ends_lets_the_next_event_through() {
    let mut host =
        Host::new(|cx| cx.pause_while(World::is_flagged, state(cx, "on", on(cx, 'a', "a"))));
    host.start();
    host.world.flag = true;
    assert_eq!(host.feed('a'), "-on");
    host.world.flag = false;
    assert_eq!(host.feed('a'), "+on a -on done");
}

#[test]
fn a_body_resumes_only_when_every_pause_around_it_is_over() {
    let mut host = Host::new(|cx| {
        let body = async move {
            say(cx, "begun");
            stay(cx, "on").await;
        };
        cx.pause_while(|world| world.flag, cx.pause_while(|world| world.other_flag, body))
    });
    let mut set = |outer, inner| {
        (host.world.flag, host.world.other_flag) = (outer, inner);
        host.start()
    };
    assert_eq!([set(false, true), set(true, false), set(false, false)], ["", "", "begun +on"]);
    assert_eq!([set(false, true), set(true, false), set(false, true)], ["-on", "", ""]);
    assert_eq!(set(false, false), "+on");
}

#[test]
fn a_foreign_result_that_comes_during_a_freeze_waits_for_the_resume() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| interruptible(cx, receiver));
    host.feed('h');
    sender.send(7).unwrap();
    assert_eq!([host.start(), host.feed('r')], ["", "-hurt done:Ok(7)"]);
}

#[test]
fn a_body_that_ends_as_it_freezes_does_not_cut_the_handler_short() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| {
        state(cx, "body", receiver)
            .interrupted_by(move || cx.until(World::is_flagged), move |()| on(cx, 'r', "handled"))
    });
    host.start();
    sender.send(7).unwrap();
    host.world.flag = true;
    assert_eq!([host.start(), host.feed('r')], ["-body", "handled done:Ok(7)"]);
}
