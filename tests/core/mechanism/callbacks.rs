//! What callbacks may and may not do in the middle of a step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use behaviors::prelude::*;
use futures::FutureExt;

#[test]
fn a_skip_shows_an_event_to_a_filter_once() {
    let mut behavior = Behavior::<char, u32, _>::new(|cx| {
        let counting = move |_: &char| {
            cx.with(|calls| *calls += 1);
            true
        };
        cx.fast_forward_on(async {}, all((cx.until(|_| false), cx.filter(counting, cx.event('z')))))
    });
    let mut calls = 0;
    behavior.feed(&'a', &mut calls);
    assert_eq!(calls, 1);
}

#[test]
fn a_wait_polled_inside_a_callback_names_its_line() {
    let line = line!() + 1;
    let misuse = |cx: Cx<()>| cx.get(|()| cx.until(|()| true).now_or_never());
    let mut behavior = Behavior::new(move |cx| async move { misuse(cx) });
    let panic = catch_unwind(AssertUnwindSafe(|| behavior.start(&mut ()))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains(&format!("{}:{line}:", file!())), "{message}");
    assert!(message.contains("Await it after the callback"), "{message}");
}
