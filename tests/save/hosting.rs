//! Behaviors that step, save or drop others, and futures that run on the same thread afterwards.

use std::cell::RefCell;
use std::rc::Rc;

use behaviors::prelude::*;
use futures::FutureExt;

use crate::game::{Cx, Game, World, say};

/// Says every second key.
fn echo(cx: Cx) -> impl IntoFuture<Output = Never, IntoFuture: 'static> {
    forever(move || async move {
        let _exit = cx.defer(|world| world.gold += 1);
        let held = cx.wait(|&key| Some(key)).await;
        say(cx, format!("{held}{}", cx.wait(|&key| Some(key)).await));
    })
}

#[test]
fn a_hosted_behavior_is_rebuilt_by_the_replay_of_its_host() {
    let plain = || Game { behavior: Behavior::new(echo), world: World::default() };
    let inner_games: [fn() -> Game<Never>; 2] = [plain, || Game::new(echo)];
    for inner_game in inner_games {
        let host = move |cx: Cx| async move {
            let mut inner = inner_game();
            loop {
                let key = cx.wait(|&key| Some(key)).await;
                cx.with(|world| {
                    world.log.extend(Some(inner.play(&key.to_string())).filter(|it| !it.is_empty()))
                });
            }
        };
        let mut original = Game::<()>::new(host);
        assert_eq!(original.play("abc"), "ab");
        assert_eq!(original.load_into(host).unwrap().play("def"), "cd ef");
    }
}

#[test]
fn a_behavior_may_save_and_restore_another_within_its_step() {
    let host = |cx: Cx| async move {
        let mut inner = Game::new(echo);
        inner.play("a");
        let mut inner = inner.load_into(echo).unwrap();
        say(cx, "loaded");
        cx.event('?').await;
        say(cx, inner.play("b"));
    };
    assert_eq!(Game::new(host).load_into(host).unwrap().play("?"), "ab");
}

#[test]
fn dropping_or_cancelling_another_recorded_behavior_leaves_the_journal_alone() {
    let host = |victims: Rc<RefCell<Vec<Game<Never>>>>| {
        move |cx: Cx| {
            echo(cx).meanwhile(async move {
                cx.event('x').await;
                if let [cancelled, _dropped] = &mut victims.take()[..] {
                    cancelled.behavior.cancel(&mut cancelled.world);
                    assert_eq!(cancelled.world.gold, 1);
                }
            })
        }
    };
    let victims = Rc::new(RefCell::new(vec![Game::new(echo), Game::new(echo)]));
    let [mut killer, mut idler] = [victims, Rc::default()].map(|it| Game::new(host(it)));
    killer.play("x");
    idler.play("x");
    assert_eq!(killer.save(), idler.save());
    assert_eq!(killer.load_into(host(Rc::default())).unwrap().play("y"), "xy");
}

#[test]
fn combinators_still_work_on_a_plain_executor_after_a_restore() {
    Game::new(echo).load_into(echo).unwrap();
    let calm = async { 7 }.interrupted_by(never, |_| never());
    assert_eq!(calm.now_or_never(), Some(7));
}

#[test]
fn a_restore_repeats_no_request_to_a_stage() {
    let (mut stage, mut heard) = (Stage::<char, String>::new(), String::new());
    stage.spawn(|cx| cx.each(|key, heard| heard.push(*key)));
    let announcer = |handle: StageHandle<char, String>| {
        |cx: Cx| async move {
            loop {
                handle.post(cx.wait(|&key| Some(key)).await);
            }
        }
    };
    let mut original = Game::<()>::new(announcer(stage.handle()));
    original.play("ab");
    original.load_into(announcer(stage.handle())).unwrap().play("c");
    stage.start(&mut heard);
    assert_eq!(heard, "abc");
}

#[test]
fn a_restore_rebuilds_a_stage_that_the_behavior_made() {
    async fn director(cx: Cx) {
        let mut stage = Stage::<char, World>::new();
        stage.handle().spawn(|cx| cx.each(|key, world| world.say(key)));
        loop {
            let key = cx.wait(|&key| Some(key)).await;
            cx.with(|world| stage.feed(&key, world));
        }
    }
    let mut original = Game::new(director);
    assert_eq!(original.play("a"), "a");
    assert_eq!(original.load_into(director).unwrap().play("b"), "b");
}
