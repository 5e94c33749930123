//! Which behaviors a host call polls at all.

use std::future::poll_fn;
use std::pin::pin;

use behaviors::prelude::*;

use crate::scene::Scene;
use crate::support::{Cx, ms, say};

/// Spawns a behavior that says `name` at each poll.
fn spawn<F: IntoFuture + 'static>(
    scene: &mut Scene,
    name: &'static str,
    body: fn(Cx) -> F,
) -> BehaviorId {
    scene.spawn(move |cx, _| async move {
        let mut body = pin!(body(cx).into_future());
        poll_fn(|context| {
            // Before the body, so that no condition is outdated by this write.
            say(cx, name);
            body.as_mut().poll(context)
        })
        .await
    })
}

fn one_of_each() -> (Scene, [BehaviorId; 7]) {
    let mut scene = Scene::default();
    let ids = [
        spawn(&mut scene, "sleeper", |cx| cx.sleep(ms(100))),
        spawn(&mut scene, "listener", |cx| cx.event('z')),
        spawn(&mut scene, "watcher", |cx| cx.until(|_| false)),
        spawn(&mut scene, "animator", |cx| cx.each_frame(|_, _| {})),
        spawn(&mut scene, "idler", |_| never()),
        spawn(&mut scene, "frozen", |cx| cx.event('z').interrupted_by(|| async {}, |()| never())),
        spawn(&mut scene, "listener2", |cx| cx.event('z')),
    ];
    assert_eq!(scene.start(), "sleeper listener watcher animator idler frozen listener2");
    (scene, ids)
}

#[test]
fn a_tick_leaves_a_sleeper_alone_until_its_deadline() {
    let (mut scene, _) = one_of_each();
    (0..99).for_each(|_| assert_eq!(scene.tick(1), "watcher animator"));
    assert_eq!(scene.tick(1), "watcher sleeper animator");
}

#[test]
fn a_broadcast_touches_only_those_that_wait_for_an_event_or_a_condition() {
    let (mut scene, _) = one_of_each();
    assert_eq!([scene.start(), scene.feed('a')], ["watcher", "watcher listener listener2"]);
    scene.stage.handle().post('a');
    assert_eq!(scene.start().replace("watcher", "").trim(), "listener listener2");
}

#[test]
fn send_and_cancel_touch_one() {
    let (mut scene, ids) = one_of_each();
    assert_eq!(
        ids.map(|id| scene.send(id, 'a')),
        ["", "listener", "watcher", "", "", "", "listener2"]
    );
    assert_eq!(scene.cancel(ids[0]), "");
}

#[test]
fn a_cancelled_timer_costs_no_step() {
    let mut scene = Scene::default();
    spawn(&mut scene, "polled", |cx| async move {
        cx.timeout(ms(5), cx.event('a')).await;
        never().await
    });
    assert_eq!([scene.feed('a'), scene.tick(9)], ["polled polled", ""]);
}

#[test]
fn needs_covers_everyone_who_is_left() {
    let (mut scene, [sleeper, listener, watcher, animator, _, _, listener2]) = one_of_each();
    let after_cancels = [sleeper, listener, watcher, animator, listener2].map(|id| {
        let needs = scene.stage.needs();
        scene.cancel(id);
        (needs.time_left().is_some(), needs.conditions(), needs.frames(), needs.events())
    });
    let (t, f) = (true, false);
    assert_eq!(
        after_cancels,
        [(t, t, t, t), (f, t, t, t), (f, t, t, t), (f, f, t, t), (f, f, f, t)]
    );
    assert_eq!(scene.stage.needs(), Stage::<()>::new().needs());
}
