//! A future stays where it was first polled until it is dropped there, and is stored once.

use std::cell::{Cell, RefCell};
use std::marker::PhantomPinned;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll};

use behaviors::future::Event;
use behaviors::prelude::*;
use futures::FutureExt;

use crate::support::{Cx, Host, World, ms};

thread_local! {
    /// How many anchors were dropped after a poll: in place, and elsewhere.
    static DROPS: Cell<(u32, u32)> = const { Cell::new((0, 0)) };
}

/// Waits for an event, and checks its own address.
struct Anchor {
    wait: RefCell<Event<char, World, char>>,
    address: Cell<Option<usize>>,
    _pinned: PhantomPinned,
}

fn anchor(cx: Cx, event: char) -> Anchor {
    Anchor { wait: cx.event(event).into(), address: Cell::new(None), _pinned: PhantomPinned }
}

impl Future for Anchor {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let here = std::ptr::from_ref(&*self).addr();
        assert_eq!(self.address.replace(Some(here)).unwrap_or(here), here, "a pinned future moved");
        self.wait.borrow_mut().poll_unpin(context)
    }
}

impl Drop for Anchor {
    fn drop(&mut self) {
        if let Some(address) = self.address.get() {
            let (in_place, moved) = DROPS.get();
            let stayed = address == std::ptr::from_ref(self).addr();
            DROPS.set((in_place + u32::from(stayed), moved + u32::from(!stayed)));
        }
    }
}

/// The anchors that the first step of `anchors` polls.
const ANCHORS: u32 = 24;

fn anchors(cx: Cx) -> impl Future<Output = ()> {
    let a = move || anchor(cx, 'z');
    let shapes = all((
        first((a(), a())),
        first([a(), a()]),
        first(vec![a(), a()]),
        all([a(), a()]),
        all(vec![a(), a()]),
        async move {
            first! { () = a() => {} }
        },
        repeat((), move |()| a().map(ControlFlow::<()>::Break)),
    ));
    let wrappers = all((
        cx.timeout(ms(1), a()),
        cx.during(|_| {}, |_| {}, a()),
        cx.filter(|_| true, a()),
        cx.pause_while(|_| false, a()),
        cx.time_scale(|_| 2.0, a()),
        cx.fast_forward_on(never(), a()),
        a().unless(a()),
        a().meanwhile(a()),
        a().named("anchor"),
    ));
    let endless = all((forever(a), cx.each(|_, _| {})));
    all((shapes, wrappers)).map(drop).meanwhile(endless)
}

#[test]
fn combinators_poll_and_drop_their_children_in_place() {
    for events in ["", "a", "az"] {
        DROPS.take();
        let mut host = Host::new(anchors);
        host.start();
        for event in events.chars() {
            host = *std::hint::black_box(Box::new(host));
            host.feed(event);
        }
        assert_eq!(host.behavior.is_finished(), events.ends_with('z'));
        host.cancel();
        assert_eq!(DROPS.get(), (ANCHORS, 0));
    }
}

#[test]
fn bodies_triggers_and_handlers_stay_in_place() {
    DROPS.take();
    let mut host = Host::new(|cx| {
        anchor(cx, 'z').interrupted_by(move || anchor(cx, 'h'), move |()| anchor(cx, 'r'))
    });
    assert_eq!("aharaz".chars().map(|event| host.feed(event)).collect::<String>(), "done");
    assert_eq!(DROPS.get(), (4, 0));
}

#[test]
fn futures_stay_in_place_while_a_stage_grows_and_shrinks() {
    DROPS.take();
    let (mut stage, mut world) = (Stage::new(), World::default());
    let mut crowd: Vec<_> = (0..100).map(|_| stage.spawn(|_| never())).collect();
    stage.spawn(anchors);
    stage.start(&mut world);
    crowd.extend((0..1_000).map(|_| stage.spawn(|_| never())));
    stage.feed(&'a', &mut world);
    crowd.into_iter().for_each(|id| stage.cancel(id, &mut world));
    stage.feed(&'z', &mut world);
    assert_eq!((stage.take_faults(), stage.len(), DROPS.get()), (vec![], 0, (ANCHORS, 0)));
}

#[test]
fn nested_combinators_store_their_body_once() {
    const BODY: usize = 4_096;
    let mut host = Host::new(|cx| async move {
        let body = std::future::ready([0_u8; BODY]).map(drop);
        let body = cx.filter(|_| true, cx.timeout(ms(1), cx.during(|_| {}, |_| {}, body)));
        let body =
            cx.fast_forward_on(never(), cx.time_scale(|_| 1.0, cx.pause_while(|_| true, body)));
        let body =
            body.named("").interrupted_by(never, |_| never()).meanwhile(never()).unless(never());
        let size = size_of_val(&all((first((body, never())),)));
        assert!((BODY..BODY + 1_024).contains(&size), "{size} bytes");
    });
    assert_eq!(host.start(), "done");
}
