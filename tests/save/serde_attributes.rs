//! Values whose serde attributes do not suit a format without field names.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot, repeat_saved, verify, verify_bytes};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

macro_rules! values {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

values! {
    #[serde(untagged)]
    pub enum Untagged { Number(u32), Text(String) }
    #[serde(tag = "type")]
    pub enum Tagged { Idle, Walk { speed: u32 } }
    #[serde(tag = "type", content = "with")]
    enum Adjacent { Idle, Walk { speed: u32 } }
    struct Flat { id: u8, #[serde(flatten)] rest: BTreeMap<String, u8> }
    struct Sparse { #[serde(default, skip_serializing_if = "Option::is_none")] a: Option<u8>, b: u8 }
    pub struct Skipping { pub kept: u32, #[serde(skip)] pub cached: u32 }
    struct SkippingTuple(u64, #[serde(skip)] u8);
    struct SkippingAliased { #[serde(alias = "old")] kept: u32, #[serde(skip)] cached: u32 }
    struct Aliased { #[serde(alias = "old")] kept: u32 }
    #[serde(tag = "type")]
    enum Peer { Online { address: Ipv4Addr } }
    struct FlatPeer { home: Ipv4Addr, #[serde(flatten)] rest: BTreeMap<String, Ipv4Addr> }
    #[serde(tag = "type")]
    enum Vast { Count { stars: u128 } }
    #[repr(C)]
    struct Padded { a: u8, b: u64, c: u8 }
    struct Plain { name: String, list: Vec<Option<(u8, f64)>>, time: Duration, padded: Padded }
}

trait Value: Clone + Debug + PartialEq + Serialize + DeserializeOwned + 'static {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + 'static> Value for T {}

/// Reads `value` once and carries it through rounds. Each round shows the world what it holds.
async fn carry<T: Value>(cx: Cx<u8, String>, value: T) {
    let read = cx.read(|_| value.clone());
    cx.event(1).await;
    cx.write(|shown| *shown = format!("{read:?}"));
    let round = |(count, value): (u32, T)| async move {
        cx.event(1).await;
        cx.write(|shown| *shown = format!("{count} {value:?}"));
        if count < 200 { Continue((count + 1, value)) } else { Break(()) }
    };
    repeat_saved((0, read), round).await;
    cx.event(2).await;
}

/// Returns the size of a snapshot after many rounds.
fn assert_comes_back<T: Value>(value: T) -> usize {
    let make = move |cx| carry(cx, value.clone());
    let feed = |it: &mut Behavior<u8, String>, key: &u8, shown: &mut String| it.feed(key, shown);
    verify(Options::new(), make.clone(), String::new(), [1; 8], feed).unwrap();
    verify_bytes(Options::new(), make.clone(), String::new(), [1; 205], feed).unwrap();
    let (mut behavior, mut shown) = (Behavior::recorded(Options::new(), make), String::new());
    (0..150).for_each(|_| _ = behavior.feed(&1, &mut shown));
    behavior.snapshot(&shown).unwrap().to_bytes().unwrap().len()
}

#[test]
fn values_that_need_names_come_back_and_rounds_are_forgotten() {
    let sizes = [
        assert_comes_back(Untagged::Number(7)),
        assert_comes_back(Some(Untagged::Text("a".into()))),
        assert_comes_back([Tagged::Idle, Tagged::Walk { speed: 3 }]),
        assert_comes_back([Adjacent::Idle, Adjacent::Walk { speed: 3 }]),
        assert_comes_back(Flat { id: 1, rest: [("x".into(), 2)].into() }),
        assert_comes_back(Peer::Online { address: Ipv4Addr::LOCALHOST }),
        assert_comes_back((Tagged::Idle, Aliased { kept: 1 })),
        assert_comes_back(Plain {
            name: "plain".into(),
            list: vec![None, Some((1, 0.1))],
            time: Duration::from_millis(1_500),
            padded: Padded { a: 1, b: 2, c: 3 },
        }),
    ];
    assert!(sizes.iter().all(|&size| size < 300), "{sizes:?}");
    assert_comes_back((Sparse { a: None, b: 0 }, 0u8));
}

#[test]
fn skipped_fields_come_back_at_any_depth() {
    let skipping = Skipping { kept: 1, cached: 2 };
    assert_comes_back(skipping.clone());
    assert_comes_back(SkippingTuple(1, 2));
    assert_comes_back(SkippingAliased { kept: 1, cached: 2 });
    assert_comes_back((Tagged::Idle, SkippingAliased { kept: 1, cached: 2 }));
    assert_comes_back(vec![Box::new(skipping.clone())]);
    assert_comes_back(BTreeMap::from([(1, Ok::<_, ()>(skipping.clone()))]));
    assert_comes_back((Untagged::Number(1), skipping));
}

#[test]
fn what_cbor_would_lose_comes_back_or_is_refused() {
    assert_comes_back((Tagged::Idle, Some(()), Some(None::<u8>)));
    let error = through_bytes((Tagged::Idle, Some(()))).unwrap_err();
    assert!(matches!(error, Error::Unserializable { .. }), "{error}");
}

#[test]
fn a_read_keeps_what_a_file_loses_of_the_world() {
    let make = |cx: Cx<u8, Skipping>| async move {
        let read = cx.read(|world| Skipping { kept: world.cached, cached: 0 });
        cx.event(1).await;
        read.kept
    };
    let feed =
        |it: &mut Behavior<u8, Skipping, u32>, key: &u8, world: &mut Skipping| it.feed(key, world);
    verify_bytes(Options::new(), make, Skipping { kept: 0, cached: 7 }, [0, 1], feed).unwrap();
}

#[test]
fn rounds_that_must_be_kept_outgrow_the_journal_with_the_true_cause() {
    let make = |cx| carry(cx, Skipping { kept: 1, cached: 2 });
    let (mut behavior, mut shown) =
        (Behavior::recorded(Options::new().max_entries(50), make), String::new());
    (0..40).for_each(|_| _ = behavior.feed(&1, &mut shown));
    assert!(behavior.snapshot(&shown).unwrap_err().to_string().contains("a `skip` field"));
}

#[test]
fn a_long_loop_with_a_skipped_field_is_refused_with_the_true_cause() {
    let make = |cx: Cx<u8>| {
        repeat_saved(Skipping { kept: 1, cached: 2 }, move |state| async move {
            cx.event(1).await;
            Continue::<(), _>(state)
        })
    };
    let mut behavior = Behavior::recorded(Options::new(), make);
    (0..40_000).for_each(|_| _ = behavior.feed(&1, &mut ()));
    let error = behavior.snapshot(&()).unwrap_err().to_string();
    assert!(error.contains("a `skip` field") && error.contains(file!()), "{error}");
}

fn through_bytes<W: Value>(mut world: W) -> Result<(), Error> {
    let make = |cx: Cx<u8, W>| cx.event(cx.get(|_| 1));
    let mut behavior = Behavior::recorded(Options::new(), make);
    behavior.start(&mut world);
    let saved = behavior.snapshot(&world)?;
    assert_eq!(Snapshot::from_bytes(&saved.to_bytes()?)?, saved);
    Ok(())
}

#[test]
fn worlds_that_need_names_pass_through_bytes() {
    through_bytes(Tagged::Walk { speed: 3 }).unwrap();
    through_bytes(vec![Tagged::Idle]).unwrap();
    through_bytes(Adjacent::Walk { speed: 3 }).unwrap();
    through_bytes(Flat { id: 1, rest: [("x".into(), 2)].into() }).unwrap();
    through_bytes(Sparse { a: None, b: 1 }).unwrap();
}

#[test]
fn an_untagged_world_is_refused_with_its_true_cause() {
    let error = through_bytes(Untagged::Number(1)).unwrap_err();
    assert!(error == Error::NeedsFieldNames && error.to_string().contains("`untagged`"), "{error}");
}

#[test]
fn worlds_that_need_names_may_hold_types_with_a_compact_form() {
    let address = Ipv4Addr::new(10, 1, 2, 3);
    through_bytes(Peer::Online { address }).unwrap();
    through_bytes((address, vec![Some(Peer::Online { address })])).unwrap();
    through_bytes(FlatPeer { home: address, rest: [("x".into(), address)].into() }).unwrap();
}

#[test]
fn a_world_that_serde_cannot_read_back_gives_the_reason() {
    let error = through_bytes(Vast::Count { stars: 1 }).unwrap_err().to_string();
    assert!(error.contains("u128 is not supported"), "{error}");
}
