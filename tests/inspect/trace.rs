//! The history of named states.

use behaviors::inspect::Change;
use behaviors::prelude::*;

use crate::inspected;
use crate::support::{Host, ms, panic_of};

/// Each entry as its sign, its name and its time in milliseconds.
fn entries<T>(host: &Host<T>) -> String {
    let trace = host.behavior.trace().unwrap();
    let words = trace.entries().map(|entry| {
        let sign = match entry.change {
            Change::Entered => '+',
            Change::Left => '-',
            Change::Froze => '[',
            Change::Resumed => ']',
            other => panic!("{other:?}"),
        };
        format!("{sign}{}@{}", entry.name, entry.at.as_millis())
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn states_enter_from_the_outside_and_freeze_and_leave_from_the_inside() {
    let mut host = inspected(|cx| {
        let body = cx.sleep(ms(10)).named("in").named("out");
        body.interrupted_by(move || cx.event('h'), move |()| cx.sleep(ms(1_500)).named("hurt"))
    });
    host.tick(4);
    host.feed('h');
    host.tick(9_999);
    let expected = [
        "    0.000 s  enter   out",
        "    0.000 s  enter   in",
        "    0.004 s  freeze  in",
        "    0.004 s  freeze  out",
        "    0.004 s  enter   hurt",
        "    1.504 s  leave   hurt",
        "    1.504 s  resume  out",
        "    1.504 s  resume  in",
        "    1.510 s  leave   in",
        "    1.510 s  leave   out",
    ];
    assert_eq!(host.behavior.trace().unwrap().to_string().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn times_are_on_the_behavior_s_clock() {
    let mut host = inspected(|cx| async move {
        cx.time_scale(|_| 0.5, cx.sleep(ms(10)).named("slow")).await;
        cx.fast_forward_on(async {}, cx.sleep(ms(900)).named("skipped")).await;
    });
    host.tick(50);
    assert_eq!(entries(&host), "+slow@0 -slow@20 +skipped@20 -skipped@20");
}

#[test]
fn states_leave_on_a_lost_race_a_cancel_and_a_panic() {
    let host = || {
        let mut host = inspected(|cx| {
            let racer = never().named("racer").unless(cx.event('x'));
            let paused = cx.pause_while(|world| world.flag, never().named("paused"));
            all((racer, paused, cx.each(|&event, _| assert_ne!(event, 'p')))).named("root")
        });
        host.tick(1);
        host.world.flag = true;
        host.feed('x');
        host.tick(2);
        host
    };
    let (mut cancelled, mut panicked) = (host(), host());
    cancelled.cancel();
    panic_of(|| panicked.feed('p'));
    let expected = "+root@0 +racer@0 +paused@0 [paused@1 -racer@1 -paused@3 -root@3";
    assert_eq!([entries(&cancelled), entries(&panicked)], [expected; 2]);
}

#[test]
fn only_the_latest_changes_are_kept() {
    for (history, expected, dropped) in [(0, "", 201), (3, "+beat@99 -beat@100 +beat@100", 198)] {
        let mut host = Host::new(|cx| forever(move || cx.sleep(ms(1)).named("beat")));
        host.behavior.inspect(history);
        host.tick(100);
        assert_eq!(
            (entries(&host).as_str(), host.behavior.trace().unwrap().dropped()),
            (expected, dropped)
        );
    }
}

#[test]
fn switching_on_again_starts_afresh_with_the_states_of_that_moment() {
    let mut host = inspected(|cx| cx.sleep(ms(10)).named("nap"));
    host.tick(4);
    let earlier = host.behavior.trace().unwrap();
    host.behavior.inspect(9);
    host.tick(9);
    assert_eq!((entries(&host).as_str(), earlier.entries().len()), ("+nap@4 -nap@10", 1));
}

#[test]
fn a_nested_behavior_has_a_trace_of_its_own() {
    let host = inspected(|_| {
        let hosting = async {
            assert_eq!(Host::new(|_| async {}.named("plain")).start(), "done");
            assert_eq!(entries(&inspected(|_| never().named("inner"))), "+inner@0");
            never().named("after").await
        };
        hosting.named("outer")
    });
    assert_eq!(entries(&host), "+outer@0 +after@0");
}
