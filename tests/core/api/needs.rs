//! What a sleeping host is told. The property tests check it on random trees too.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;

use behaviors::prelude::*;

use crate::support::{Cx, Host, after, ms};

fn words(needs: Needs) -> String {
    let flags = [
        (needs.events(), "events"),
        (needs.frames(), "frames"),
        (needs.conditions(), "conditions"),
        (needs.woken(), "woken"),
    ];
    let words = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, word)| word.to_owned());
    words.chain(needs.time_left().map(|left| format!("{left:?}"))).collect::<Vec<_>>().join(" ")
}

fn after_one_tick<F: IntoFuture + 'static>(body: fn(Cx) -> F) -> String {
    let mut host = Host::new(move |cx| async move { _ = body(cx).await });
    assert_eq!(words(host.behavior.needs()), "woken");
    host.tick(1);
    words(host.behavior.needs())
}

#[test]
fn each_wait_asks_for_just_what_can_move_it() {
    assert_eq!(after_one_tick(|_| never()), "");
    assert_eq!(after_one_tick(|cx| cx.event_if('a', |_| false)), "events");
    assert_eq!(after_one_tick(|cx| cx.each(|_, _| {})), "events");
    assert_eq!(after_one_tick(|cx| cx.until(|_| false)), "conditions");
    assert_eq!(after_one_tick(|cx| cx.sleep(ms(5))), "4ms");
    assert_eq!(after_one_tick(|cx| cx.each_frame(|_, _| {})), "frames");
    assert_eq!(after_one_tick(|cx| cx.tween(ms(5), |_, _| {})), "frames 4ms");
}

#[test]
fn time_left_is_the_earliest_deadline_in_host_time() {
    assert_eq!(
        after_one_tick(|cx| all((cx.sleep(ms(9)), cx.timeout(ms(3), cx.event('a'))))),
        "events 2ms"
    );
    assert_eq!(after_one_tick(|cx| cx.time_scale(|_| 0.5, cx.sleep(ms(5)))), "conditions 9ms");
    assert_eq!(after_one_tick(|cx| cx.time_scale(|_| 0.0, cx.sleep(ms(5)))), "conditions");
}

#[test]
fn losers_and_frozen_parts_ask_for_nothing() {
    fn greedy(cx: Cx) -> impl Future {
        all((cx.event('a'), cx.until(|_| false), cx.tween(ms(5), |_, _| {})))
    }
    let lost = after_one_tick(|cx| async move {
        cx.timeout(ms(1), greedy(cx)).await;
        never().await
    });
    let frozen =
        after_one_tick(|cx| greedy(cx).interrupted_by(move || cx.sleep(ms(1)), |()| never()));
    assert_eq!([lost, frozen], ["", ""]);
}

#[test]
fn an_input_that_is_not_needed_costs_no_step() {
    let polls = Rc::new(Cell::new(0));
    let counter = Rc::clone(&polls);
    let mut host = Host::new(|cx| async move {
        let mut body = pin!(after(cx, 100, "up"));
        poll_fn(|context| {
            counter.set(counter.get() + 1);
            body.as_mut().poll(context)
        })
        .await;
    });
    (0..99).for_each(|_| assert_eq!([host.start(), host.feed('a'), host.tick(1)], ["", "", ""]));
    assert_eq!((host.tick(1).as_str(), polls.get()), ("up@100 done", 2));
}
