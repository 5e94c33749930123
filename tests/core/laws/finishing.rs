//! Law 8: what is over stays over.

use std::rc::Rc;

use behaviors::prelude::*;

use crate::support::{Cx, Host, ms, on, panic_of, say};

/// Each way to finish: by ending, by a cancel and by a panic.
const ENDINGS: [fn(&mut Host<u32>); 3] = [
    |host| assert_eq!(host.feed('7'), "done:7"),
    |host| assert_eq!(host.cancel(), ""),
    |host| assert_eq!(panic_of(|| host.feed('x')), "not a digit"),
];

async fn digit(cx: Cx) -> u32 {
    let others = all((cx.sleep(ms(5)), cx.frame(), cx.until(|_| false)));
    cx.wait(|c| Some(c.to_digit(10).expect("not a digit"))).meanwhile(others).await
}

#[test]
fn a_finished_behavior_answers_already_done_and_needs_nothing() {
    for end in ENDINGS {
        let mut host = Host::new(digit);
        host.start();
        assert!(!host.behavior.is_finished());
        end(&mut host);
        assert!(host.behavior.is_finished());
        assert_eq!([host.start(), host.feed('1'), host.tick(9)], ["already-done"; 3]);
        let needs = host.behavior.needs();
        assert!(!(needs.events() || needs.frames() || needs.conditions() || needs.woken()));
        assert_eq!(needs.time_left(), None);
    }
}

#[test]
fn a_finished_behavior_holds_nothing() {
    for end in ENDINGS {
        let token = Rc::new(());
        let held = Rc::clone(&token);
        let mut host = Host::new(|cx| digit(cx).meanwhile(async move { (never().await, held) }));
        end(&mut host);
        assert_eq!(Rc::strong_count(&token), 1);
    }
}

#[test]
fn the_closure_runs_inside_the_first_step() {
    let mut host = Host::new(|cx| {
        say(cx, "made");
        on(cx, 'a', "a")
    });
    assert_eq!([host.world.heard(), host.feed('a')], ["", "made a done"]);
}

#[test]
fn a_panic_in_the_closure_finishes_the_behavior() {
    let mut host = Host::new(|_| -> std::future::Ready<()> { panic!("no plan") });
    assert_eq!([panic_of(|| host.start()), host.start()], ["no plan", "already-done"]);
}

#[test]
fn a_panic_is_passed_on_with_its_payload_and_leaves_the_thread_usable() {
    let mut host = Host::new(|cx| async move { cx.with(|_| std::panic::panic_any(42_u8)) });
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| host.start()));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&42_u8));
    assert_eq!(Host::new(|cx| on(cx, 'a', "fine")).feed('a'), "fine done");
}
