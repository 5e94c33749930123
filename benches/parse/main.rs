//! `cargo benchmark --bench parse [WORKLOAD…]`. `docs/parsing-speed.md` describes the workloads.

mod by_choice;
mod documents;
#[path = "../../examples/json/grammar.rs"]
mod grammar;
mod protocols;
#[path = "../support/mod.rs"]
mod support;
mod tree;
mod with_actson;
mod with_combine;
mod with_winnow;
mod with_winnow_alt;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

use behaviors::parse::{Limits, Parsed, Parser};
use serde_json::Value;
use support::Run;

const WHOLE: usize = usize::MAX;
const CHUNKS: [(&str, usize); 4] = [("whole", WHOLE), ("1460", 1460), ("64", 64), ("1", 1)];

fn main() {
    for (name, document) in documents::all() {
        for (chunking, size) in CHUNKS {
            let title = format!("{name}/{chunking}/peers");
            if support::is_selected(&title) {
                compare_peers(&title, &document, size);
            }
        }
        let title = format!("{name}/1460/choice");
        if support::is_selected(&title) {
            compare_choices(&title, &document);
        }
    }
    protocols::compare_all();
    for (name, make) in documents::GROWING {
        for (chunking, size) in CHUNKS {
            let title = format!("{name}/{chunking}/growth");
            if support::is_selected(&title) {
                compare_sizes(&title, make, size);
            }
        }
    }
}

fn compare_peers(title: &str, document: &[u8], size: usize) {
    let serde_json = || serde_json::from_slice(document).expect("the document is JSON");
    support::compare(
        title,
        (document.len(), "byte"),
        &[
            ("behaviors", &|| building(|| with_behaviors(document, size))),
            ("serde_json, whole", &|| building(serde_json)),
            ("winnow", &|| building(|| with_winnow::parse(document.chunks(size)))),
            ("combine", &|| building(|| with_combine::parse(document.chunks(size)))),
            ("actson", &|| building(|| with_actson::parse(document.chunks(size)))),
        ],
    );
}

fn compare_choices(title: &str, document: &[u8]) {
    // Beyond this the parse fails, so the figure is that of flat retention.
    let limits = Limits::new().retained(4096);
    let ours = || pushing(Parser::with_limits(limits, by_choice::value), document, 1460);
    support::compare(
        title,
        (document.len(), "byte"),
        &[
            ("behaviors", &|| building(ours)),
            ("winnow", &|| building(|| with_winnow_alt::parse(document))),
        ],
    );
}

/// One large document beside ten that are a tenth of its size. Linear time gives a ratio of 1.
fn compare_sizes(title: &str, make: fn(usize) -> Vec<u8>, size: usize) {
    let (small, large) = (make(1), make(10));
    let run = |document: &[u8], copies| {
        let expected: Value = serde_json::from_slice(document).expect("the document is JSON");
        let mut values = Vec::new();
        let run = support::timed(|| {
            values.extend((0..copies).map(|_| with_behaviors(document, size)));
            0
        });
        assert!(values.iter().all(|value| *value == expected), "{title}: a wrong value");
        run
    };
    support::compare(
        title,
        (large.len(), "byte"),
        &[("one of ten times the size", &|| run(&large, 1)), ("ten small", &|| run(&small, 10))],
    );
}

fn with_behaviors(document: &[u8], size: usize) -> Value {
    pushing(Parser::new(grammar::document), document, size)
}

fn pushing(
    mut parser: Parser<str, (), impl Future<Output = Parsed<Value>>>,
    document: &[u8],
    size: usize,
) -> Value {
    for chunk in document.chunks(size) {
        parser.push(chunk).expect("the document is JSON");
    }
    parser.finish().expect("the document is JSON")
}

/// Times the building of a value, but neither its digest nor its drop.
fn building(build: impl FnOnce() -> Value) -> Run {
    // glibc tidies up small freed blocks at the next large request. Without this one, a contender
    // would pay for the drop of the value before its own.
    drop(black_box(Vec::<u8>::with_capacity(100_000)));
    let mut value = Value::Null;
    let Run { time, .. } = support::timed(|| {
        value = build();
        0
    });
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    Run { time, checksum: hasher.finish() }
}
