//! Law 7: chains of spawns and posts end in a fault that names the line.

use std::cell::Cell;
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

/// Spawns children that count themselves. A million and one, so that the budget would not do.
fn spawn_too_many(stage: &StageHandle<(), u32>) {
    for _ in 0..=1_000_000 {
        stage.spawn(|cx| async move { cx.with(|count| *count += 1) });
    }
}

#[test]
fn one_post_may_cause_more_than_the_budget_side_by_side() {
    let (mut stage, mut count) = (Stage::<(), u32>::new(), 0);
    let handle = stage.handle();
    stage.spawn(|cx| cx.each(move |(), _| spawn_too_many(&handle)));
    stage.handle().post(());
    stage.start(&mut count);
    assert_eq!((stage.take_faults(), count), (vec![], 1_000_001));
}

#[test]
fn unrelated_posts_are_not_one_chain() {
    const POSTS: u32 = 340_000;
    let (mut stage, mut ends) = (Stage::<u8, u32>::new(), 0);
    let (relay, source) = (stage.handle(), stage.handle());
    stage.spawn(|cx| {
        cx.each(move |&left, ends| match left {
            0 => *ends += 1,
            _ => relay.post(left - 1),
        })
    });
    stage.spawn(|cx| async move {
        cx.sleep(ms(1)).await;
        (0..POSTS).for_each(|_| source.post(3));
    });
    stage.tick(ms(1), &mut ends);
    assert_eq!((stage.take_faults(), ends), (vec![], POSTS));
}

#[test]
#[ignore = "takes 200 million steps, so CI runs it optimized"]
fn a_crowd_may_broadcast_to_itself_at_a_deadline_or_in_answer_to_a_post() {
    const CROWD: u32 = 10_000;
    for is_answer in [false, true] {
        let (mut stage, mut spawned) = (Stage::<char, u32>::new(), 0);
        for _ in 0..CROWD {
            let handle = stage.handle();
            stage.spawn(move |cx| async move {
                first((cx.sleep(ms(1)), cx.event('?'))).await;
                handle.post('!');
                cx.event('q').await;
            });
        }
        let handle = stage.handle();
        stage.spawn(move |cx| async move {
            loop {
                cx.event('!').await;
                handle.spawn(|cx| async move { cx.with(|spawned| *spawned += 1) });
            }
        });
        if is_answer {
            stage.handle().post('?');
        }
        stage.tick(ms(1), &mut spawned);
        assert_eq!((stage.take_faults(), spawned), (vec![], CROWD));
    }
}

#[test]
fn many_endless_chains_are_stopped_as_soon_as_one() {
    let (mut stage, mut links) = (Stage::<(), u32>::new(), 0);
    let handle = stage.handle();
    stage.spawn(|cx| {
        cx.each(move |(), links| {
            *links += 1;
            handle.post(());
        })
    });
    (0..1_000).for_each(|_| stage.handle().post(()));
    stage.start(&mut links);
    assert_mentions(&stage.take_faults()[0].message, &["runaway"]);
    assert!((1_000_000..1_010_000).contains(&links), "{links}");
}

#[test]
fn the_backlog_of_a_runaway_is_not_broadcast_to_the_bystanders() {
    let (mut stage, mut heard) = (Stage::<(), u32>::new(), 0);
    let handle = stage.handle();
    stage.spawn(|cx| cx.each(|(), heard| *heard += 1));
    stage.spawn(|cx| cx.each(move |(), _| (0..100).for_each(|_| handle.post(()))));
    stage.feed(&(), &mut heard);
    assert_mentions(&stage.take_faults()[0].message, &["runaway"]);
    assert!((10_000..11_000).contains(&heard), "{heard}");

    stage.handle().post(());
    heard = 0;
    stage.start(&mut heard);
    assert_eq!(heard, 1);
}

#[test]
fn a_crowd_that_doubles_with_each_post() {
    fn breed(stage: StageHandle<()>) {
        stage.clone().spawn(|cx| async move {
            cx.event(()).await;
            // One panic is enough, and half a million would be slow.
            if !HAS_PANICKED.replace(true) {
                (0..2).for_each(|_| breed(stage.clone()));
                stage.post(());
                HAS_PANICKED.set(false);
            }
        });
    }
    thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });
    let mut stage = Stage::new();
    breed(stage.handle());
    stage.feed(&(), &mut ());
    assert_mentions(&stage.take_faults()[0].message, &["runaway"]);
}
