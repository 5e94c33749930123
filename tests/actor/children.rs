//! Futures that a body starts and stops.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use behaviors::actor::Children;
use behaviors::prelude::*;

use crate::support::{
    Cx, Host, World, after, assert_mentions, farewell, line_at, ms, on, panic_of, say, state, stay,
};

fn buffs(cx: Cx) -> impl Future<Output = ()> {
    cx.children(move |buffs| {
        let drink = cx.each(move |&key, _| {
            if key.is_alphabetic() {
                buffs.spawn(state(cx, key, cx.sleep(ms(10))));
            }
        });
        state(cx, "body", first((cx.event('0'), drink)))
    })
}

#[test]
fn they_share_the_pause_and_the_clock_of_their_parent() {
    let mut host =
        Host::new(|cx| cx.pause_while(World::is_flagged, cx.time_scale(|_| 0.5, buffs(cx))));
    assert_eq!([host.feed('a'), host.tick(10), host.feed('b')], ["+body +a", "", "+b"]);
    host.world.flag = true;
    assert_eq!(host.tick(99), "-body -a -b");
    host.world.flag = false;
    assert_eq!([host.tick(9), host.tick(1), host.tick(10)], ["+body +a +b", "-a", "-b"]);
}

#[test]
fn they_exit_after_the_body_in_spawn_order_however_it_ends() {
    for (cancels, said) in [(false, "-body -b -a done"), (true, "-body -b -a")] {
        let mut host = Host::new(buffs);
        host.feed('b');
        host.feed('a');
        assert_eq!(if cancels { host.cancel() } else { host.feed('0') }, said);
    }
}

#[test]
fn an_event_goes_to_the_body_then_to_the_children_but_not_to_a_new_one() {
    let mut host = Host::new(|cx| {
        cx.children(move |children| async move {
            children.spawn(on(cx, 'x', "first"));
            children.spawn(async move {
                on(cx, 'x', "second").await;
                children.spawn(state(cx, "grandchild", cx.event('x')));
            });
            on(cx, 'x', "body").await;
            children.spawn(state(cx, "third", cx.event('x')));
            never().await
        })
    });
    assert_eq!(host.feed('x'), "body first second +third +grandchild");
    assert_eq!(host.feed('x'), "-third -grandchild");
    assert!(!host.behavior.needs().events());
}

#[test]
fn a_cancelled_child_exits_before_any_other_goes_on_and_asks_for_nothing_more() {
    let mut host = Host::new(|cx| {
        cx.children(move |children| async move {
            let earlier = children.spawn(state(cx, "earlier", cx.sleep(ms(5))));
            let (sender, later) = std::sync::mpsc::channel();
            children.spawn(async move {
                cx.event('x').await;
                [earlier, later.recv().unwrap(), earlier]
                    .into_iter()
                    .for_each(|id| children.cancel(id));
                children.spawn(stay(cx, "new"));
            });
            sender.send(children.spawn(state(cx, "later", on(cx, 'x', "heard")))).unwrap();
            never().await
        })
    });
    host.start();
    assert_eq!(host.feed('x'), "-earlier -later +new");
    assert_eq!(host.behavior.needs().time_left(), None);
}

#[test]
fn exit_actions_may_use_the_handle() {
    let mut host = Host::new(|cx| {
        cx.children(move |children| async move {
            let child = children.spawn(async move {
                let (_said, _heir) =
                    (farewell(cx, "child"), cx.defer(|_| _ = children.spawn(stay(cx, "heir"))));
                never().await
            });
            let _exit = cx.defer(|_| children.cancel(child));
            cx.event('x').await;
            children.cancel(child);
            never().await
        })
    });
    assert_eq!([host.feed('x'), host.cancel()], ["~child +heir", "-heir"]);
}

#[test]
fn among_many_an_input_polls_only_those_near_the_ones_it_moves() {
    let polls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&polls);
    let mut host = Host::new(move |cx| {
        cx.children(move |children| async move {
            for place in 1..=2_000 {
                let polls = Arc::clone(&counted);
                children.spawn(async move {
                    let mut nap = pin!(after(cx, place, place));
                    poll_fn(|context| (polls.fetch_add(1, Relaxed), nap.as_mut().poll(context)).1)
                        .await
                });
            }
            cx.each(|_, _| _ = children.spawn(async move { say(cx, "new") })).await
        })
    });
    host.start();
    polls.store(0, Relaxed);
    for place in 1..=2_000 {
        assert_eq!([host.tick(1), host.feed('x')], [format!("{place}@{place}"), "new".into()]);
    }
    assert!(polls.load(Relaxed) < 2_000 * 20, "{polls:?}");
}

#[test]
fn children_that_spawn_one_another_without_waiting_are_a_runaway() {
    fn breed(children: Children) {
        children.spawn(async move { breed(children) });
    }
    let line = line_at(2);
    let mut host = Host::new(|cx| {
        cx.children(|children| {
            breed(children);
            never()
        })
    });
    assert_mentions(&panic_of(|| host.start()), &["runaway", &line]);
}

#[test]
fn the_tree_shows_them_after_the_body() {
    let mut host = Host::new(|cx| {
        cx.children(|children| {
            children.spawn(
                async move {
                    children.spawn(never().named("b"));
                }
                .named("gone"),
            );
            children.spawn(never().named("a"));
            never().named("body")
        })
    });
    host.behavior.inspect(0);
    host.start();
    assert_eq!(host.behavior.tree().unwrap().states(), ["body", "a", "b"]);
}
