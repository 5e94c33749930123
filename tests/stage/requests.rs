//! Law 9: spawns, cancels and posts through a handle.

use std::collections::HashMap;
use std::rc::Rc;

use behaviors::prelude::*;

use crate::scene::{Scene, echo};
use crate::support::{after, farewell, ms, on, say, state, stay};

#[test]
fn requests_are_carried_out_in_order_after_the_step_and_within_the_call() {
    let mut scene = Scene::default();
    let old = scene.spawn(|cx, _| state(cx, "old", echo(cx, "old")));
    scene.spawn(move |cx, stage| async move {
        cx.sleep(ms(1)).await;
        stage.post('1');
        let new = stage.spawn(|cx| state(cx, "new", echo(cx, "new")));
        stage.post('2');
        stage.cancel(old);
        stage.send(new, '3');
        stage.send(old, '4');
        say(cx, "asked");
    });
    scene.spawn(|cx, _| after(cx, 2, "later"));
    assert_eq!(scene.tick(2), "+old asked old:1 +new old:2 new:2 -old new:3 later@2");
}

#[test]
fn two_behaviors_signal_each_other() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| async move {
        let ping = async {
            stage.post('p');
            stay(cx, "pinging").await;
        };
        cx.event('g').await;
        ping.unless(cx.event('s')).await;
        on(cx, 'e', "P").await;
    });
    scene.spawn(|cx, stage| async move {
        cx.event('p').await;
        stage.post('s');
        say(cx, "past-post");
        on(cx, 'e', "Q").await;
    });
    assert_eq!([scene.feed('g'), scene.feed('e')], ["+pinging past-post -pinging", "P Q"]);
}

#[test]
fn no_event_overtakes_another() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| {
        cx.each(move |&event, _| match event {
            'a' => stage.post('b'),
            'b' => stage.post('c'),
            _ => {}
        })
    });
    scene.spawn(|cx, _| echo(cx, "x"));
    scene.spawn(|cx, _| echo(cx, "y"));
    assert_eq!(scene.feed('a'), "x:a y:a x:b y:b x:c y:c");
}

#[test]
fn a_child_misses_the_event_that_spawned_it_and_outlives_its_parent() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| async move {
        cx.event('a').await;
        stage.spawn(|cx| state(cx, "child", echo(cx, "child")));
    });
    scene.spawn(|cx, _| on(cx, 'a', "next"));
    assert_eq!([scene.feed('a'), scene.feed('a')], ["+child next", "child:a"]);
}

#[test]
fn a_child_spawned_within_a_tick_gets_the_rest_of_it() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| async move {
        cx.sleep(ms(4)).await;
        stage.spawn(|cx| after(cx, 3, "slept"));
        stage.spawn(|cx| async move { say(cx, cx.frame().await.as_millis()) });
    });
    assert_eq!(scene.tick(10), "slept@7 6");
}

#[test]
fn a_victim_cancelled_earlier_in_the_round_does_not_see_the_event() {
    let mut scene = Scene::default();
    let victim = Rc::new(std::cell::OnceCell::new());
    let target = Rc::clone(&victim);
    scene.spawn(|cx, stage| cx.each(move |_, _| stage.cancel(*target.get().unwrap())));
    victim.set(scene.spawn(|cx, _| state(cx, "victim", echo(cx, "victim")))).unwrap();
    assert_eq!(scene.feed('a'), "+victim -victim");
}

#[test]
fn a_behavior_does_not_outlive_its_actor() {
    type Actors = HashMap<&'static str, u32>;
    let (mut stage, mut actors) = (Stage::<(), Actors>::new(), Actors::from([("orc", 0)]));
    let id = stage.spawn(|cx| async move {
        let _exit = cx.defer(|actors| {
            let name = if actors.contains_key("orc") { "exits" } else { "exits without the orc" };
            *actors.entry(name).or_default() += 1;
        });
        cx.sleep(ms(10)).await;
        cx.with(|actors| *actors.get_mut("orc").unwrap() += 1);
    });
    stage.tick(ms(5), &mut actors);
    actors.remove("orc");
    stage.cancel(id, &mut actors);
    stage.tick(ms(50), &mut actors);
    stage.clear(&mut actors);
    assert_eq!(
        (actors, stage.take_faults()),
        (Actors::from([("exits without the orc", 1)]), vec![])
    );
}

#[test]
fn a_behavior_that_removes_itself_gets_no_further_step_and_one_exit() {
    let mut scene = Scene::default();
    let id = scene.spawn(|cx, stage| async move {
        let _exit = farewell(cx, "self");
        cx.event('a').await;
        stage.post('b');
        stage.cancel(cx.id());
        stage.cancel(cx.id());
        say(cx, "runs-on");
        let looked = async {
            cx.until(|world| world.flag).await;
            say(cx, "looked");
        };
        all((looked, echo(cx, "self"), async { cx.with(|world| world.flag = true) })).await;
    });
    scene.spawn(|cx, _| echo(cx, "other"));
    assert_eq!(scene.feed('a'), "runs-on other:a other:b ~self");
    assert!(!scene.stage.contains(id));
}

#[test]
fn removing_itself_also_stops_its_other_branches_and_a_skip() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| async move {
        let _exit = farewell(cx, "self");
        let scene = async {
            cx.sleep(ms(1)).await;
            stage.cancel(cx.id());
            after(cx, 1, "skipped-on").await;
        };
        all((cx.fast_forward_on(cx.event('s'), scene), on(cx, 's', "sibling"))).await;
    });
    assert_eq!(scene.feed('s'), "~self");
}

