//! The `json` example's grammar.

#[path = "../../examples/json/grammar.rs"]
pub mod grammar;

use std::path::PathBuf;

use behaviors::parse::Limits;
use grammar::document;
use serde_json::Value;

use crate::{at_every_cut, at_sizes};

#[test]
fn it_agrees_with_serde_json_on_a_document_and_each_damaged_copy() {
    let sample =
        r#" {"a": [0, -0, -12.5e+3, 1E2, 18446744073709551616], "é\n\u00e9\ud83d\ude42": {},
        "b": [true, false, null, [], ""], "a": "\"\\\/"} "#
            .as_bytes();
    assert_eq!(
        at_every_cut(document, sample).value.ok(),
        Some(serde_json::from_slice(sample).unwrap())
    );
    for index in 0..sample.len() {
        for replacement in [&b""[..], b",", b"0", b"\"", b"\\", b"e", b"]", b"\x01", b"\xC3"] {
            let damaged = [&sample[..index], replacement, &sample[index + 1..]].concat();
            let ours = at_sizes(Limits::new(), document, &damaged, &[7]).value.ok();
            assert_eq!(ours, serde_json::from_slice(&damaged).ok(), "{}", damaged.escape_ascii());
        }
    }
}

#[test]
fn what_a_value_cannot_hold_is_refused_by_name() {
    assert!(at_every_cut(document, "1e999").message().contains("out of range"));
    assert!(at_every_cut(document, r#""\ud83d\u0041""#).message().contains("no partner"));
}

fn corpus(folder: &str, prefix: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let corpus = std::env::var_os("BEHAVIORS_CORPUS").expect("BEHAVIORS_CORPUS names the corpus");
    let entries = PathBuf::from(corpus).join(folder).read_dir().unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| (entry.path(), std::fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
#[ignore = "needs BEHAVIORS_CORPUS"]
fn the_corpus_s_valid_files_are_accepted() {
    let files = [corpus("json-conformance", "y_"), corpus("json-bench", "c")].concat();
    assert_eq!(files.len(), 95 + 2);
    for (path, bytes) in files {
        let expected: Value = serde_json::from_slice(&bytes).unwrap();
        let sizes: &[usize] = if bytes.len() < 1 << 20 { &[1, 7] } else { &[1460] };
        let ours = at_sizes(Limits::new(), document, bytes, sizes).value;
        assert!(ours == Ok(expected), "{}", path.display());
    }
}

#[test]
#[ignore = "needs BEHAVIORS_CORPUS"]
fn the_corpus_s_invalid_files_are_rejected() {
    let files = corpus("json-conformance", "n_");
    assert_eq!(files.len(), 186);
    for (path, bytes) in files {
        let ours = at_sizes(Limits::new(), document, bytes, &[1, 7]).value;
        assert!(ours.is_err(), "{}", path.display());
    }
}
