//! The table of transitions that were seen.

use behaviors::prelude::*;

use crate::inspected;
use crate::support::{Cx, Host, ms};

async fn door(cx: Cx) -> Never {
    loop {
        first! {
            () = cx.event('o').named("shut") => cx.event('c').named("open").await,
            () = cx.event('l') => cx.event('u').named("locked").await,
        }
    }
}

fn rows_after<T: std::fmt::Debug>(host: &mut Host<T>, events: &str) -> Vec<String> {
    for event in events.chars() {
        host.tick(1);
        host.feed(event);
    }
    let rows = host.behavior.trace().unwrap().transitions().rows;
    rows.iter()
        .map(|row| format!("{}>{} {}", row.from.as_deref().unwrap_or(""), row.to, row.times))
        .collect()
}

#[test]
fn rows_text_and_diagram_count_the_same_transitions() {
    let mut host = inspected(door);
    assert_eq!(
        rows_after(&mut host, "ocluoc"),
        [">shut 1", "shut>open 2", "shut>locked 1", "open>shut 2", "locked>shut 1"]
    );
    let transitions = host.behavior.trace().unwrap().transitions();
    let table = [
        "from     to      times",
        "(start)  shut        1",
        "shut     open        2",
        "shut     locked      1",
        "open     shut        2",
        "locked   shut        1",
    ];
    assert_eq!(transitions.to_string().lines().collect::<Vec<_>>(), table);
    let diagram = [
        "stateDiagram-v2",
        "state \"shut\" as s0",
        "state \"open\" as s1",
        "state \"locked\" as s2",
        "[*] --> s0",
        "s0 --> s1",
        "s0 --> s2",
        "s1 --> s0",
        "s2 --> s0",
    ];
    assert_eq!(transitions.mermaid().lines().map(str::trim).collect::<Vec<_>>(), diagram);
}

#[test]
fn parallel_branches_do_not_mix() {
    let mut host = inspected(|cx| {
        let lamp = forever(move || async move {
            cx.event('o').named("dark").await;
            cx.event('x').named("lit").await;
        });
        all((door(cx), lamp)).named("house")
    });
    let rows = [">shut 1", "shut>open 1", "open>shut 1", ">dark 1", "dark>lit 1", "lit>dark 1"];
    assert_eq!(rows_after(&mut host, "oxc"), rows);
}

#[test]
fn an_outer_state_appears_only_where_time_passed_in_it_alone() {
    let mut host = inspected(|cx| {
        let inside = async move {
            cx.event('1').named("a").await;
            cx.event('2').named("b").await;
            cx.sleep(ms(1)).await;
            never().named("c").await
        };
        inside.named("outer")
    });
    assert_eq!(rows_after(&mut host, "12.."), [">a 1", "a>b 1", "b>outer 1", "outer>c 1"]);
}

#[test]
fn a_handler_follows_the_state_that_it_interrupted() {
    let mut host = inspected(|cx| {
        door(cx).interrupted_by(move || cx.event('h'), move |()| cx.event('r').named("jammed"))
    });
    let rows = [
        ">shut 1",
        "shut>jammed 1",
        "shut>open 1",
        "jammed>shut 1",
        "jammed>open 1",
        "open>jammed 1",
    ];
    assert_eq!(rows_after(&mut host, "hrohr"), rows);
}

#[test]
fn a_trace_that_has_lost_its_beginning_invents_no_transition() {
    for history in 0..12 {
        let mut host = Host::new(|cx| door(cx).named("door"));
        host.behavior.inspect(history);
        for row in rows_after(&mut host, "ocluocluoclu") {
            let possible = ["shut>open", "shut>locked", "open>shut", "locked>shut", ">"];
            assert!(
                possible.iter().any(|it| row.starts_with(it)),
                "{row} with a history of {history}"
            );
        }
    }
}
