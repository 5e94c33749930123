//! Law 7: chains of spawns and posts end in a fault that names the line.

use std::time::Duration;

use behaviors::prelude::*;

use crate::scene::{Handle, Scene};
use crate::support::{assert_mentions, line_at, ms, on};

fn assert_is_stopped(mut scene: Scene, line: &str) {
    scene.spawn(|cx, _| on(cx, 'z', "bystander"));
    assert_mentions(&scene.feed('a'), &["runaway", line, "1000000", "wait for"]);
    assert_eq!(scene.feed('z'), "bystander");
}

#[test]
fn a_behavior_that_runs_away_alone() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| forever(move || cx.sleep(Duration::ZERO)));
    assert_is_stopped(scene, &line_at(-1));
}

#[test]
fn posts_that_answer_each_other() {
    let mut scene = Scene::default();
    scene.spawn(|cx, stage| cx.each(move |_, _| stage.post('a')));
    assert_is_stopped(scene, &line_at(-1));
}

#[test]
fn posts_that_multiply_in_a_crowd() {
    let answer = |stage: &Handle| stage.post('a');
    let (line, mut scene) = (line_at(-1), Scene::default());
    for _ in 0..300 {
        scene.spawn(move |cx, stage| cx.each(move |_, _| answer(&stage)));
    }
    assert_is_stopped(scene, &line);
}

#[test]
fn spawns_that_spawn() {
    fn breed(stage: Handle) {
        stage.clone().spawn(|_| async move { breed(stage) });
    }
    let line = line_at(-2);
    let scene = Scene::default();
    breed(scene.stage.handle());
    assert_is_stopped(scene, &line);
}

#[test]
fn long_honest_chains_do_not_add_up() {
    let (mut stage, mut count) = (Stage::<u32, u32>::new(), 0);
    let (relay, clock) = (stage.handle(), stage.handle());
    stage.spawn(|cx| {
        cx.each(move |&left, count| {
            *count += 1;
            left.checked_sub(1).into_iter().for_each(|left| relay.post(left));
        })
    });
    stage.spawn(|cx| async move {
        loop {
            cx.sleep(ms(1)).await;
            clock.post(99_999);
        }
    });
    stage.tick(ms(11), &mut count);
    assert_eq!((stage.take_faults(), count), (vec![], 1_100_000));
}
