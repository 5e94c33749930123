//! Law 10, first half: ordinary futures work.

use std::future::poll_fn;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;

use behaviors::prelude::*;
use futures::StreamExt;
use futures::channel::{mpsc::unbounded, oneshot};

use crate::support::{Bell, Host, after, on, say, say_when};

#[test]
fn a_wake_from_another_thread_reaches_the_host_and_gets_a_step_before_the_input() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| async move { on(cx, 'a', receiver.await.unwrap()).await });
    let (bell, waker) = Bell::with_waker();
    host.behavior.set_waker(waker);
    assert_eq!(host.feed('a'), "");
    assert!(!bell.rang() && !host.behavior.needs().woken());
    thread::spawn(|| sender.send(7)).join().unwrap().unwrap();
    assert!(bell.rang() && host.behavior.needs().woken());
    assert_eq!(host.feed('a'), "7 done");
}

#[test]
fn a_wake_is_answered_at_the_old_clock() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| async move {
        say_when(cx, receiver.await.unwrap());
        after(cx, 2, "slept").await;
    });
    host.tick(10);
    sender.send("got").unwrap();
    assert_eq!(host.tick(10), "got@10 slept@12 done");
}

#[test]
fn the_latest_waker_hears_every_wake_and_one_that_came_before_it() {
    let (sender, receiver) = unbounded();
    let mut host =
        Host::new(|cx| receiver.for_each(move |number: u32| async move { say(cx, number) }));
    let ((old_bell, old_waker), (bell, waker)) = (Bell::with_waker(), Bell::with_waker());
    host.start();
    sender.unbounded_send(0).unwrap();
    host.behavior.set_waker(old_waker);
    assert!(old_bell.rang());
    assert_eq!(host.start(), "0");
    host.behavior.set_waker(waker);
    for number in 1..4 {
        sender.unbounded_send(number).unwrap();
        assert!(bell.rang() && !old_bell.rang());
        assert_eq!(host.start(), number.to_string());
    }
}

#[test]
fn a_future_that_always_wakes_itself_does_not_hang_the_host() {
    let mut host = Host::new(|cx| {
        poll_fn(move |context| {
            say(cx, "polled");
            context.waker().wake_by_ref();
            Poll::<()>::Pending
        })
    });
    let (bell, waker) = Bell::with_waker();
    host.behavior.set_waker(waker);
    for _ in 0..3 {
        assert_eq!(host.start(), "polled");
        assert!(bell.rang() && host.behavior.needs().woken());
    }
}

#[test]
fn one_branch_can_wake_another() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| {
        receiver.meanwhile(async move {
            cx.event('a').await;
            sender.send(7).unwrap();
        })
    });
    assert_eq!(host.feed('a'), "");
    assert!(host.behavior.needs().woken());
    assert_eq!(host.start(), "done:Ok(7)");
}

#[test]
fn a_waker_may_outlive_a_behavior_that_has_moved() {
    let (sender, wakers) = mpsc::channel();
    let mut host = Host::new(|_| {
        poll_fn(move |context| {
            // The borrowed waker itself crosses to another thread, which clones it.
            let waker = context.waker();
            thread::scope(|threads| _ = threads.spawn(|| sender.send(waker.clone())));
            Poll::<()>::Pending
        })
    });
    host.start();
    let (moved, waker) = (Box::new(host), wakers.recv().unwrap());
    assert!(!moved.behavior.needs().woken());
    waker.wake_by_ref();
    assert!(moved.behavior.needs().woken());
    drop(moved);
    waker.wake();
}

#[test]
fn no_wake_is_lost_in_a_race_with_the_step() {
    struct Doorbell(mpsc::Sender<()>);

    impl std::task::Wake for Doorbell {
        fn wake(self: std::sync::Arc<Self>) {
            _ = self.0.send(());
        }
    }

    let (mut sender, receiver) = futures::channel::mpsc::channel(0);
    let mut sum = Behavior::<(), (), u32>::new(|_| {
        receiver.fold(0, |sum, one: u32| async move { sum + one })
    });
    let (doorbell, rings) = mpsc::channel();
    sum.set_waker(std::sync::Arc::new(Doorbell(doorbell)).into());
    let producer = thread::spawn(move || {
        for _ in 0..500 {
            futures::executor::block_on(futures::SinkExt::send(&mut sender, 1)).unwrap();
        }
    });
    let mut status = sum.start(&mut ());
    while status == Status::Running {
        rings.recv_timeout(std::time::Duration::from_secs(60)).expect("a wake was lost");
        status = sum.start(&mut ());
    }
    producer.join().unwrap();
    assert_eq!(status, Status::Done(500));
}

#[test]
fn catching_up_visits_deadlines_then_answers_the_wake_and_gives_no_frame() {
    let (sender, receiver) = oneshot::channel();
    let mut host = Host::new(|cx| {
        let answer = async move {
            say_when(cx, receiver.await.unwrap());
            after(cx, 2, "slept").await;
        };
        answer
            .meanwhile(cx.each_frame(|dt, world| world.say(dt.as_millis())))
            .meanwhile(after(cx, 3, "timer"))
    });
    assert_eq!([host.start(), host.catch_up(10)], ["", "timer@3"]);
    sender.send("got").unwrap();
    assert_eq!([host.catch_up(50), host.tick(1)], ["got@60", "61"]);
    assert_eq!([host.catch_up(9), host.catch_up(9)], ["slept@62 done", "already-done"]);
}
