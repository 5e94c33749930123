//! `switch` and `priority!`.

use behaviors::prelude::*;
use behaviors::priority;

use crate::support::{
    Cx, Host, World, assert_mentions, line_at, ms, on, panic_of, say, say_when, state, stay,
};

async fn spell(cx: Cx, name: impl ToString, millis: u64) {
    state(cx, name, cx.sleep(ms(millis))).await;
}

#[test]
fn a_switch_exits_the_old_choice_first_and_chooses_again_when_a_body_ends() {
    let mut host = Host::new(|cx| cx.switch(World::is_flagged, move |flag| spell(cx, flag, 10)));
    assert_eq!(host.tick(15), "+false -false +false");
    host.world.flag = true;
    assert_eq!(host.tick(9), "-false +true");
    assert_eq!(host.behavior.needs().time_left(), Some(ms(1)));
    assert_eq!(host.cancel(), "-true");
}

#[test]
fn a_switch_sees_the_write_of_its_own_body_and_of_a_later_branch_in_the_same_step() {
    let flip = |cx: Cx, key| async move {
        cx.event(key).await;
        cx.with(|world| world.flag ^= true);
        never().await
    };
    let mut host = Host::new(move |cx| {
        all((
            cx.switch(World::is_flagged, move |flag| state(cx, flag, flip(cx, 'a'))),
            flip(cx, 'b'),
        ))
    });
    host.start();
    assert_eq!(host.feed('a'), "-false +true");
    assert_eq!(host.feed('b'), "-true +false");
}

#[test]
fn a_switch_whose_bodies_undo_the_choice_is_a_runaway() {
    let flip = |cx: Cx| async move {
        cx.with(|world| world.flag ^= true);
        never().await
    };
    let mut host = Host::new(move |cx| cx.switch(World::is_flagged, move |_| flip(cx)));
    let line = line_at(-1);
    assert_mentions(&panic_of(|| host.start()), &["runaway", &line]);
}

#[test]
fn a_look_between_inputs_loses_no_foreign_wake() {
    let (sender, receiver) = futures::channel::oneshot::channel::<()>();
    let receiver = futures::FutureExt::shared(receiver);
    let mut host = Host::new(move |cx| {
        cx.switch(
            |_| (),
            move |()| {
                let receiver = receiver.clone();
                async move {
                    _ = receiver.await;
                    stay(cx, "woken").await
                }
            },
        )
    });
    host.start();
    host.start();
    sender.send(()).unwrap();
    assert_eq!(host.start(), "+woken");
}

async fn deer(cx: Cx) -> Never {
    priority! { cx,
        World::is_flagged => spell(cx, "flee", 10),
        |world| world.other_flag => spell(cx, "drink", 20),
        _ => spell(cx, "graze", 30),
    }
    .await
}

#[test]
fn an_option_runs_on_when_its_condition_stops_holding() {
    let mut host = Host::new(deer);
    assert_eq!(host.tick(5), "+graze");
    host.world.flag = true;
    assert_eq!(host.tick(1), "-graze +flee");
    host.world.flag = false;
    assert_eq!(host.tick(8), "");
    assert_eq!(host.tick(1), "-flee +graze");
    assert_eq!(host.behavior.needs().time_left(), Some(ms(30)), "it starts afresh");
}

#[test]
fn only_a_more_urgent_option_displaces_one() {
    let mut host = Host::new(deer);
    host.world.other_flag = true;
    assert_eq!(host.start(), "+drink");
    host.world.flag = true;
    assert_eq!(host.start(), "-drink +flee");
    host.world.flag = false;
    assert_eq!(host.tick(10), "-flee +drink");
}

async fn hungry(cx: Cx) -> Never {
    let eat = || async move {
        say_when(cx, "try");
        if cx.get(|world| world.other_flag) {
            spell(cx, "eat", 5).await;
            cx.with(|world| world.flag = false);
        }
    };
    priority! { cx, World::is_flagged => eat(), _ => spell(cx, "work", 30) }.await
}

#[test]
fn an_option_that_gives_up_is_tried_again_when_another_ends_at_any_frame_rate() {
    for tick in [1, 7, 70] {
        let mut host = Host::new(hungry);
        host.world.flag = true;
        let said =
            Vec::from_iter((0..70 / tick).map(|_| host.tick(tick)).filter(|it| !it.is_empty()));
        assert_eq!(said.join(" "), "try@0 +work -work try@30 +work -work try@60 +work");
        host.world.other_flag = true;
        assert_eq!(host.tick(25), "-work try@90 +eat -eat +work");
    }
}

#[test]
fn an_option_that_gave_up_is_tried_again_once_its_condition_has_been_false() {
    let mut host = Host::new(hungry);
    for (flag, said) in
        [(true, "try@0 +work"), (true, ""), (false, ""), (true, "-work try@0 +work")]
    {
        host.world.flag = flag;
        assert_eq!(host.start(), said);
    }
}

#[test]
fn a_default_that_gives_up_is_tried_again_once_time_has_passed() {
    let mut host = Host::new(|cx| async move {
        priority! { cx, World::is_flagged => on(cx, 'a', "served"), _ => async { say(cx, "idle") } }
            .await
    });
    assert_eq!([host.start(), host.tick(5), host.start(), host.start()], ["idle", "", "idle", ""]);
    host.world.flag = true;
    host.start();
    host.world.flag = false;
    assert_eq!(host.feed('a'), "served idle");
}

#[test]
fn a_freeze_keeps_the_running_option_and_a_resume_looks_first() {
    let mut host =
        Host::new(|cx| deer(cx).interrupted_by(move || cx.event('!'), move |()| cx.event('.')));
    assert_eq!(
        [host.tick(20), host.feed('!'), host.tick(99), host.feed('.')],
        ["+graze", "-graze", "", "+graze"]
    );
    assert_eq!(host.behavior.needs().time_left(), Some(ms(10)));
    host.feed('!');
    host.world.flag = true;
    assert_eq!([host.start(), host.feed('.')], ["", "+flee"]);
}

#[test]
fn the_tree_shows_the_running_option() {
    let mut host = Host::new(|cx| async move {
        priority! { cx, World::is_flagged => never().named("flee"), _ => never().named("graze") }
            .await
    });
    host.behavior.inspect(9);
    host.start();
    host.world.flag = true;
    host.start();
    let tree = host.behavior.tree().unwrap();
    assert_eq!(tree.states(), ["flee"]);
    assert!(tree.to_string().starts_with("priority  tests/actor/choices.rs:"), "{tree}");
    let trace = host.behavior.trace().unwrap();
    assert!(trace.entries().map(|it| it.name).eq(["graze", "graze", "flee"]));
}

#[test]
fn an_option_that_takes_from_a_backlog_has_not_given_up() {
    let mut host = Host::new(|cx| {
        cx.inbox(|&key| Some(key), move |inbox| async move {
            priority! { cx, World::is_flagged => cx.sleep(ms(5)), _ => async { say(cx, inbox.next().await) } }.await
        })
    });
    host.world.flag = true;
    "abc".chars().for_each(|key| _ = host.feed(key));
    host.world.flag = false;
    assert_eq!([host.tick(5), host.feed('d')], ["a b c", "d"]);
}
