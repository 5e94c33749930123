//! Auto traits, and `verify`.

use std::cell::Cell;
use std::fmt::Debug;
use std::future::Ready;
use std::ops::ControlFlow;
use std::rc::Rc;

use behaviors::prelude::*;
use behaviors::save::{Error, Mismatch, Options, RepeatSaved, Snapshot, verify_bytes};

use crate::game::{Cx, Game, Saved, World, say};
use crate::golden::quest::{self, quest};
use crate::support::assert_mentions;

#[test]
fn the_types_cross_threads() {
    fn shareable<T: Send + Sync + Unpin + Debug>() {}
    fn error<T: std::error::Error + Send + Sync + Clone + Eq + 'static>() {}
    type Round = Ready<ControlFlow<(), u8>>;

    shareable::<Saved>();
    shareable::<Options<Rc<()>>>();
    shareable::<RepeatSaved<u8, fn(u8) -> Round, Round>>();
    shareable::<SendBehavior<char, Cell<u8>>>();
    error::<Error>();
    error::<Mismatch>();
}

#[test]
fn a_send_behavior_is_recorded_saved_and_continued_on_different_threads() {
    let pairs = |cx: behaviors::Cx<char, String>| {
        forever(move || async move {
            let held = cx.wait(|&key| Some(key)).await;
            cx.event('.').await;
            cx.with(|text| text.push(held));
        })
    };
    let (mut behavior, mut text) = (SendBehavior::recorded(Options::new(), pairs), String::new());
    for key in "a.b.c.".chars() {
        let step = || {
            behavior.feed(&key, &mut text);
            if key == 'b' {
                let saved: Snapshot<char, String> = behavior.snapshot(&text).unwrap();
                behavior = SendBehavior::restore(&saved, &text, Options::new(), pairs).unwrap();
            }
        };
        std::thread::scope(|scope| _ = scope.spawn(step));
    }
    assert_eq!(text, "abc");
}

fn verified<F: Future<Output = ()> + 'static>(
    make: fn(Cx) -> F,
    script: &str,
) -> Result<(), Mismatch> {
    verify_bytes(Options::new(), make, World::default(), script.chars(), |behavior, item, world| {
        let lent = std::mem::replace(behavior, Behavior::new(|_| async {}));
        let mut game = Game { behavior: lent, world: std::mem::take(world) };
        let said = game.play(&item.to_string());
        (*behavior, *world) = (game.behavior, game.world);
        said
    })
}

#[test]
fn verify_passes_a_behavior_that_keeps_its_promises() {
    assert_eq!(verified(quest, &format!("{}1?$2|r3$49q11", quest::BEFORE)), Ok(()));
}

#[test]
fn verify_exposes_a_cell_that_a_loop_captures() {
    async fn count(cx: Cx) {
        let seen = Cell::new(0);
        let round = || async {
            cx.event('k').await;
            say(cx, seen.replace(seen.get() + 1));
        };
        forever(round).await;
    }
    let mismatch = verified(count, "xkxk").unwrap_err();
    assert_eq!((mismatch.item, &mismatch.error), (3, &None));
    assert_mentions(
        &mismatch.to_string(),
        &["at item 3", "answer differs", r#"original: "1""#, r#"restored: "0""#],
    );
}

#[test]
fn verify_exposes_a_global() {
    thread_local!(static DICE: Cell<u64> = const { Cell::new(1) });
    async fn nap(cx: Cx) {
        cx.sleep(crate::support::ms(DICE.replace(DICE.get() + 1) / 3 + 1)).await;
    }
    let mismatch = verified(nap, "xx").unwrap_err();
    assert!(matches!(mismatch.error, Some(Error::Diverged { .. })), "{mismatch}");
}
