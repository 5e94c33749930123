//! Law 1: an event reaches each wait begun before it, once, in written order.

use behaviors::prelude::*;

use crate::support::{Host, after, ms, on, say};

#[test]
fn an_event_reaches_every_wait_in_written_order() {
    let mut host = Host::new(|cx| async move {
        all((on(cx, 'a', 1), all([on(cx, 'a', 2), on(cx, 'b', 3)]), on(cx, 'a', 4))).await;
    });
    assert_eq!(host.feed('a'), "1 2 4");
    assert_eq!(host.feed('a'), "");
    assert_eq!(host.feed('b'), "3 done");
}

#[test]
fn one_event_does_not_end_two_waits_in_a_row() {
    let mut host = Host::new(|cx| async move {
        on(cx, 'a', 1).await;
        on(cx, 'a', 2).await;
    });
    assert_eq!(host.feed('a'), "1");
    assert_eq!(host.feed('a'), "2 done");
}

#[test]
fn a_wait_begins_when_it_is_first_polled_and_not_when_it_is_made() {
    let mut host = Host::new(|cx| async move {
        let made_early = cx.event('a');
        cx.event('a').await;
        made_early.await;
    });
    assert_eq!(host.feed('a'), "");
    assert_eq!(host.feed('a'), "done");
}

#[test]
fn a_new_wait_does_not_see_an_old_event() {
    let mut host = Host::new(|cx| async move {
        after(cx, 100, "awake").await;
        cx.event('j').await;
    });
    assert_eq!(host.feed('j'), "");
    assert_eq!(host.tick(100), "awake@100");
    assert_eq!(host.feed('j'), "done");
}

#[test]
fn an_event_does_not_repeat_after_a_sleep() {
    let mut host = Host::new(|cx| {
        forever(move || async move {
            say(cx, cx.wait(|hit| hit.to_digit(10)).await);
            cx.sleep(ms(500)).await;
        })
    });
    assert_eq!([host.feed('1'), host.feed('2'), host.tick(500), host.tick(500)], ["1", "", "", ""]);
}

#[test]
fn an_event_is_seen_once_although_conditions_bring_more_steps() {
    let mut host = Host::new(|cx| async move {
        let woken_by_write = async {
            cx.until(|world| !world.log.is_empty()).await;
            on(cx, 'a', "late").await;
        };
        woken_by_write.meanwhile(cx.each(|event, world| world.say(event))).await;
    });
    assert_eq!(host.feed('a'), "a");
    assert_eq!(host.feed('a'), "late done");
}

#[test]
fn a_wait_cancelled_earlier_in_the_step_does_not_see_the_event() {
    let mut host =
        Host::new(|cx| first((on(cx, 'a', "winner"), cx.each(|_, world| world.say("loser")))));
    assert_eq!(host.feed('a'), "winner done");
}

#[test]
fn a_filter_hides_events_only_from_its_body() {
    let mut host = Host::new(|cx| {
        let echo = move |name: &'static str| {
            cx.each(move |event, world| world.say(format!("{name}:{event}")))
        };
        let inner = cx.filter(|&event| event != 'b', echo("inner"));
        all((cx.filter(|&event| event != 'a', all((inner, echo("outer")))), echo("free")))
    });
    assert_eq!(host.feed('a'), "free:a");
    assert_eq!(host.feed('b'), "outer:b free:b");
    assert_eq!(host.feed('c'), "inner:c outer:c free:c");
}

#[test]
fn a_wait_that_was_set_aside_misses_nothing_twice() {
    let mut host = Host::new(|cx| async move {
        let mut kept = cx.event('a');
        first((&mut kept, cx.event('b'))).await;
        say(cx, "between");
        kept.await;
    });
    assert_eq!(host.feed('b'), "between");
    assert_eq!(host.feed('a'), "done");
}

#[test]
fn a_combo_keeps_its_first_key() {
    fn matches(keys: &str) -> bool {
        let mut host = Host::new(|cx| async move {
            let next = || cx.wait(|&key| Some(key));
            let mut key = next().await;
            loop {
                if key != 'a' {
                    key = next().await;
                    continue;
                }
                key = next().await;
                if key == 'b' {
                    key = next().await;
                    if key == 'c' {
                        return;
                    }
                }
            }
        });
        keys.chars().any(|key| host.feed(key) == "done")
    }
    assert_eq!(["aabc", "ababc", "axbc"].map(matches), [true, true, false]);
}

#[test]
fn a_wait_begun_during_a_skip_does_not_see_the_event_that_skipped() {
    let mut host = Host::new(|cx| {
        cx.fast_forward_on(cx.event('s'), async move {
            cx.sleep(ms(1)).await;
            on(cx, 's', "again").meanwhile(after(cx, 1, "skipped")).await;
        })
    });
    assert_eq!([host.feed('s'), host.feed('s')], ["skipped@2", "again done"]);
}
