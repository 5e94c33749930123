//! `look_every`, `look_on` and `listen_on`.

use std::cell::Cell;
use std::rc::Rc;

use behaviors::prelude::*;
use behaviors::priority;

use crate::scene::{Scene, echo};
use crate::support::{Cx, Host, World, assert_mentions, ms, on, say_when, state, stay};

async fn notice(cx: Cx, name: impl ToString) {
    cx.until(World::is_flagged).await;
    say_when(cx, name);
}

#[test]
fn conditions_are_looked_at_on_the_beat_at_any_frame_rate_and_not_in_between() {
    for tick in [1, 5, 25] {
        let looks = Rc::new(Cell::new(0));
        let counted = Rc::clone(&looks);
        let mut host = Host::new(move |cx| {
            let holds = move |world: &World| (counted.set(counted.get() + 1), world.flag).1;
            let body = async move {
                cx.until(holds).await;
                say_when(cx, "seen")
            };
            cx.look_every(ms(10), body.meanwhile(cx.each_frame(|_, _| {})))
        });
        (0..25 / tick).for_each(|_| _ = host.tick(tick));
        assert_eq!(looks.get(), 3);
        host.world.flag = true;
        assert_eq!(host.tick(25), "seen@30 done");
    }
}

#[test]
fn without_a_condition_the_beat_costs_nothing_and_keeps_its_place() {
    let mut host = Host::new(|cx| {
        cx.look_every(ms(10), async move {
            cx.event('a').await;
            notice(cx, "seen").await
        })
    });
    host.tick(37);
    assert_eq!(host.behavior.needs().time_left(), None);
    host.feed('a');
    assert_eq!(host.behavior.needs().time_left(), Some(ms(3)));
}

#[test]
fn switch_priority_pause_while_and_time_scale_work_under_it() {
    async fn all_four(cx: Cx) {
        let switch = cx.switch(World::is_flagged, |flag| stay(cx, flag));
        let options = async {
            priority! { cx, World::is_flagged => stay(cx, "up"), _ => stay(cx, "down") }.await
        };
        let paused = cx.pause_while(World::is_flagged, stay(cx, "running"));
        let scaled = cx
            .time_scale(|it| if it.flag { 10.0 } else { 1.0 }, state(cx, "nap", cx.sleep(ms(30))));
        all((switch, options, paused, scaled)).await;
    }
    let mut host =
        Host::new(|cx| cx.look_every(ms(10), all_four(cx).meanwhile(cx.each(|_, _| {}))));
    assert_eq!(host.start(), "+false +down +running +nap");
    host.world.flag = true;
    assert_eq!([host.feed('x'), host.tick(9)], ["", ""]);
    assert_eq!(
        [host.tick(1), host.tick(1), host.tick(1)],
        ["-false +true -down +up -running", "", "-nap"]
    );
}

#[test]
fn a_condition_is_looked_at_when_it_begins_and_when_it_is_resumed() {
    let mut host = Host::new(|cx| {
        let watch =
            notice(cx, "resumed").interrupted_by(move || cx.event('!'), move |()| cx.event('.'));
        cx.look_every(ms(10), async move {
            watch.await;
            notice(cx, "begun").await
        })
    });
    host.tick(2);
    host.world.flag = true;
    assert_eq!([host.feed('!'), host.feed('.')], ["", "resumed@2 begun@2 done"]);
}

#[test]
fn a_period_of_zero_gives_the_usual_looks_and_so_does_a_key_off_a_stage() {
    let zero = Host::new(|cx| cx.look_every(ms(10), cx.look_every(ms(0), notice(cx, "seen"))));
    for mut host in [zero, Host::new(|cx| cx.look_on(1, notice(cx, "seen")))] {
        host.tick(1);
        host.world.flag = true;
        assert_eq!(host.start(), "seen@1 done");
    }
}

#[test]
fn the_beat_reaches_conditions_in_wide_and_foreign_forks() {
    let watchers = |cx: Cx| Vec::from_iter((0..200).map(move |_| cx.until(World::is_flagged)));
    let wide =
        Host::new(move |cx| async move { cx.look_every(ms(10), all(watchers(cx))).await.len() });
    let foreign = Host::new(move |cx| async move {
        cx.look_every(ms(10), futures::future::join_all(watchers(cx))).await.len()
    });
    for mut host in [wide, foreign] {
        host.tick(15);
        host.world.flag = true;
        assert_eq!([host.tick(4), host.tick(1)], ["", "done:200"]);
    }
}

