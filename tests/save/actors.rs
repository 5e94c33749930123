//! The actor kit under snapshots. The random programs cover how its parts combine.

use behaviors::actor::{Children, Reply, Tokens};
use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot};
use serde::{Deserialize, Serialize};

use crate::game::{Cx, Game, say};
use crate::support::{assert_mentions, line_at, ms};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Npc {
    gold: u32,
    #[serde(skip)]
    cache: u32,
}

async fn trade<P: 'static>(cx: behaviors::Cx<char, P>, gold: fn(&mut P) -> &mut u32) -> u32 {
    let before = cx.with(|me| std::mem::replace(gold(me), 0));
    cx.event('x').await;
    before
}

#[test]
fn focus_saved_keeps_the_part_and_focus_keeps_the_world() {
    let size = |is_saved| {
        let make = move |cx: behaviors::Cx<char, Vec<u32>>| async move {
            let body = |cx| trade(cx, |gold| gold);
            match is_saved {
                true => cx.focus_saved(|all| all.get_mut(7), body).await,
                false => cx.focus(|all| all.get_mut(7), body).await,
            }
        };
        let (mut world, mut original) = (vec![5; 10_000], Behavior::recorded(Options::new(), make));
        original.start(&mut world);
        let bytes = original.snapshot(&world).unwrap().to_bytes().unwrap();
        let mut copy =
            Behavior::restore(&Snapshot::from_bytes(&bytes).unwrap(), &world, Options::new(), make)
                .unwrap();
        assert_eq!(copy.feed(&'x', &mut world), Status::Done(Some(5)));
        bytes.len()
    };
    assert!(size(true) < 100 && size(false) > 10_000);
}

#[test]
fn a_part_that_serde_would_not_bring_back_is_kept_with_its_world() {
    let make = |cx: behaviors::Cx<char, Vec<Npc>>| {
        cx.focus_saved(|all| all.first_mut(), |cx| trade(cx, |me| &mut me.cache))
    };
    let (mut world, mut original) =
        (vec![Npc { gold: 1, cache: 9 }], Behavior::recorded(Options::new(), make));
    original.start(&mut world);
    let mut copy =
        Behavior::restore(&original.snapshot(&world).unwrap(), &world, Options::new(), make)
            .unwrap();
    assert_eq!(copy.feed(&'x', &mut world), Status::Done(Some(9)));
}

#[test]
fn an_inbox_keeps_only_the_items_that_wait_or_are_being_served() {
    let clerk = |cx: Cx| {
        cx.inbox(
            |&key| key.is_alphabetic().then_some(key),
            move |inbox| {
                forever(move || async move {
                    let item = inbox.next().await;
                    cx.sleep(ms(2)).await;
                    say(cx, item);
                })
            },
        )
    };
    let mut game = Game::new(clerk);
    game.play(&"ab4".repeat(500));
    assert_eq!(game.play("cdef3"), "c");
    assert!(game.bytes().len() < 150);
    assert_eq!(game.load_into(clerk).unwrap().play("g9"), "d e f g");
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(saved: Result<T, Error>, line: &str, reason: &str) {
    let error = saved.unwrap_err();
    assert!(matches!(error, Error::Unreplayable { .. }), "{error}");
    assert_mentions(&error.to_string(), &[line, reason]);
}

#[test]
fn a_running_child_is_refused_until_it_ends() {
    let line = line_at(1);
    let child = |cx: Cx, children: Children| children.spawn(cx.sleep(ms(2)));
    let parent = move |cx: Cx| cx.children(move |children| (child(cx, children), cx.event('x')).1);
    let mut game = Game::new(parent);
    assert_refused(game.save(), &line, "a child is running");
    game.play("2");
    assert_eq!(game.load_into(parent).unwrap().behavior.needs().time_left(), None);
}

#[test]
fn a_token_is_refused_while_it_is_held_or_waited_for() {
    let line = line_at(1);
    let hold = |cx: behaviors::Cx<(), Tokens>| cx.holding(|it| it, cx.sleep(ms(2)));
    let worker = move |cx| async move {
        hold(cx).await;
        never().await
    };
    let (mut bench, mut original) = (Tokens::new(0), Behavior::recorded(Options::new(), worker));
    for count in [0, 1] {
        bench.set_count(count);
        original.start(&mut bench);
        assert_refused(original.snapshot(&bench), &line, "a token is held or waited for");
    }
    original.tick(ms(2), &mut bench);
    assert!(
        Behavior::restore(&original.snapshot(&bench).unwrap(), &bench, Options::new(), worker)
            .is_ok()
    );
}

#[test]
fn a_question_and_a_picker_that_reads_the_world_are_refused() {
    let line = line_at(1);
    let answer = Reply::<u8>::pair().1;
    let mut asker = Game::new(|_| async move {
        answer.await;
        never().await
    });
    assert_refused(asker.save(), &line, "asked for a reply");

    let line = line_at(1);
    let nosy = |cx: Cx| cx.translate(move |_| Some(cx.get(|it| it.gold)), |cx| cx.event(9));
    let mut game = Game::new(nosy);
    game.play("a");
    assert_refused(game.save(), &line, "has used a `Cx`");
}

#[test]
fn a_restore_does_not_roll_the_dice_again() {
    let gamble = |cx: Cx| async move {
        let roll = cx.update(|world| {
            world.gold += 3;
            world.gold
        });
        cx.event('x').await;
        say(cx, roll);
    };
    let mut game = Game::new(gamble);
    game.world.gold = 50;
    let mut copy = game.load_into(gamble).unwrap();
    assert_eq!((copy.play("x"), copy.world.gold), ("3".into(), 50));
}
