//! The world to save, and the game that goes on.

use behaviors::actor::Tokens;
use behaviors::prelude::*;
use futures::future::join_all;

use crate::game::{Cx, Game, World, armored, key};
use crate::support::ms;

fn everything(cx: Cx) -> impl Future {
    let inner =
        cx.in_state(|world| &mut world.state, 2, armored(cx, 5, cx.kept_sleep("nap", ms(9))));
    let focused = cx.focus(
        |world| Some(&mut world.armor),
        |cx| cx.during(|it| *it += 100, |it| *it -= 100, never()),
    );
    let buffs = cx.children(move |children| {
        children.spawn(armored(cx, 1_000, cx.kept_sleep("nap", ms(9))));
        never()
    });
    let work =
        cx.holding(|world| &mut world.bench, cx.in_state(|world| &mut world.state, 1, inner));
    all((work, cx.holding(|world| &mut world.bench, never()), focused, buffs))
}

#[test]
fn every_state_is_unset_in_the_copy_and_set_once_by_the_load() {
    let mut game = Game::new(everything);
    game.play("3");
    assert_eq!((game.world.armor, game.world.state, game.world.bench.waiting()), (1_105, 2, 1));
    assert_eq!(game.save().unwrap().1, World { bench: Tokens::new(1), ..World::default() });
    assert_eq!(game.load_into(everything).unwrap().world, game.world);
}

#[test]
fn a_state_that_a_patch_adds_or_removes_is_not_stuck() {
    let mut bare = Game::new(|cx| key(cx, 'x'));
    let mut gains = bare.load_into(|cx| armored(cx, 5, key(cx, 'x'))).unwrap();
    assert_eq!(
        (gains.world.armor, gains.load_into(|cx| key(cx, 'x')).unwrap().world.armor),
        (5, 0)
    );
    gains.play("x");
    assert_eq!(gains.world.armor, 0);
}

#[test]
fn a_frozen_state_is_not_unset_twice() {
    let mut game = Game::new(|cx| {
        armored(cx, 5, never())
            .interrupted_by(move || cx.event('!'), move |()| armored(cx, 1, never()))
    });
    game.play("!");
    assert_eq!((game.world.armor, game.save().unwrap().1.armor), (1, 0));
}

#[test]
fn each_state_in_a_wide_or_a_foreign_fork_is_unset_once() {
    let guards = |cx: Cx| Vec::from_iter((0..300).map(move |_| armored(cx, 1, cx.event('x'))));
    let mut game = Game::new(move |cx| all((all(guards(cx)), join_all(guards(cx)))));
    for _ in 0..2 {
        assert_eq!((game.world.armor, game.save().unwrap().1.armor), (600, 0));
    }
    game.play("x");
    assert_eq!(game.world.armor, 0);
}

#[test]
fn saving_is_not_seen_by_conditions_by_a_trace_or_by_the_host() {
    let mut game = Game::new(|cx| async move {
        let watch = cx.pause_while(
            |world| world.armor == 0,
            cx.until(|world| world.armor == 0).named("watch"),
        );
        all((armored(cx, 5, cx.sleep(ms(9)).named("guard")), watch)).await
    });
    game.behavior.inspect(9);
    game.play("1");
    let seen = |game: &Game| {
        (game.behavior.needs(), game.behavior.tree().unwrap().to_string(), game.behavior.trace())
    };
    let before = seen(&game);
    game.save().unwrap();
    assert_eq!(seen(&game), before);
}
