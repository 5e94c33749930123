//! Snapshots that are not what was written.

use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::game::{Game, Saved};
use crate::golden::quest::{OPTIONS, quest};
use crate::golden::{BYTES, JSON, world};
use crate::seal::{HEADER, sealed};
use crate::support::{assert_mentions, seeds};

fn patched(at: usize, patch: &[u8]) -> Vec<u8> {
    [&BYTES[..at], patch, &BYTES[at + patch.len()..]].concat()
}

fn refusal(bytes: &[u8]) -> String {
    Saved::from_bytes(bytes).unwrap_err().to_string()
}

fn edited(edit: impl FnOnce(&mut Value)) -> serde_json::Result<Saved> {
    let mut json: Value = serde_json::from_str(JSON).unwrap();
    edit(&mut json);
    // Through text, because a `Value` does not keep the order of its fields.
    serde_json::from_str(&json.to_string())
}

#[test]
fn every_prefix_is_truncated() {
    for length in 0..BYTES.len() {
        assert_eq!(Saved::from_bytes(&BYTES[..length]), Err(Error::Truncated), "{length} bytes");
    }
    assert_eq!(Error::Truncated.to_string(), "the snapshot is truncated");
}

#[test]
fn every_change_of_one_byte_is_refused() {
    let bytes = Game::new(|cx| async move {
        cx.sleep(cx.with(|_| Default::default())).await;
        cx.event('a').await
    })
    .bytes();
    for (at, flips) in (0..bytes.len()).flat_map(|at| (1..=255).map(move |flips| (at, flips))) {
        let mut damaged = bytes.clone();
        damaged[at] ^= flips;
        let is_named = match Saved::from_bytes(&damaged).unwrap_err() {
            Error::NotASnapshot => at < 4,
            Error::NewerFormat { .. } => (4..8).contains(&at),
            Error::Truncated | Error::TooManyBytes { .. } => (8..16).contains(&at),
            Error::Corrupt { .. } => at >= 4,
            _ => false,
        };
        assert!(is_named, "byte {at} ^ {flips}");
    }
}

#[test]
fn each_kind_of_damage_has_its_message() {
    assert_eq!(refusal(JSON.as_bytes()), "these bytes are not a snapshot of a behavior");
    assert_eq!(
        refusal(&patched(HEADER + 1, &[8])),
        "the snapshot is corrupt: its checksum does not match"
    );
    assert_eq!(
        refusal(&[BYTES, b"\r\n"].concat()),
        "the snapshot is corrupt: 2 bytes follow its end"
    );
    assert_eq!(refusal(&patched(4, &[0])), "the snapshot is corrupt: there is no format 0");
    assert_eq!(
        refusal(&patched(8, &(1u64 << 40).to_le_bytes())),
        "the snapshot is too large: 1099511627776 bytes, where the limit is 1073741824"
    );
    assert_eq!(
        Snapshot::<char, u8>::from_bytes(BYTES).unwrap_err().to_string(),
        "the snapshot is corrupt: it does not hold these types of event and world"
    );
}

#[test]
fn a_newer_format_is_named_in_bytes_and_through_serde() {
    let message = "the snapshot has format 2, and this release of `behaviors` reads up to 1";
    assert_eq!(refusal(&patched(4, &[2])), message);
    assert_mentions(&edited(|json| json["format"] = 2.into()).unwrap_err().to_string(), &[message]);
    let unknown = serde_json::from_str::<Saved>(r#"{"format": 2, "entries": "elsewhere"}"#);
    assert_mentions(&unknown.unwrap_err().to_string(), &[message]);
}

#[test]
fn a_vast_list_of_empty_values_is_refused_at_once() {
    let mut idle = Behavior::<(), (), _>::recorded(Options::new(), |_| never());
    let bytes = idle.snapshot(&()).unwrap().to_bytes().unwrap();
    assert_eq!(sealed(&bytes[HEADER..]), bytes);
    // The last byte is the number of worlds.
    let body = [&bytes[HEADER..bytes.len() - 1], &[0xff; 8], &[0x7f]].concat();
    assert!(matches!(Snapshot::<(), ()>::from_bytes(&sealed(&body)), Err(Error::Corrupt { .. })));
}

#[test]
fn parts_that_do_not_fit_together_are_corrupt() {
    let reason = |field: &str, value: Value| {
        let saved = edited(|json| json[field] = value).unwrap();
        match Behavior::restore(&saved, &world(), OPTIONS, quest) {
            Err(Error::Corrupt { reason, .. }) => reason,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(reason("worlds", json!([])), "its entries do not match its events and worlds");
    assert_eq!(reason("events", json!([])), "its entries do not match its events and worlds");
    assert_eq!(reason("waiting", Value::Null), "it has a history, but had not started");
    assert_eq!(reason("now", json!(1u64 << 60)), "its clock is past its next deadline");
}

#[test]
fn damage_under_a_true_checksum_is_refused_or_runs_on() {
    let (mut refused, mut restored) = (0, 0);
    for seed in seeds(3_000) {
        let (mut rng, mut body) = (Rng::with_seed(seed), BYTES[HEADER..].to_vec());
        for _ in 0..rng.u8(1..3) {
            let at = rng.usize(..body.len());
            body[at] ^= 1 << rng.u8(..8);
        }
        let loaded = Saved::from_bytes(&sealed(&body));
        match loaded.and_then(|saved| Behavior::restore(&saved, &world(), OPTIONS, quest)) {
            Ok(behavior) => {
                let mut game = Game { behavior, world: world() };
                game.play("1?$2|r3$4");
                assert!(matches!(game.save(), Ok(_) | Err(Error::Finished)), "seed {seed}");
                restored += 1;
            }
            Err(Error::Panicked { message, .. }) => panic!("seed {seed}: {message}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0 && restored > 0, "{refused} refused, {restored} restored");
}
