//! A stackful coroutine can suspend anywhere. Where that could reach freed memory, the process must
//! abort, so those cases run in a child process.

use std::process::Command;

use behaviors::Behavior;
use corosensei::{Coroutine, Yielder};
use futures::FutureExt;

use crate::support::{Cx, Host, assert_mentions, on, say};

type Fiber = Coroutine<(), (), ()>;

/// Runs the calling test again in a child process, in which `case` must abort.
fn assert_aborts(case: impl FnOnce()) {
    const IN_CHILD: &str = "BEHAVIORS_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_some() {
        case();
        // Without unwinding, during which an abort could come too late.
        std::process::exit(0);
    }
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let child =
        command.args([&test, "--exact", "--nocapture"]).env(IN_CHILD, "1").output().unwrap();
    assert!(!child.status.success(), "the child went on: {child:?}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.status), Some(6), "{child:?}");
    assert_mentions(
        &String::from_utf8_lossy(&child.stderr),
        &["stackful coroutine", "Suspend outside"],
    );
}

/// Ends a step while a coroutine is suspended in `hold`.
fn outlive_the_step(hold: fn(Cx, &Yielder<(), ()>)) {
    let mut host = Host::new(move |cx| async move {
        let mut fiber = Fiber::new(move |yielder, ()| hold(cx, yielder));
        fiber.resume(());
        std::mem::forget(fiber);
    });
    host.start();
}

#[test]
fn suspending_inside_with_aborts() {
    assert_aborts(|| outlive_the_step(|cx, yielder| cx.with(|_| yielder.suspend(()))));
}

#[test]
fn suspending_inside_get_aborts() {
    assert_aborts(|| outlive_the_step(|cx, yielder| cx.get(|_| yielder.suspend(()))));
}

#[test]
fn suspending_inside_a_picker_aborts() {
    assert_aborts(|| {
        let mut host = Host::new(|cx| async move {
            let mut fiber = Fiber::new(move |yielder, ()| {
                let mut wait = cx.wait(|_| {
                    yielder.suspend(());
                    Some(())
                });
                assert!((&mut wait).now_or_never().is_none());
                yielder.suspend(());
                wait.now_or_never();
            });
            fiber.resume(());
            cx.event('a').await;
            fiber.resume(());
            std::mem::forget(fiber);
        });
        host.feed('a');
    });
}

#[test]
fn ending_a_borrow_inside_another_behavior_aborts() {
    assert_aborts(|| {
        let mut host = Host::new(|cx| async move {
            let mut fiber = Fiber::new(move |yielder, ()| cx.with(|_| yielder.suspend(())));
            fiber.resume(());
            Host::new(|_| async move { _ = fiber.resume(()) }).start();
        });
        host.start();
    });
}

#[test]
fn ending_a_step_while_an_inner_one_is_suspended_aborts() {
    assert_aborts(|| {
        let mut host = Host::new(|_| async move {
            let mut fiber = Fiber::new(|yielder, ()| {
                let suspend = |yielder: &Yielder<(), ()>, (): &mut ()| yielder.suspend(());
                Behavior::new(move |cx| cx.each(suspend)).feed(yielder, &mut ());
            });
            fiber.resume(());
            std::mem::forget(fiber);
        });
        host.start();
    });
}

#[test]
fn suspending_between_borrows_is_fine() {
    let mut host = Host::new(|cx| async move {
        let mut fiber = Fiber::new(move |yielder, ()| {
            say(cx, "one");
            yielder.suspend(());
            say(cx, "two");
        });
        fiber.resume(());
        on(cx, 'a', "a").await;
        fiber.resume(());
    });
    assert_eq!([host.start(), host.feed('a')], ["one", "a two done"]);
}
