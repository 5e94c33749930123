//! Law 3: when conditions are looked at.

use behaviors::prelude::*;

use crate::support::{Cx, Host, World, after, ms, on, say, say_when, stay};

async fn flagged(cx: Cx, word: &str) {
    cx.until(World::is_flagged).await;
    say_when(cx, word);
}

#[test]
fn a_condition_that_holds_ends_at_once() {
    let mut host = Host::new(|cx| flagged(cx, "seen"));
    host.world.flag = true;
    assert_eq!(host.start(), "seen@0 done");
}

#[test]
fn landing_does_not_swallow_the_jump_fed_right_after_it() {
    let mut host = Host::new(|cx| async move {
        flagged(cx, "landed").await;
        on(cx, 'j', "jumped").await;
    });
    assert_eq!(host.feed('j'), "");
    host.world.flag = true;
    assert_eq!(host.feed('j'), "landed@0 jumped done");
}

#[test]
fn the_look_before_a_tick_is_at_the_old_clock() {
    let mut host = Host::new(|cx| async move {
        flagged(cx, "seen").await;
        after(cx, 3, "slept").await;
    });
    host.tick(10);
    host.world.flag = true;
    assert_eq!(host.tick(10), "seen@10 slept@13 done");
}

#[test]
fn a_death_that_lasts_only_between_two_deadlines_is_not_missed() {
    let mut host = Host::new(|cx| {
        flagged(cx, "dead").meanwhile(async move {
            cx.sleep(ms(4)).await;
            cx.with(|world| world.flag = true);
            cx.sleep(ms(1)).await;
            cx.with(|world| world.flag = false);
        })
    });
    assert_eq!(host.tick(16), "dead@4 done");
}

#[test]
fn every_kind_of_write_brings_another_look() {
    fn after_feed_and_tick<F: IntoFuture + 'static>(writer: fn(Cx) -> F) -> String {
        let mut host = Host::new(move |cx| flagged(cx, "seen").meanwhile(writer(cx)));
        assert_eq!(host.start(), "");
        match host.feed('x') {
            nothing if nothing.is_empty() => host.tick(2),
            said => said,
        }
    }
    fn raise(world: &mut World) {
        world.flag = true;
    }
    let by_event = [
        after_feed_and_tick(|cx| cx.each(|_, world| raise(world))),
        after_feed_and_tick(|cx| cx.during(|_| {}, raise, never()).unless(cx.event('x'))),
        after_feed_and_tick(|cx| {
            cx.during(|_| {}, raise, never()).interrupted_by(move || cx.event('x'), |()| never())
        }),
        after_feed_and_tick(|cx| async move {
            let _exit = cx.defer(raise);
            cx.event('x').await;
        }),
    ];
    assert_eq!(by_event, ["seen@0 done"; 4]);
    let by_frame = [
        after_feed_and_tick(|cx| cx.each_frame(|_, world| raise(world))),
        after_feed_and_tick(|cx| cx.tween(ms(9), |world, t| world.flag = t > 0.0)),
    ];
    assert_eq!(by_frame, ["seen@2 done"; 2]);
}

#[test]
fn a_chain_against_written_order_settles_within_one_call() {
    let mut host = Host::new(|cx| async move {
        let link = |number| async move {
            cx.until(move |world| world.log.len() == number).await;
            say(cx, number);
        };
        all((link(3), link(2), link(1), on(cx, 'a', 0))).await;
    });
    assert_eq!(host.feed('a'), "0 1 2 3 done");
}

#[test]
fn a_state_whose_ending_condition_holds_never_enters() {
    let mut host = Host::new(|cx| stay(cx, "run").unless(cx.until(World::is_flagged)));
    host.world.flag = true;
    assert_eq!(host.start(), "done:None");
}

#[test]
fn a_write_inside_a_skip_is_seen_by_a_condition_outside_it() {
    let mut host = Host::new(|cx| {
        let scene = async move {
            cx.sleep(ms(5)).await;
            cx.with(|world| world.flag = true);
            never().await
        };
        flagged(cx, "seen").meanwhile(cx.fast_forward_on(cx.event('s'), scene))
    });
    assert_eq!(host.feed('s'), "seen@0 done");
}