#[test]
fn a_touch_reaches_those_on_its_key_in_spawn_order_and_they_combine_with_a_beat() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| async move {
        cx.sleep(ms(1)).await;
        cx.look_on("door", notice(cx, 'a')).await
    });
    scene.spawn(|cx, _| cx.look_on("door", cx.look_on("roof", notice(cx, 'b'))));
    scene.spawn(|cx, _| cx.look_every(ms(10), cx.look_on("door", notice(cx, 'c'))));
    scene.spawn(|cx, _| cx.look_on("roof", cx.look_every(ms(10), notice(cx, 'd'))));
    scene.spawn(|cx, _| all((cx.look_on("roof", notice(cx, 'e')), cx.look_on("door", never()))));
    scene.tick(2);
    scene.world.flag = true;
    assert_eq!(scene.tick(1), "");
    assert!(!scene.stage.needs().conditions());
    scene.stage.touch("door".to_owned());
    assert!(scene.stage.needs().woken());
    assert_eq!([scene.start(), scene.tick(99)], ["a@3 b@3 c@3", "d@10"]);
}

#[test]
fn keys_of_different_types_differ_but_all_integers_are_alike() {
    #[derive(Hash)]
    struct Room(u8);
    #[derive(Hash)]
    struct Team(u8);
    let mut scene = Scene::default();
    scene.spawn(|cx, _| cx.look_on(7usize, notice(cx, "number")));
    scene.spawn(|cx, _| cx.look_on(Room(7), notice(cx, "room")));
    scene.spawn(|cx, _| cx.look_on(Team(7), notice(cx, "team")));
    scene.spawn(|cx, _| cx.listen_on(7, cx.look_on(8, notice(cx, "listener"))));
    scene.start();
    scene.world.flag = true;
    scene.stage.touch(7);
    scene.stage.touch(Team(7));
    assert_eq!(scene.start(), "number@0 team@0");
}

#[test]
fn a_key_follows_those_who_come_and_go() {
    let mut scene = Scene::default();
    let ids = Vec::from_iter((0..50u64).map(|name| {
        scene.spawn(move |cx, _| {
            forever(move || cx.timeout(ms(1 + name % 7), cx.listen_on(1, on(cx, 'x', name))))
        })
    }));
    scene.tick(100);
    ids.iter().skip(3).for_each(|&id| _ = scene.cancel(id));
    scene.stage.feed_on(1, &'x', &mut scene.world);
    assert_eq!(scene.world.heard(), "0 1 2");
}

#[test]
fn a_forgotten_touch_is_found_and_nothing_is_moved() {
    let mut scene = Scene::default();
    let first_line = line!() + 1;
    let until = scene.spawn(|cx, _| cx.look_on(1, cx.until(World::is_flagged)));
    let switch =
        scene.spawn(|cx, _| cx.look_on(2, cx.switch(World::is_flagged, move |it| stay(cx, it))));
    scene.spawn(|cx, _| cx.look_on(3, notice(cx, "touched")));
    scene.spawn(|cx, _| cx.look_on(4, cx.until(|world| world.other_flag)));
    scene.spawn(|cx, _| cx.look_every(ms(9), notice(cx, "late")));
    scene.start();
    scene.world.flag = true;
    scene.stage.touch(3);
    let missed = scene.stage.missed_touches(&mut scene.world);
    let lines = Vec::from_iter(missed.iter().map(|(id, place)| (*id, place.line() - first_line)));
    assert_eq!(lines.iter().map(|it| it.0).collect::<Vec<_>>(), [until, switch]);
    assert!(lines[0].1 < lines[1].1 && missed[0].1.file() == file!());
    assert_eq!(scene.start(), "touched@0");
}

#[test]
fn a_keyed_event_reaches_only_the_bodies_on_its_key() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| echo(cx, "nobody"));
    scene.spawn(|cx, _| all((cx.listen_on(1, cx.listen_on(1, echo(cx, "in"))), echo(cx, "out"))));
    scene.spawn(|cx, _| {
        cx.filter(|&key| key != 'b', cx.listen_on(2, cx.listen_on(1, echo(cx, "picky"))))
    });
    scene.spawn(|cx, _| {
        cx.translate(|key| Some(key.to_ascii_uppercase()), |cx| cx.listen_on(2, echo(cx, "loud")))
    });
    for (key, event, said) in [(1, 'a', "in:a picky:a"), (2, 'b', "loud:B"), (3, 'c', "")] {
        scene.stage.feed_on(key, &event, &mut scene.world);
        assert_eq!(scene.world.heard(), said);
        scene.stage.handle().post_on(key, event);
        assert_eq!(scene.start(), said);
    }
    assert_eq!(scene.feed('d'), "nobody:d in:d out:d picky:d loud:D");
}

#[test]
fn touches_that_cause_one_another_for_ever_are_a_runaway() {
    let mut scene = Scene::default();
    for wanted in [false, true] {
        scene.spawn(move |cx, handle| async move {
            let turn = || async {
                cx.until(|world| world.flag == wanted).await;
                cx.with(|world| world.flag ^= true);
                handle.touch(!wanted);
            };
            cx.look_on(wanted, forever(turn)).await
        });
    }
    assert_mentions(&scene.start(), &["runaway"]);
}
