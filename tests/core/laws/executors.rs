//! Law 10 under tokio and async-io.

use std::cell::Cell;
use std::future::poll_fn;
use std::os::unix::net::UnixStream;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use behaviors::Input;
use behaviors::prelude::*;
use futures::{FutureExt, StreamExt, stream};
use tokio::runtime::Builder;
use tokio::sync::mpsc;

/// On a task of its own, since tokio's `block_on` and its scheduler wake in different ways.
fn in_tokio<T: 'static>(is_task: bool, future: impl Future<Output = T> + 'static) -> T {
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let tasks = tokio::task::LocalSet::new();
    match is_task {
        true => tasks.block_on(&runtime, tasks.spawn_local(future)).unwrap(),
        false => runtime.block_on(future),
    }
}

/// Counts the events that it hears, and makes `sends` ready sends for each.
fn sender(sends: usize) -> SendBehavior<(), usize, Never> {
    SendBehavior::new(move |cx| async move {
        let (sender, _receiver) = mpsc::channel(1_000_000);
        loop {
            cx.event(()).await;
            cx.with(|heard| *heard += 1);
            for _ in 0..sends {
                sender.send(()).await.unwrap();
            }
        }
    })
}

#[test]
fn run_loses_no_event_to_the_budget_of_tokio() {
    for (sends, events) in [(2, 1_000), (127, 50), (128, 50), (1_000, 20)] {
        let hear = move || async move {
            let mut heard = 0;
            sender(sends).run(stream::repeat(Input::Event(())).take(events), &mut heard).await;
            heard
        };
        assert_eq!([in_tokio(false, hear()), in_tokio(true, hear())], [events; 2], "{sends} sends");
        let runtime = Builder::new_current_thread().build().unwrap();
        assert_eq!(runtime.block_on(runtime.spawn(hear())).unwrap(), events, "{sends} sends");
    }
}

#[test]
fn run_loses_no_event_after_an_idle_spell_of_a_stream_that_tokio_does_not_know() {
    // The task may have spent a part of its budget elsewhere.
    for (sends, spent) in [(1, 0), (129, 0), (1_000, 0), (2, 127), (2, 128)] {
        let hear = move || async move {
            let (events, inputs) = futures::channel::mpsc::unbounded();
            // With no hint of its size.
            let inputs = inputs.filter(|_| async { true });
            let bursts = async move {
                for _ in 0..5 {
                    tokio::time::sleep(Duration::from_millis(2)).await;
                    (0..3).for_each(|_| events.unbounded_send(Input::Event(())).unwrap());
                    for _ in 1..spent {
                        tokio::task::coop::consume_budget().await;
                    }
                }
            };
            let (mut behavior, mut heard) = (sender(sends), 0);
            futures::join!(bursts, behavior.run(inputs, &mut heard));
            heard
        };
        assert_eq!([in_tokio(false, hear()), in_tokio(true, hear())], [15; 2], "{sends} sends");
    }
}

#[test]
fn run_loses_no_event_to_a_costly_start_or_under_a_foreign_join() {
    let hear = |branches: usize| async move {
        let mut behavior = Behavior::<(), usize, Never>::new(move |cx| async move {
            let (sender, _receiver) = mpsc::channel(1_000_000);
            let send = || async {
                for _ in 0..200 {
                    sender.send(()).await.unwrap();
                }
            };
            loop {
                futures::future::join_all((0..branches).map(|_| send())).await;
                cx.event(()).await;
                cx.with(|heard| *heard += 1);
            }
        });
        let mut heard = 0;
        let inputs = stream::repeat(Input::Event(())).take(5).filter(|_| async { true });
        behavior.run(inputs, &mut heard).await;
        heard
    };
    for branches in [1, 40] {
        assert_eq!([in_tokio(false, hear(branches)), in_tokio(true, hear(branches))], [5; 2]);
    }
}

#[test]
fn run_loses_no_event_in_a_wide_fork() {
    let hear = || async {
        let (sender, _receiver) = mpsc::channel(1_000_000);
        let mut behavior = Behavior::new(move |cx: Cx<char, usize>| {
            let branch = move |key| {
                rounds(cx, move || cx.event(key), (9, 200), sender.clone()).unless(cx.event('!'))
            };
            all(Vec::from_iter(('A'..='z').map(branch)))
        });
        let mut heard = 0;
        let inputs = stream::repeat(Input::Event('a')).take(5).filter(|_| async { true });
        behavior.run(inputs, &mut heard).await;
        heard
    };
    assert_eq!([in_tokio(false, hear()), in_tokio(true, hear())], [5; 2]);
}

#[test]
fn a_host_loop_in_tokio_needs_the_cure_that_the_manual_gives() {
    let host = || async {
        let (mut behavior, mut heard) = (sender(1), 0);
        (0..1_000).for_each(|_| _ = behavior.feed(&(), &mut heard));
        heard
    };
    assert!(in_tokio(true, host()) < 200);
    assert_eq!(in_tokio(true, tokio::task::coop::unconstrained(host())), 1_000);
}

