//! Hosting a behavior from a stream.

use std::pin::pin;
use std::task::{Context, Poll};

use behaviors::Input::{self, Event, Tick};
use behaviors::prelude::*;
use futures::channel::{mpsc, oneshot};
use futures::executor::block_on;
use futures::{StreamExt, stream};

use crate::support::{Bell, Host, after, ms, on};

#[test]
fn it_reads_no_further_than_the_behavior_goes() {
    let mut host = Host::new(|cx| async move {
        on(cx, 'a', "a").await;
        after(cx, 3, "slept").await;
        7
    });
    let mut inputs = stream::iter([Tick(ms(1)), Event('a'), Tick(ms(5)), Event('z')]);
    assert_eq!(block_on(host.behavior.run(&mut inputs, &mut host.world)), Status::Done(7));
    assert_eq!(block_on(host.behavior.run(&mut inputs, &mut host.world)), Status::AlreadyDone);
    assert_eq!(
        (host.world.heard().as_str(), block_on(inputs.next())),
        ("a slept@4", Some(Event('z')))
    );
}

#[test]
fn the_behavior_can_go_on_after_the_stream_has_ended() {
    let mut host = Host::new(|cx| after(cx, 3, "slept"));
    let inputs = stream::iter([Input::<char>::Tick(ms(2))]);
    assert_eq!(block_on(host.behavior.run(inputs, &mut host.world)), Status::Running);
    assert_eq!(host.tick(1), "slept@3 done");
}

#[test]
fn both_the_stream_and_the_behavior_wake_the_executor() {
    let ((inputs, stream), (result, receiver)) = (mpsc::unbounded(), oneshot::channel());
    let mut behavior = Behavior::<str, (), _>::new(|cx| async move {
        cx.event("go").await;
        receiver.await
    });
    let ((bell, waker), mut world) = (Bell::with_waker(), ());
    let mut running = pin!(behavior.run(stream, &mut world));
    let mut poll = || running.as_mut().poll(&mut Context::from_waker(&waker));
    assert_eq!((poll(), bell.rang()), (Poll::Pending, false));
    inputs.unbounded_send(Event(String::from("go"))).unwrap();
    assert_eq!((bell.rang(), poll(), bell.rang()), (true, Poll::Pending, false));
    result.send(7).unwrap();
    assert_eq!((bell.rang(), poll()), (true, Poll::Ready(Status::Done(Ok(7)))));
}

#[test]
fn a_stream_that_is_always_ready_neither_starves_the_executor_nor_loses_items() {
    let mut count = Behavior::<char, u32, _>::new(|cx| cx.each(|_, count| *count += 1));
    let ((bell, waker), mut seen, mut yields) = (Bell::with_waker(), 0, 0);
    let mut running = Box::pin(count.run(stream::repeat(Event('a')).take(10_000), &mut seen));
    while running.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
        assert!(bell.rang());
        yields += 1;
    }
    drop(running);
    assert!(yields > 0 && seen == 10_000, "{yields} yields and {seen} events");
}
