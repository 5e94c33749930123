//! Law 10, second half: our waits make progress under foreign combinators.
//!
//! Those promise no order, so what is said at one moment is compared as a sorted list.

use behaviors::prelude::*;
use futures::future::{LocalBoxFuture, join_all};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};

use crate::support::{Cx, Host, World, after, ms, on, say, state};

type Child = LocalBoxFuture<'static, ()>;
type Join = fn(Vec<Child>) -> Child;

/// Above the 30 from which `join_all` polls only the children that were woken.
const CHILDREN: usize = 40;

fn unordered(children: Vec<Child>) -> Child {
    children.into_iter().collect::<FuturesUnordered<_>>().collect().boxed_local()
}

fn unordered_in_groups(children: Vec<Child>, size: usize) -> Vec<Child> {
    let mut children = children.into_iter().peekable();
    let group =
        || children.peek().is_some().then(|| unordered(children.by_ref().take(size).collect()));
    std::iter::from_fn(group).collect()
}

const JOINS: [(&str, Join); 4] = [
    ("join_all", |children| join_all(children).map(drop).boxed_local()),
    ("FuturesUnordered", unordered),
    ("two levels", |children| unordered(unordered_in_groups(children, 5))),
    ("three levels", |children| {
        unordered(unordered_in_groups(unordered_in_groups(children, 3), 4))
    }),
];

fn children<F: Future<Output = ()> + 'static>(child: impl Fn(usize) -> F) -> Vec<Child> {
    (0..CHILDREN).map(|index| child(index).boxed_local()).collect()
}

fn sorted(said: String) -> Vec<String> {
    let mut words: Vec<_> = said.split_whitespace().map(str::to_owned).collect();
    words.sort();
    words
}

/// What all the children say together, and then `rest`.
fn from_each(word: impl Fn(usize) -> String, rest: &str) -> Vec<String> {
    sorted((0..CHILDREN).map(|index| word(index) + " ").collect::<String>() + rest)
}

/// Children whose sleeps end in the reverse of their order.
fn sleepers(cx: Cx) -> Vec<Child> {
    children(|index| after(cx, (CHILDREN - index) as u64, "up"))
}

fn sleepers_in_time_order() -> String {
    (1..=CHILDREN).map(|time| format!("up@{time} ")).collect::<String>() + "done"
}

#[test]
fn every_kind_of_wait_makes_progress() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            join(children(|index| async move {
                on(cx, 'a', index).await;
                on(cx, 'a', index).await;
                cx.until(World::is_flagged).await;
                say(cx, cx.frame().await.as_millis());
                cx.tween(ms(4), |_, _| {}).await;
                after(cx, 1, index).await;
            }))
        });
        assert_eq!(host.feed('x'), "", "{name}");
        assert_eq!(sorted(host.feed('a')), from_each(|index| index.to_string(), ""), "{name}");
        assert_eq!(sorted(host.feed('a')), from_each(|index| index.to_string(), ""), "{name}");
        host.world.flag = true;
        assert_eq!(sorted(host.tick(3)), from_each(|_| "3".to_owned(), ""), "{name}");
        assert_eq!(sorted(host.tick(9)), from_each(|index| format!("{index}@8"), "done"), "{name}");
    }
}

#[test]
fn join_all_works_on_both_sides_of_thirty_children() {
    for count in [1, 30, 31, 32, 33, 1_000] {
        let mut host = Host::new(move |cx| {
            join_all((0..count).map(|_| cx.event('a'))).map(|ended| ended.len())
        });
        assert_eq!([host.tick(1), host.feed('a')], ["", &format!("done:{count}")]);
    }
}

#[test]
fn deadlines_come_in_time_order() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| join(sleepers(cx)));
        host.start();
        assert_eq!(host.behavior.needs().time_left(), Some(ms(1)), "{name}");
        assert_eq!(host.tick(99), sleepers_in_time_order(), "{name}");
    }
}

#[test]
fn a_waiting_join_lets_the_host_sleep() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| join(children(|index| on(cx, 'a', index))));
        host.feed('x');
        assert!(host.behavior.needs().events() && !host.behavior.needs().woken(), "{name}");
    }
}

#[test]
fn a_write_by_one_child_is_seen_by_the_others_within_the_call() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            join(children(|index| async move {
                cx.until(move |world| world.log.len() == CHILDREN - 1 - index).await;
                say(cx, index);
            }))
        });
        let expected: String = (0..CHILDREN).rev().map(|index| format!("{index} ")).collect();
        assert_eq!(host.start(), expected + "done", "{name}");
    }
}