#[test]
fn run_drops_the_events_of_a_behavior_that_is_truly_blocked_or_restless() {
    let (_sender, receiver) = futures::channel::oneshot::channel::<()>();
    let mut blocked = Behavior::<()>::new(|_| receiver.map(drop));
    let mut restless = Behavior::<(), (), ()>::new(|_| {
        poll_fn(|context| {
            context.waker().wake_by_ref();
            Poll::Pending
        })
    });
    for behavior in [&mut blocked, &mut restless] {
        let mut world = ();
        let mut run = pin!(behavior.run(stream::repeat(Input::Event(())).take(1_000), &mut world));
        let mut context = Context::from_waker(Waker::noop());
        let polls = (1..).find(|_| run.as_mut().poll(&mut context).is_ready());
        assert!(polls < Some(12_000), "{polls:?}");
    }
}

#[test]
fn run_loses_nothing_beside_a_listener_between_ticks_or_at_the_end() {
    let run = |items: Vec<Input<char>>, make: fn(Cx<char, usize>, Sends) -> Body| async move {
        let (sender, _receiver) = mpsc::channel(1_000_000);
        let (mut behavior, mut count) = (Behavior::new(move |cx| make(cx, sender)), 0);
        // With no hint of its size, like a channel.
        let items = stream::iter(items).filter(|_| async { true });
        (behavior.run(items, &mut count).await, count)
    };
    let listening = run(vec![Input::Event('a'); 300], |cx, sender| {
        Box::pin(
            rounds(cx, move || cx.event('a'), (300, 100), sender).unless(cx.event('q')).map(drop),
        )
    });
    assert_eq!(in_tokio(true, listening), (Status::Done(()), 300));
    const MS: Duration = Duration::from_millis(1);
    let ticking = run(vec![Input::Tick(MS); 128], |cx, sender| {
        Box::pin(rounds(cx, move || cx.sleep(MS), (128, 2), sender))
    });
    assert_eq!(in_tokio(true, ticking), (Status::Done(()), 128));
}

type Sends = mpsc::Sender<()>;
type Body = futures::future::LocalBoxFuture<'static, ()>;

async fn rounds<F: Future>(
    cx: Cx<char, usize>,
    wait: impl Fn() -> F,
    (rounds, sends): (u32, u32),
    sender: Sends,
) {
    for _ in 0..rounds {
        wait().await;
        cx.with(|count| *count += 1);
        for _ in 0..sends {
            sender.send(()).await.unwrap();
        }
    }
}

#[test]
fn run_is_send_whatever_its_items_are() {
    let (mut quit, mut world) = (SendBehavior::<str>::new(|cx| cx.event("q")), ());
    let run = quit.run(stream::iter(["q"]).map(|it| Input::Event(Rc::<str>::from(it))), &mut world);
    let status = std::thread::scope(|scope| scope.spawn(|| run.now_or_never()).join());
    assert_eq!(status.unwrap(), Some(Status::Done(())));
}

type Make = Box<dyn FnOnce(Cx<char>) -> futures::future::LocalBoxFuture<'static, ()>>;

/// How often `read` is polled while its socket stays idle, after an event that is not for it.
async fn idle_polls<R: Future + 'static>(
    host: fn(Make) -> Behavior<char>,
    read: impl Fn() -> R + 'static,
    pause: impl Future,
) -> u32 {
    let polls = Rc::new(Cell::new(0));
    let counted = Rc::clone(&polls);
    let mut behavior = host(Box::new(move |cx| {
        let round = move || {
            let (mut read, counted) = (Box::pin(read()), Rc::clone(&counted));
            poll_fn(move |context| {
                counted.update(|it| it + 1);
                read.as_mut().poll(context)
            })
        };
        Box::pin(first((cx.event('q'), forever(round))))
    }));
    let inputs =
        stream::iter([Input::Event('x')]).chain(stream::once(pause).map(|_| Input::Event('q')));
    assert_eq!(behavior.run(inputs, &mut ()).await, Status::Done(()));
    polls.get()
}

const HOSTS: &[fn(Make) -> Behavior<char>] = &[
    |make| Behavior::new(make),
    #[cfg(feature = "save")]
    |make| Behavior::recorded(Default::default(), make),
];
const PAUSE: Duration = Duration::from_millis(100);

#[test]
fn an_idle_socket_comes_to_rest_under_async_io() {
    for &host in HOSTS {
        let (ours, _theirs) = async_io::Async::<UnixStream>::pair().unwrap();
        let ours = Rc::new(ours);
        let read = move || {
            let ours = Rc::clone(&ours);
            async move { futures::AsyncReadExt::read(&mut &*ours, &mut [0]).await }
        };
        let polls = async_io::block_on(idle_polls(host, read, async_io::Timer::after(PAUSE)));
        assert!((1..20).contains(&polls), "{polls}");
    }
}

#[test]
fn an_idle_socket_comes_to_rest_under_tokio() {
    for &host in HOSTS {
        let polls = in_tokio(true, async move {
            let (ours, _theirs) = tokio::net::UnixStream::pair().unwrap();
            let ours = Rc::new(ours);
            let read = move || {
                let ours = Rc::clone(&ours);
                async move { ours.readable().await }
            };
            idle_polls(host, read, tokio::time::sleep(PAUSE)).await
        });
        assert!((1..20).contains(&polls), "{polls}");
    }
}
