//! Snapshots in format 1, which every later release must open and continue. Never rewrite the
//! files: a new format gets new ones beside them.

mod actors;
mod format_1_1;
pub mod quest;

use std::process::{Command, Stdio};

use behaviors::prelude::*;
use serde_json::Value;

use crate::game::{Game, Saved, World};
use quest::{OPTIONS, quest};

pub const BYTES: &[u8] = include_bytes!("format-1.bin");
pub const JSON: &str = include_str!("format-1.json");

const AFTER: &str = "1?$2|r3$49q";
const SAID_AFTER: &str = "0.4 ('a', 0),1ms,(12, 24, 3ms) skipped@309000 beat@14000 fast@35000 0.6 \
    +run -hurt +walk resumed@12000 slow@5000 ran@10000 -run walked@10000 -walk \
    0.9 (2, 3, 4) 1.0 late@18000 tweened@19000 farewell";

/// The world that was saved with the files.
pub fn world() -> World {
    World { gold: 15, paused: true, log: Vec::new() }
}

fn continued(saved: &Saved) -> String {
    let behavior = Behavior::restore(saved, &world(), OPTIONS, quest).unwrap();
    Game { behavior, world: world() }.play(AFTER)
}

#[test]
fn the_quest_does_what_it_did_when_the_files_were_written() {
    let mut game = quest::played();
    assert_eq!(game.world, world());
    assert_eq!(game.play(AFTER), SAID_AFTER);
}

#[test]
fn the_bytes_open_and_continue() {
    assert_eq!(continued(&Saved::from_bytes(BYTES).unwrap()), SAID_AFTER);
}

#[test]
fn the_json_opens_and_continues() {
    let saved: Saved = serde_json::from_str(JSON).unwrap();
    assert_eq!(continued(&saved), SAID_AFTER);
    assert_eq!(saved.to_bytes().unwrap(), BYTES);
}

/// An earlier release has to be able to read whatever calls itself format 1. It reads past the words that
/// follow a part's state: a mark, or the clock.
#[test]
fn format_1_is_still_written_as_it_was() {
    let mut today = serde_json::to_value(quest::played().save().unwrap()).unwrap();
    let golden: Value = serde_json::from_str(JSON).unwrap();
    let entries = today["entries"].as_array_mut().unwrap();
    for (entry, old) in entries.iter_mut().zip(golden["entries"].as_array().unwrap()) {
        entry["line"] = old["line"].clone();
        let Some(Value::Array(state)) = entry.pointer_mut("/op/Begin/state") else { continue };
        let length = old["op"]["Begin"]["state"].as_array().unwrap().len();
        let added = state.split_off(length.min(state.len()));
        // A state that is missing reads as zeros, so the mark of having ended at once follows one.
        let is_known = if length == 0 { added == [0, 2] } else { added.len() == 1 };
        assert!(added.is_empty() || is_known, "{added:?} follows {old}");
    }
    assert_eq!(today, golden);
}

#[test]
fn the_files_hold_every_kind_of_entry() {
    let kinds = "Wait Event EventIf Each Until Sleep Frame EachFrame Tween Never Loop InterruptedBy \
                 PauseWhile TimeScale FastForwardOn";
    let kinds = kinds.split(' ').map(|kind| format!(r#""kind":"{kind}""#));
    let ops = "Begin End Round With Get Read Now Event Elapsed"
        .split(' ')
        .map(|op| format!(r#"{{"{op}":"#));
    let rest = [
        r#""Nothing""#,
        r#""Won""#,
        r#"first_poll":true"#,
        r#"first_poll":false"#,
        r#"new_pass":1"#,
    ];
    for part in kinds.chain(ops).chain(rest.map(String::from)) {
        assert!(JSON.contains(&part), "{part} is missing");
    }
}

/// Runs itself again, as the process that loads.
#[test]
fn a_snapshot_is_restored_in_another_process() {
    const FILE: &str = "BEHAVIORS_TEST_SNAPSHOT";
    if let Some(path) = std::env::var_os(FILE) {
        let saved = Saved::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        return println!("said: {}", continued(&saved));
    }
    let path = format!("{}/quest-{}.bin", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::write(&path, quest::played().bytes()).unwrap();
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "golden::a_snapshot_is_restored_in_another_process", "--nocapture"])
        .env(FILE, &path)
        .stderr(Stdio::inherit())
        .output();
    std::fs::remove_file(path).unwrap();
    let printed = String::from_utf8(child.unwrap().stdout).unwrap();
    assert!(printed.contains(&format!("said: {SAID_AFTER}\n")), "{printed}");
}