#[test]
fn a_freeze_reaches_every_child() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            let child =
                |index| state(cx, index, first((on(cx, 'r', "saw-r"), after(cx, 10, index))));
            join(children(child)).interrupted_by(move || cx.event('h'), move |()| cx.event('r'))
        });
        assert_eq!(sorted(host.tick(4)), from_each(|index| format!("+{index}"), ""), "{name}");
        assert_eq!(sorted(host.feed('h')), from_each(|index| format!("-{index}"), ""), "{name}");
        assert_eq!(host.tick(100), "", "{name}");
        assert_eq!(sorted(host.feed('r')), from_each(|index| format!("+{index}"), ""), "{name}");
        assert_eq!(host.tick(5), "", "{name}");
        assert_eq!(
            sorted(host.tick(1)),
            from_each(|index| format!("{index}@10 -{index}"), "done"),
            "{name}"
        );
    }
}

#[test]
fn each_child_can_be_paused_and_scaled_on_its_own() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            let slow = |index| cx.time_scale(|_| 0.5, after(cx, 5, index));
            join(children(|index| cx.pause_while(World::is_flagged, slow(index))))
        });
        host.tick(4);
        host.world.flag = true;
        assert_eq!(host.tick(100), "", "{name}");
        host.world.flag = false;
        assert_eq!(host.tick(5), "", "{name}");
        assert_eq!(sorted(host.tick(1)), from_each(|index| format!("{index}@5"), "done"), "{name}");
    }
}

#[test]
fn a_scaled_clock_reaches_every_child() {
    for (name, join) in JOINS {
        for (scale, length) in [(0.5, 80), (4.0, 10), (4e6, 1)] {
            let mut host = Host::new(move |cx| cx.time_scale(move |_| scale, join(sleepers(cx))));
            assert_eq!(host.tick(length), sleepers_in_time_order(), "{name} at {scale}");
        }
    }
}

#[test]
fn skipping_visits_the_deadlines_of_every_child_in_order() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| cx.fast_forward_on(cx.event('s'), join(sleepers(cx))));
        assert_eq!(host.feed('s'), sleepers_in_time_order(), "{name}");
    }
}

#[test]
fn a_filter_covers_every_child() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            let child = |_| async move { say(cx, cx.wait(|&event| Some(event)).await) };
            cx.filter(|&event| event == 'b', join(children(child)))
        });
        assert_eq!(host.feed('a'), "", "{name}");
        assert_eq!(sorted(host.feed('b')), from_each(|_| "b".to_owned(), "done"), "{name}");
    }
}

#[test]
fn a_set_that_outlives_a_race_keeps_its_deadlines() {
    let mut host = Host::new(|cx| async move {
        let mut jobs: FuturesUnordered<_> =
            [5, 9].map(|time| after(cx, time, "job")).into_iter().collect();
        while jobs.next().unless(cx.event('a')).await != Some(None) {}
    });
    assert_eq!(
        [host.feed('a'), host.tick(6), host.feed('a'), host.tick(6)],
        ["", "job@5", "", "job@9 done"]
    );
}

#[test]
fn select_takes_our_waits_also_when_frozen_scaled_or_skipped() {
    async fn selecting(cx: Cx) {
        let mut limit = cx.sleep(ms(10)).fuse();
        loop {
            futures::select! {
                digit = cx.wait(|c| c.to_digit(10)).fuse() => say(cx, digit),
                () = limit => return crate::support::say_when(cx, "limit"),
            }
        }
    }
    let host = || {
        Host::new(|cx| {
            let scaled = cx.time_scale(|_| 2.0, cx.pause_while(World::is_flagged, selecting(cx)));
            cx.fast_forward_on(cx.event('s'), scaled)
        })
    };
    let mut watched = host();
    assert_eq!([watched.feed('1'), watched.tick(4), watched.feed('2')], ["1", "", "2"]);
    watched.world.flag = true;
    assert_eq!([watched.feed('3'), watched.tick(50)], ["", ""]);
    watched.world.flag = false;
    assert_eq!(watched.tick(1), "limit@10 done");
    assert_eq!(host().feed('s'), "limit@10 done");
}

#[test]
fn a_freeze_inside_a_foreign_child_reaches_every_child() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            let states = join(children(|index| state(cx, index, cx.event('q'))));
            unordered(vec![cx.pause_while(World::is_flagged, states).boxed_local()])
        });
        assert_eq!(sorted(host.start()), from_each(|index| format!("+{index}"), ""), "{name}");
        host.world.flag = true;
        assert_eq!(sorted(host.start()), from_each(|index| format!("-{index}"), ""), "{name}");
    }
}

#[test]
fn skipping_does_not_run_on_to_the_deadline_of_a_loser() {
    for (name, join) in JOINS {
        let mut host = Host::new(move |cx| {
            let child = |_| async move {
                first((cx.sleep(ms(7)), cx.sleep(ms(3)))).await;
                cx.event('a').await;
                say(cx, cx.now().as_millis());
            };
            cx.fast_forward_on(async {}, join(children(child)))
        });
        assert_eq!(sorted(host.feed('a')), from_each(|_| "3".to_owned(), "done"), "{name}");
    }
}
