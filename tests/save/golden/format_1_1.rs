//! A snapshot with all that format 1.1 adds. Never rewrite its files.

use std::ops::ControlFlow::{Break, Continue};
use std::pin::pin;

use behaviors::prelude::*;
use behaviors::save::{Options, Snapshot, repeat_saved};

use crate::serde_attributes::{Skipping, Tagged, Untagged};

const BYTES: &[u8] = include_bytes!("format-1.1.bin");
const JSON: &str = include_str!("format-1.1.json");

type World = (Tagged, Vec<String>);
type Saved = Snapshot<char, World>;

async fn errand(cx: Cx<char, World>) {
    let say = move |word: String| cx.write(|world| world.1.push(word.clone()));
    let gait = cx.read(|world| world.0.clone());
    let price = cx.read(|world| Skipping { kept: 1, cached: world.1.len() as u32 + 7 });
    let count = repeat_saved(price, |mut price| async move {
        price.cached += 1;
        if cx.wait(|&key| Some(key == '+')).await { Continue(price) } else { Break(price.cached) }
    });
    let count = count.await;
    let unset = |world: &mut World| world.1.push("unset".into());
    let mut aside = pin!(cx.during(|_| {}, unset, cx.event('x')));
    aside.as_mut().unless(cx.event('a')).await;
    repeat_saved(Untagged::Number(count), |carried| async {
        cx.event('e').await;
        say(format!("{gait:?} {:?}", { carried }));
        Break::<(), Untagged>(())
    })
    .await;
}

fn make(cx: Cx<char, World>) -> impl Future<Output = ()> {
    errand(cx).interrupted_by(move || cx.event('!'), move |()| cx.event('r'))
}

fn continued(saved: &Saved) -> Vec<String> {
    let mut world = (Tagged::Idle, Vec::new());
    let mut copy = Behavior::restore(saved, &world, Options::new(), make).unwrap();
    let mut cancelled = Behavior::restore(saved, &world, Options::new(), make).unwrap();
    cancelled.cancel(&mut world);
    "re".chars().for_each(|key| _ = copy.feed(&key, &mut world));
    world.1
}

fn played() -> Saved {
    let mut world = (Tagged::Walk { speed: 3 }, Vec::new());
    let mut behavior = Behavior::recorded(Options::new(), make);
    "++.a!".chars().for_each(|key| _ = behavior.feed(&key, &mut world));
    behavior.snapshot(&world).unwrap()
}

#[test]
fn the_files_open_and_continue_as_a_new_snapshot_does() {
    for saved in [Saved::from_bytes(BYTES).unwrap(), serde_json::from_str(JSON).unwrap(), played()]
    {
        assert_eq!(continued(&saved), ["unset", "Walk { speed: 3 } Number(10)", "unset"]);
    }
}

#[test]
fn they_hold_every_addition_and_say_so() {
    // The last is how a value in CBOR begins.
    for part in [r#""format":65537"#, "NextRound", "ReadAgain", "States", "[255,217,217,247,"] {
        assert!(JSON.contains(part), "{part} is missing");
    }
    assert!(BYTES.starts_with(b"BHVR\x01\x00\x01\x00"));
}
