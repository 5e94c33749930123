//! Touches, keyed events, tokens and answers for one of many children or branches.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use behaviors::actor::Reply;
use behaviors::prelude::*;
use behaviors::priority;
use fastrand::Rng;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::scene::Scene;
use crate::support::{Cx, World, ms, say, seeds};

const CROWD: usize = 500;

/// A stage with one behavior, whose children count their polls and say their place as they end.
fn crowd<F: Future + 'static>(
    child: impl Fn(Cx, usize) -> F + 'static,
) -> (Scene, Arc<AtomicUsize>) {
    let (mut scene, polls) = (Scene::default(), Arc::new(AtomicUsize::new(0)));
    let counted = Arc::clone(&polls);
    scene.spawn(move |cx, _| {
        cx.local_children(move |children| {
            for place in 0..CROWD {
                let (polls, child) = (Arc::clone(&counted), child(cx, place));
                children.spawn(async move {
                    let mut child = pin!(child);
                    poll_fn(|context| {
                        (polls.fetch_add(1, Relaxed), child.as_mut().poll(context)).1
                    })
                    .await;
                    say(cx, place);
                });
            }
            never()
        })
    });
    scene.start();
    (scene, polls)
}

#[track_caller]
fn assert_ends_one_by_one(
    (mut scene, polls): (Scene, Arc<AtomicUsize>),
    mut end: impl FnMut(&mut Scene, usize) -> String,
) {
    for place in 0..CROWD {
        assert_eq!(end(&mut scene, place), place.to_string());
    }
    assert!(polls.load(Relaxed) < CROWD * 20, "{polls:?}");
}

#[test]
fn a_touch_polls_only_the_children_near_its_key() {
    let child = |cx: Cx, place| cx.look_on(place, cx.until(World::is_flagged));
    assert_ends_one_by_one(crowd(child), |scene, place| {
        scene.world.flag = true;
        scene.stage.touch(place);
        scene.start()
    });
}

#[test]
fn a_keyed_event_polls_only_the_children_near_its_key() {
    assert_ends_one_by_one(
        crowd(|cx, place| cx.listen_on(place, cx.event('x'))),
        |scene, place| {
            scene.stage.feed_on(place, &'x', &mut scene.world);
            scene.world.heard()
        },
    );
}

#[test]
fn a_token_polls_only_the_children_near_its_holder() {
    let child = |cx: Cx, _| cx.holding(|world| &mut world.bench, cx.sleep(ms(1)));
    assert_ends_one_by_one(crowd(child), |scene, _| scene.tick(1));
}

#[test]
fn an_answer_polls_only_the_children_near_its_asker() {
    let (sender, replies) = std::sync::mpsc::channel();
    let child = move |_, _| {
        let (reply, answer) = Reply::pair();
        sender.send(reply).unwrap();
        answer
    };
    assert_ends_one_by_one(crowd(child), |scene, _| {
        replies.recv().unwrap().send(());
        scene.start()
    });
}

type Part = LocalBoxFuture<'static, ()>;

/// Waits for one thing after another, some of them behind parts that skip polls or hide input.
fn wanderer(cx: Cx, seed: u64, depth: u32) -> Part {
    async move {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..if depth == 0 { 30 } else { 2 } {
            let (key, inner, flag) = (rng.u8(..6), rng.u64(..), rng.bool());
            let inner = move |offset| wanderer(cx, inner ^ offset, depth + 1);
            match rng.u8(..if depth < 2 { 9 } else { 3 }) {
                0 => cx.look_on(key, cx.until(move |world| world.flag == flag)).await,
                1 => cx.listen_on(key, cx.event('k')).await,
                2 => cx.sleep(ms(key.into())).await,
                3 => _ = cx.timeout(ms(9), priority! { cx, _ => inner(0) }).await,
                4 => {
                    inner(0)
                        .interrupted_by(|| cx.listen_on(key, cx.event('k')), |()| cx.sleep(ms(1)))
                        .await
                }
                5 => {
                    cx.local_children(move |children| {
                        children.spawn(inner(0));
                        cx.sleep(ms(7))
                    })
                    .await
                }
                6 if depth == 0 && key == 0 => _ = all(Vec::from_iter((0..33).map(inner))).await,
                _ => cx.event('e').await,
            }
            say(cx, format_args!("{seed:x}@{:?}", cx.now()));
        }
    }
    .boxed_local()
}

#[test]
fn a_wide_fork_does_what_it_does_when_inspection_has_it_poll_every_branch() {
    for seed in seeds(12) {
        let mut scenes = [false, true].map(|is_inspected| {
            let mut scene = Scene::default();
            let branches = move |cx| (0..40).map(move |place| wanderer(cx, seed << 8 | place, 0));
            let id = scene.spawn(move |cx, _| all(Vec::from_iter(branches(cx))));
            if is_inspected {
                scene.stage.inspect(id, 0);
            }
            scene
        });
        let mut rng = Rng::with_seed(seed);
        for _ in 0..80 {
            let (call, key, flag) = (rng.u8(..10), rng.u8(..6), rng.bool());
            let [plain, inspected] = scenes.each_mut().map(|scene| {
                scene.world.flag = flag;
                match call {
                    0..4 => scene.stage.touch(key),
                    4..8 => scene.stage.feed_on(key, &'k', &mut scene.world),
                    8 => return scene.feed('e'),
                    _ => return scene.tick(key.into()),
                }
                scene.start()
            });
            assert_eq!(plain, inspected, "seed {seed}");
        }
    }
}
