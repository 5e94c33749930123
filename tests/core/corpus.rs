//! Programs with the logs that behavior.js (Elshad Shirinov, MIT) gives for them.

use std::path::Path;

use behaviors::prelude::*;
use futures::future::LocalBoxFuture;
use serde::Deserialize;
use serde_json::Value;

use crate::support::ms;

#[derive(Deserialize)]
struct Reference {
    program: Value,
    input: String,
    log: Vec<(usize, u64)>,
    done: bool,
}

fn play(cx: Cx<char, Vec<u64>>, node: &Value) -> LocalBoxFuture<'_, ()> {
    Box::pin(async move {
        let children = || node.as_array().unwrap()[1..].iter().map(|child| play(cx, child));
        let letter = || node[1].as_str().unwrap().parse::<char>().unwrap();
        let note_mark = || cx.with(|marks| marks.push(node[2].as_u64().unwrap()));
        match node[0].as_str().unwrap() {
            "on" => {
                cx.event(letter()).await;
                note_mark();
            }
            "sleep" => {
                cx.sleep(ms(node[1].as_u64().unwrap())).await;
                note_mark();
            }
            "seq" => {
                for child in children() {
                    child.await;
                }
            }
            "first" => first(children().collect::<Vec<_>>()).await,
            "all" => _ = all(children().collect::<Vec<_>>()).await,
            "forever" => match forever(|| play(cx, &node[1])).await {},
            "without" => cx.filter(|&event| event != letter(), play(cx, &node[2])).await,
            unknown => panic!("unknown node {unknown}"),
        }
    })
}

#[test]
#[ignore = "needs BEHAVIORS_CORPUS"]
fn reference_programs_give_the_recorded_logs() {
    let corpus = std::env::var_os("BEHAVIORS_CORPUS").expect("BEHAVIORS_CORPUS names the corpus");
    let lines = std::fs::read_to_string(Path::new(&corpus).join("reference-traces.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 300);
    for line in lines.lines() {
        let Reference { program, input, log: expected, done } = serde_json::from_str(line).unwrap();
        let mut behavior = Behavior::new(|cx| async move { play(cx, &program).await });
        let (mut log, mut status) = (Vec::new(), Status::Running);
        for (index, call) in input.chars().enumerate() {
            let mut marks = Vec::new();
            status = match call {
                '.' => behavior.tick(ms(1), &mut marks),
                event => behavior.feed(&event, &mut marks),
            };
            log.extend(marks.into_iter().map(|mark| (index, mark)));
        }
        assert_eq!(log, expected, "{line}");
        assert_eq!(status, if done { Status::Done(()) } else { Status::Running }, "{line}");
    }
}
