//! The live tree, as text and as data.

use std::cell::Cell;
use std::rc::Rc;

use behaviors::inspect::{ForkKind, NodeKind, WaitKind};
use behaviors::prelude::*;
use futures::future::join_all;

use crate::inspected;
use crate::support::{Cx, Host, World, ms};

/// Compares without source locations.
#[track_caller]
fn assert_tree<T>(host: &Host<T>, lines: &[&str]) {
    assert_eq!(format!("{:#}", host.behavior.tree().unwrap()).lines().collect::<Vec<_>>(), lines);
}

#[test]
fn each_wait_says_what_it_waits_for() {
    let mut host = inspected(|cx| {
        let events = all((cx.event('a'), cx.event_if('a', World::is_flagged), cx.each(|_, _| {})));
        let time = first((cx.sleep(ms(30)), cx.tween(ms(20), |_, _| {}), cx.each_frame(|_, _| {})));
        let next_frame = forever(move || cx.frame());
        all((
            events,
            time,
            next_frame,
            cx.until(World::is_flagged),
            never(),
            std::future::pending::<()>(),
        ))
    });
    host.tick(5);
    assert_tree(
        &host,
        &[
            "all",
            "├─ all",
            "│  ├─ event",
            "│  ├─ event World::is_flagged",
            "│  └─ each event",
            "├─ first",
            "│  ├─ sleep, 25ms left",
            "│  ├─ tween, 15ms left",
            "│  └─ each frame",
            "├─ frame",
            "├─ until World::is_flagged",
            "├─ never",
            "└─ (unseen)",
        ],
    );
}

#[test]
fn each_combinator_shows_its_body_first() {
    let host = inspected(|cx| {
        let body = cx.during(|_| {}, |_| {}, cx.filter(|_| true, never().named("body")));
        let skippable = cx.fast_forward_on(cx.event('s'), cx.time_scale(|_| 0.5, body));
        cx.timeout(ms(9), skippable)
            .interrupted_by(move || cx.frame(), |_| never())
            .meanwhile(never())
            .unless(cx.until(|_| false))
    });
    assert_tree(
        &host,
        &[
            "unless",
            "├─ meanwhile",
            "│  ├─ interrupted_by",
            "│  │  ├─ timeout",
            "│  │  │  ├─ fast_forward_on",
            "│  │  │  │  ├─ time_scale 0.5",
            "│  │  │  │  │  └─ body",
            "│  │  │  │  │     └─ never",
            "│  │  │  │  └─ event",
            "│  │  │  └─ sleep, 9ms left",
            "│  │  └─ frame",
            "│  └─ never",
            "└─ until",
        ],
    );
}

#[test]
fn both_forms_give_the_source_lines() {
    let line = line!();
    let mut host = inspected(|cx| async move {
        first! {
            () = cx.sleep(ms(9)).named("nap") => {}
        }
    });
    host.tick(2);
    let (tree, file) = (host.behavior.tree().unwrap(), file!());
    let (fork_line, wait_line) = (line + 2, line + 3);
    assert_eq!(
        tree.to_string(),
        format!("first  {file}:{fork_line}\n└─ nap\n   └─ sleep, 7ms left  {file}:{wait_line}\n")
    );

    let [fork] = &tree.roots[..] else { panic!("{tree:?}") };
    let (name, wait) = (&fork.children[0], &fork.children[0].children[0]);
    assert!(
        matches!(fork.kind, NodeKind::Fork { kind: ForkKind::First, location, .. } if location.line() == fork_line)
    );
    assert!(matches!(&name.kind, NodeKind::Named { name, .. } if name == "nap"));
    let NodeKind::Wait { kind, location, callback, time_left, .. } = wait.kind else {
        panic!("{wait:?}")
    };
    assert_eq!(
        (kind, location.line(), callback, time_left),
        (WaitKind::Sleep, wait_line, None, Some(ms(7)))
    );
    assert!(wait.children.is_empty() && !wait.frozen);
}

fn stunnable(cx: Cx) -> impl Future<Output = ()> {
    cx.sleep(ms(10))
        .named("spell")
        .interrupted_by(move || cx.event('h'), move |()| cx.sleep(ms(50)).named("stunned"))
}

