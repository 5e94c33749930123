//! Format 1.1 with the entries of the actor kit.

use behaviors::actor::Inbox;
use behaviors::prelude::*;
use behaviors::priority;
use behaviors::save::Options;

use crate::game::{Cx, Game, Saved, World, say};
use crate::support::ms;

async fn colonist(cx: Cx) {
    let purse = |purse: behaviors::Cx<char, u32>| async move {
        drop(purse.defer(|gold| *gold += 1));
        let roll = purse.update(|gold| *gold * 3);
        purse.in_state(|gold| gold, 50, purse.event('q')).await;
        say(cx, roll);
    };
    let serve = |inbox: Inbox<char>| {
        forever(move || async move {
            let item = inbox.next().await;
            cx.sleep(ms(4)).await;
            say(cx, item);
        })
    };
    let choose = async {
        priority! { cx, |world| world.paused => async { say(cx, "rest") }, _ => cx.sleep(ms(9)) }
            .await
    };
    all((
        cx.focus_saved(|world| Some(&mut world.gold), purse),
        cx.inbox(|&key| key.is_uppercase().then_some(key), serve),
        cx.look_every(ms(5), choose),
    ))
    .await;
}

const BEFORE: &str = "AB1|5";

#[test]
fn the_files_open_and_continue() {
    let json: Saved = serde_json::from_str(include_str!("format-1.1-actors.json")).unwrap();
    assert_eq!(Saved::from_bytes(include_bytes!("format-1.1-actors.bin")).as_ref(), Ok(&json));
    let mut original = Game::new(colonist);
    original.play(BEFORE);
    let world = World { gold: 50, paused: true, log: Vec::new() };
    let behavior = Behavior::restore(&json, &world, Options::new(), colonist).unwrap();
    for mut game in [original, Game { behavior, world }] {
        assert_eq!((game.play("C9q"), game.world.gold), ("B C rest 3".into(), 1));
    }
}