#[test]
fn exit_actions_may_make_requests() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| echo(cx, "other"));
    let id = scene.spawn(|cx, stage| async move {
        let _exit = cx.defer(|_| {
            stage.spawn(|cx| stay(cx, "ghost"));
            stage.post('x');
        });
        never().await
    });
    assert_eq!([scene.start(), scene.cancel(id)], ["", "+ghost other:x"]);
}

#[test]
fn requests_from_outside_come_before_the_input_of_the_next_call() {
    let mut scene = Scene::default();
    let handle = scene.stage.handle();
    scene.spawn(|cx, _| echo(cx, "a"));
    let b = handle.spawn(|cx| echo(cx, "b"));
    handle.post('1');
    assert!(scene.stage.contains(b) && scene.stage.len() == 2);
    scene.spawn(|cx, _| echo(cx, "c"));
    assert_eq!(scene.feed('2'), "a:1 b:1 c:1 a:2 b:2 c:2");
}

#[test]
fn what_an_outside_request_causes_is_also_carried_out_in_order_within_the_call() {
    let calls: [fn(&mut Scene, BehaviorId) -> String; 2] =
        [|scene, _| scene.start(), Scene::cancel];
    for call in calls {
        let mut scene = Scene::default();
        let (old, idle) = (scene.spawn(|cx, _| stay(cx, "old")), scene.spawn(|_, _| never()));
        scene.spawn(move |cx, stage| async move {
            cx.event('a').await;
            stage.spawn(|cx| stay(cx, "new"));
            stage.cancel(old);
        });
        scene.start();
        scene.stage.handle().post('a');
        assert_eq!(call(&mut scene, idle), "+new -old");
    }
}

#[test]
fn stale_and_foreign_ids_do_nothing() {
    let (mut scene, mut elsewhere) = (Scene::default(), Scene::default());
    let stale = scene.spawn(|_, _| async {});
    scene.start();
    let handle = scene.stage.handle();
    let foreign = elsewhere.spawn(move |cx, _| async move {
        handle.cancel(cx.id());
        echo(cx, "foreign").await;
    });
    scene.spawn(|cx, _| echo(cx, "live"));
    for id in [stale, foreign] {
        scene.stage.handle().cancel(id);
        scene.stage.handle().send(id, 'a');
        assert_eq!([scene.send(id, 'b'), scene.cancel(id)], ["", ""]);
        assert!(!scene.stage.contains(id));
    }
    assert_eq!([elsewhere.feed('c'), scene.feed('c')], ["foreign:c", "live:c"]);
}

#[test]
fn clear_drops_queued_requests_and_those_of_exit_actions() {
    let (mut scene, token) = (Scene::default(), Rc::new('t'));
    scene.spawn(|cx, stage| {
        cx.during(|_| {}, move |_| _ = stage.spawn(|cx| stay(cx, "ghost")), never())
    });
    scene.start();
    let handle = scene.stage.handle();
    let queued = handle.spawn(|cx| stay(cx, "queued"));
    handle.post(Rc::clone(&token));
    assert_eq!([scene.clear(), scene.start()], ["", ""]);
    assert!(
        scene.stage.is_empty() && !scene.stage.contains(queued) && Rc::strong_count(&token) == 1
    );
    handle.spawn(|cx| echo(cx, "new"));
    handle.post(token);
    assert_eq!(scene.start(), "new:t");
}

#[test]
fn a_dropped_stage_frees_everything_and_its_handles_do_nothing() {
    let (mut scene, token) = (Scene::default(), Rc::new('t'));
    let handle = scene.stage.handle();
    let holder = || {
        let held = (Rc::clone(&token), handle.clone());
        move |cx: crate::support::Cx| async move {
            let _exit = cx.defer(move |_| panic!("an exit ran, holding {held:?}"));
            never().await
        }
    };
    handle.spawn(holder());
    scene.start();
    handle.spawn(holder());
    handle.post(Rc::clone(&token));
    drop(scene);
    handle.cancel(handle.spawn(holder()));
    handle.post(Rc::clone(&token));
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn posts_of_different_types_keep_their_order() {
    let (mut stage, mut heard) = (Stage::<str, String>::new(), String::new());
    stage.spawn(|cx| cx.each(|word, heard| heard.push_str(word)));
    let handle = stage.handle();
    handle.post("a");
    handle.post(String::from("b"));
    handle.post("c");
    handle.post(Box::<str>::from("d"));
    stage.start(&mut heard);
    assert_eq!(heard, "abcd");
}

#[test]
fn an_output_is_dropped_when_its_behavior_ends() {
    let (mut scene, token) = (Scene::default(), Rc::new(()));
    let output = Rc::clone(&token);
    scene.spawn(|_, _| std::future::ready(output));
    scene.start();
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn a_handler_that_cancels_its_behavior_does_not_resume_the_body() {
    let mut scene = Scene::default();
    scene.spawn(|cx, handle| async move {
        let quit = |()| async { handle.cancel(cx.id()) };
        crate::support::stay(cx, "body").interrupted_by(|| cx.event('q'), quit).await
    });
    assert_eq!([scene.start(), scene.feed('q')], ["+body", "-body"]);
    assert!(scene.stage.is_empty());
}