#[test]
fn a_frozen_part_is_marked_and_its_time_stands() {
    let mut host = inspected(|cx| stunnable(cx).meanwhile(cx.each(|_, _| {})));
    host.tick(4);
    host.feed('h');
    host.tick(20);
    for _ in 0..2 {
        assert_tree(
            &host,
            &[
                "meanwhile",
                "├─ interrupted_by",
                "│  ├─ [frozen] spell",
                "│  │  └─ sleep, 6ms left",
                "│  └─ stunned",
                "│     └─ sleep, 30ms left",
                "└─ each event",
            ],
        );
        // A step that does not poll the frozen part must not lose it.
        host.feed('x');
    }
    let tree = host.behavior.tree().unwrap();
    let spell = &tree.roots[0].children[0].children[0];
    assert!(spell.frozen && spell.children[0].frozen);
    assert_eq!(tree.states(), ["stunned"]);
    host.tick(31);
    assert!(
        format!("{:#}", host.behavior.tree().unwrap())
            .contains("├─ spell\n│  │  └─ sleep, 5ms left\n")
    );
}

#[test]
fn a_frozen_part_inside_a_frozen_part_is_kept() {
    let mut host = inspected(|cx| cx.pause_while(World::is_flagged, stunnable(cx)));
    host.feed('h');
    host.world.flag = true;
    (0..3).for_each(|_| _ = host.tick(7));
    host.world.flag = false;
    host.tick(1);
    assert_tree(
        &host,
        &[
            "interrupted_by",
            "├─ [frozen] spell",
            "│  └─ sleep, 10ms left",
            "└─ stunned",
            "   └─ sleep, 49ms left",
        ],
    );
}

#[test]
fn time_left_is_on_the_wait_s_own_clock() {
    let mut host = inspected(|cx| cx.time_scale(|world| world.speed / 4.0, cx.sleep(ms(10))));
    host.tick(8);
    assert_tree(&host, &["time_scale 0.25", "└─ sleep, 8ms left"]);
}

#[test]
fn what_has_ended_is_gone() {
    let mut host = inspected(|cx| async move {
        first((cx.event('x').named("loser"), cx.event('a'))).await;
        all((cx.event('b').named("b"), cx.event('c').named("c"))).await;
    });
    host.feed('a');
    host.feed('b');
    assert_tree(&host, &["all", "└─ c", "   └─ event"]);
    host.feed('c');
    assert_tree(&host, &[]);
}

#[test]
fn it_can_be_switched_on_and_off_in_the_middle_of_a_run() {
    let mut host = Host::new(stunnable);
    host.tick(3);
    for left in ["│  └─ sleep, 6ms left", "│  └─ sleep, 5ms left"] {
        assert_eq!(host.behavior.tree(), None);
        host.behavior.inspect(0);
        assert_tree(&host, &[]);
        host.tick(1);
        assert_tree(&host, &["interrupted_by", "├─ spell", left, "└─ event"]);
        host.behavior.stop_inspecting();
    }
    host.feed('h');
    host.behavior.inspect(0);
    host.start();
    assert_tree(
        &host,
        &["interrupted_by", "├─ [frozen] (unseen)", "└─ stunned", "   └─ sleep, 50ms left"],
    );
}

#[test]
fn waits_under_a_foreign_combinator_are_shown_once_each() {
    let mut host =
        inspected(|cx| join_all((0..40).map(move |_| cx.event('a').named("child"))).named("join"));
    for _ in 0..2 {
        assert_eq!(
            host.behavior.tree().unwrap().states(),
            [&["join"][..], &["child"; 40]].concat()
        );
        host.feed('x');
    }
}

#[test]
fn looking_runs_no_user_code_and_moves_nothing() {
    let calls = Rc::new(Cell::new(0));
    let counter = Rc::clone(&calls);
    let mut host = inspected(|cx| async move {
        let called = || counter.replace(counter.get() + 1) == u32::MAX;
        let polled =
            std::future::poll_fn(|_| if called() { ().into() } else { std::task::Poll::Pending });
        cx.pause_while(|_| called(), first((polled, cx.until(|world| called() || world.flag))))
            .named("state")
            .await;
    });
    host.world.flag = true;
    let before = (calls.get(), host.behavior.needs());
    let (tree, trace) = (host.behavior.tree().unwrap(), host.behavior.trace().unwrap());
    let texts =
        [tree.to_string(), trace.to_string(), trace.timeline_svg(), trace.transitions().mermaid()];
    assert!(texts.iter().all(|text| text.contains("state")));
    assert_eq!((calls.get(), host.behavior.needs()), before);
    assert_eq!(host.start(), "done");
}
