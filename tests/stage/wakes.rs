//! Law 10 on a stage, and requests from other threads.

use std::thread;

use behaviors::prelude::*;
use futures::channel::oneshot;
use futures::future::join_all;

use crate::scene::{Scene, echo};
use crate::support::{Bell, after, on, say_when};

#[test]
fn woken_behaviors_step_in_spawn_order_before_the_input() {
    let (mut scene, (bell, waker)) = (Scene::default(), Bell::with_waker());
    scene.stage.set_waker(waker);
    let [a, b, _silent] = [(); 3].map(|()| {
        let (sender, receiver) = oneshot::channel();
        scene.spawn(|cx, _| async move { echo(cx, receiver.await.unwrap()).await });
        sender
    });
    scene.start();
    assert!(!bell.rang() && !scene.stage.needs().woken());
    thread::spawn(|| b.send("b").and(a.send("a"))).join().unwrap().unwrap();
    assert!(bell.rang() && scene.stage.needs().woken());
    assert_eq!(scene.feed('e'), "a:e b:e");
    assert!(!scene.stage.needs().woken());
}

#[test]
fn a_wake_finds_its_behavior_after_the_crowd_around_it_has_gone() {
    let (mut scene, (sender, receiver)) = (Scene::default(), oneshot::channel());
    (0..300).for_each(|_| _ = scene.spawn(|cx, _| cx.event('q')));
    let id = scene.spawn(|cx, _| async move { on(cx, 'a', receiver.await.unwrap()).await });
    scene.feed('q');
    sender.send("found").unwrap();
    assert_eq!(scene.send(id, 'a'), "found");
}

#[test]
fn an_outside_request_wakes_the_host_even_one_that_comes_later() {
    let (mut scene, (bell, waker)) = (Scene::default(), Bell::with_waker());
    let id = scene.stage.handle().spawn(|cx| echo(cx, "a"));
    scene.stage.set_waker(waker);
    assert!(bell.rang() && scene.stage.needs().woken());
    scene.start();
    assert!(!scene.stage.needs().woken());
    scene.stage.handle().cancel(id);
    assert!(bell.rang() && scene.stage.needs().woken());
}

#[test]
fn deadlines_under_join_all_interleave_with_those_of_others() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| join_all((1..=40).rev().map(move |time| after(cx, 2 * time, "joined"))));
    scene.spawn(|cx, _| after(cx, 3, "alone"));
    assert_eq!(scene.tick(5), "joined@2 alone@3 joined@4");
    scene.tick(75);
    assert!(scene.stage.is_empty());
}

#[test]
fn requests_from_many_threads_all_arrive_each_thread_s_in_order() {
    const EACH: u32 = 300;
    let (mut stage, mut heard) =
        (SendStage::<(usize, u32), [Vec<u32>; 3]>::new(), <[Vec<u32>; 3]>::default());
    stage.spawn(|cx| cx.each(|&(thread, number), heard| heard[thread].push(number)));
    let posters = [0, 1, 2].map(|thread| {
        let handle = stage.handle();
        thread::spawn(move || {
            for number in 0..EACH {
                let id = handle.spawn(|_| never());
                handle.post((thread, number));
                handle.cancel(id);
            }
        })
    });
    while !posters.iter().all(thread::JoinHandle::is_finished) {
        let id = stage.spawn(|_| never());
        stage.start(&mut heard);
        stage.cancel(id, &mut heard);
        thread::yield_now();
    }
    posters.into_iter().for_each(|poster| poster.join().unwrap());
    stage.start(&mut heard);
    assert_eq!((stage.len(), heard), (1, [(); 3].map(|()| Vec::from_iter(0..EACH))));
}

#[test]
fn catching_up_answers_wakes_and_requests_as_late_as_it_can() {
    let (mut scene, (sender, receiver)) = (Scene::default(), oneshot::channel());
    scene.spawn(|cx, _| async move { say_when(cx, receiver.await.unwrap()) });
    scene.spawn(|cx, _| cx.each_frame(|_, world| world.say("frame")));
    scene.spawn(|cx, _| {
        forever(move || async move { say_when(cx, cx.wait(|&event| Some(event)).await) })
    });
    scene.spawn(|cx, _| after(cx, 15, "timer"));
    scene.start();
    scene.stage.handle().post('a');
    assert_eq!(scene.catch_up(10), "a@10");
    sender.send("got").unwrap();
    scene.stage.handle().post('b');
    scene.spawn(|cx, _| after(cx, 0, "new"));
    assert_eq!(scene.catch_up(10), "got@14 new@14 b@14 timer@15");

    let (sender, receiver) = oneshot::channel();
    scene.spawn(|cx, _| async move { say_when(cx, receiver.await.unwrap()) });
    scene.spawn(|cx, _| after(cx, 5, "timer"));
    scene.start();
    sender.send("alone").unwrap();
    assert_eq!(scene.catch_up(10), "timer@25 alone@30");
}

#[test]
fn a_wake_comes_before_an_outside_post_in_any_host_call() {
    let calls: [fn(&mut Scene, BehaviorId) -> String; 3] =
        [|scene, _| scene.start(), |scene, _| scene.catch_up(5), Scene::cancel];
    for call in calls {
        let (mut scene, (sender, receiver)) = (Scene::default(), oneshot::channel());
        scene.spawn(|cx, _| async move { echo(cx, receiver.await.unwrap()).await });
        let bystander = scene.spawn(|_, _| never());
        scene.start();
        sender.send("woken").unwrap();
        scene.stage.handle().post('e');
        assert_eq!(call(&mut scene, bystander), "woken:e");
    }
}

#[test]
fn a_write_that_another_s_condition_has_not_seen_asks_for_a_call() {
    let mut stage = Stage::<char, u8>::new();
    stage.spawn(|cx| async move {
        cx.until(|turn| *turn == 1).await;
        cx.with(|turn| *turn = 2);
    });
    stage.spawn(|cx| cx.each(|key, turn| *turn += u8::from(*key == '+')));
    stage.spawn(|cx| async move {
        cx.until(|turn| *turn == 2).await;
        cx.with(|turn| *turn = 3);
        cx.each(|_, _| {}).unless(cx.until(|_| false)).await;
    });
    let mut turn = 0;
    stage.start(&mut turn);
    assert!(!stage.needs().woken());

    stage.feed(&'+', &mut turn);
    assert!(stage.needs().woken() && turn == 1);
    stage.start(&mut turn);
    stage.start(&mut turn);
    assert!(!stage.needs().woken() && turn == 3);
}

#[test]
fn a_write_that_only_its_own_conditions_could_miss_asks_for_nothing() {
    let mut stage = Stage::<char, u8>::new();
    stage.spawn(|cx| cx.each(|_, count| *count += 1).unless(cx.until(|count| *count > 5)));
    stage.spawn(|cx| cx.event('q'));
    stage.feed(&'a', &mut 0);
    assert!(stage.needs().conditions() && !stage.needs().woken());
}
