//! A body for other events.

use behaviors::prelude::*;

use crate::support::{Host, World, on};

fn digit(key: &char) -> Option<u32> {
    key.to_digit(10)
}

#[test]
fn the_body_hears_its_own_events_and_the_outer_cx_hears_all() {
    let mut host = Host::new(|outer| {
        outer.translate(digit, move |cx| {
            all((
                cx.each(|number, world| world.say(number * 2)),
                outer.each(|key, world| world.say(format!("'{key}'"))),
            ))
        })
    });
    assert_eq!(host.feed('4'), "8 '4'");
    assert_eq!(host.feed('x'), "'x'");
    assert_eq!(host.tick(5), "");
}

#[test]
fn an_event_is_seen_once_and_not_by_a_wait_that_begins_during_it() {
    let mut host = Host::new(|outer| async move {
        on(outer, '1', "outer").await;
        outer
            .translate(
                digit,
                |cx| async move { (cx.event(1).await, cx.wait(|&it| Some(it)).await).1 },
            )
            .await
    });
    assert_eq!([host.feed('1'), host.feed('1'), host.feed('2')], ["outer", "", "done:2"]);
}

#[test]
fn exit_actions_work_with_its_cx_and_it_nests_with_focus() {
    let mut host = Host::new(|cx| {
        cx.translate(digit, |cx| {
            cx.focus(
                |world: &mut World| Some(&mut world.log),
                |cx| {
                    cx.translate(
                        |number| Some(number % 2 == 1),
                        |cx| async move {
                            let _exit = cx.defer(|log| log.push("exit".into()));
                            cx.each(|is_odd, log| log.push(is_odd.to_string())).await
                        },
                    )
                },
            )
        })
    });
    assert_eq!([host.feed('3'), host.feed('x'), host.feed('4')], ["true", "", "false"]);
    assert_eq!(host.cancel(), "exit");
}
