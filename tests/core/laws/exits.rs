//! Law 5: exit actions run with the world, innermost first, once.

use std::rc::Rc;

use behaviors::prelude::*;

use crate::support::{Cx, Host, farewell, ms, panic_of, say, state, stay};

/// Ends on `e` and panics on `p`.
async fn nest(cx: Cx) {
    let _outer = farewell(cx, "outer");
    let inside = async {
        let _inner = farewell(cx, "inner");
        let end =
            state(cx, "b", async { assert!(cx.wait(|&event| Some(event)).await == 'e', "boom") });
        end.meanwhile(stay(cx, "side")).await;
    };
    state(cx, "a", inside).await;
}

const ALL_EXITS: &str = "-b -side ~inner -a ~outer";

fn started_nest() -> Host {
    let mut host = Host::new(nest);
    assert_eq!(host.start(), "+a +b +side");
    host
}

#[test]
fn exits_run_once_on_completion_even_if_a_cancel_follows() {
    let mut host = started_nest();
    assert_eq!(host.feed('e'), format!("{ALL_EXITS} done"));
    assert_eq!(host.cancel(), "");
}

#[test]
fn exits_run_once_on_cancellation() {
    let mut host = started_nest();
    assert_eq!([host.cancel(), host.cancel()], [ALL_EXITS, ""]);
}

#[test]
fn exits_run_once_on_a_panic() {
    let mut host = started_nest();
    assert_eq!(panic_of(|| host.feed('p')), "boom");
    assert_eq!([host.world.heard(), host.cancel()], [ALL_EXITS, ""]);
}

#[test]
fn children_do_not_survive_a_cancel() {
    let mut host = Host::new(|cx| async move {
        let _outer = farewell(cx, "outer");
        async {
            let _inner = farewell(cx, "inner");
            cx.sleep(ms(1_000)).await;
            say(cx, "survived");
        }
        .await;
    });
    host.tick(1);
    assert_eq!([host.cancel(), host.tick(5_000)], ["~inner ~outer", "already-done"]);
}

#[test]
fn directly_nested_states_exit_from_the_inside() {
    let mut host = Host::new(|cx| {
        state(cx, "a", state(cx, "b", state(cx, "c", never()).named("c")).named("b"))
    });
    assert_eq!([host.start(), host.cancel()], ["+a +b +c", "-c -b -a"]);
}

#[test]
fn what_never_began_has_no_exit() {
    let mut unstarted = Host::new(nest);
    assert_eq!([unstarted.cancel(), unstarted.start()], ["", "already-done"]);
    let mut unpolled = Host::new(|cx| async move { drop(state(cx, "a", never())) });
    assert_eq!(unpolled.start(), "done");
}

async fn exits_that_panic(cx: Cx) {
    let _last = farewell(cx, "last");
    let _second = cx.defer(|_| panic!("second"));
    let inside = async {
        let _between = farewell(cx, "between");
        let _first = cx.defer(|_| panic!("first"));
        assert!(cx.wait(|&event| Some(event)).await == 'e', "body");
    };
    cx.during(|_| {}, |_| panic!("unset"), inside).await;
}

#[test]
fn if_an_exit_panics_the_rest_still_run_and_the_first_panic_wins() {
    let endings: [fn(&mut Host) -> String; 3] =
        [Host::cancel, |host| host.feed('e'), |host| host.feed('p')];
    for (end, winner) in endings.into_iter().zip(["first", "first", "body"]) {
        let mut host = Host::new(exits_that_panic);
        host.start();
        assert_eq!(panic_of(|| end(&mut host)), winner);
        assert_eq!(host.start(), "~between ~last already-done");
    }
}

#[test]
fn a_loser_whose_exit_panics_does_not_keep_the_others_from_theirs() {
    let mut host = Host::new(|cx| {
        let faulty = cx.during(|_| {}, |_| panic!("unset"), cx.event('y'));
        state(cx, "outer", first((stay(cx, "a"), faulty, stay(cx, "b"), cx.event('x'))))
    });
    host.start();
    assert_eq!(panic_of(|| host.feed('x')), "unset");
    assert_eq!(host.start(), "-a -b -outer already-done");
}

#[test]
fn an_unset_that_panics_on_a_freeze_is_not_run_again() {
    let mut host = Host::new(|cx| {
        let unset = |world: &mut crate::support::World| {
            world.say("-faulty");
            panic!("unset");
        };
        cx.pause_while(|world| world.flag, state(cx, "outer", cx.during(|_| {}, unset, never())))
    });
    host.start();
    host.world.flag = true;
    assert_eq!(panic_of(|| host.start()), "unset");
    assert_eq!(host.start(), "-faulty -outer already-done");
}

#[test]
fn exits_have_the_world_after_a_panic_inside_with() {
    let mut host = Host::new(|cx| state(cx, "a", async move { cx.with(|_| panic!("boom")) }));
    assert_eq!(panic_of(|| host.start()), "boom");
    assert_eq!(host.world.heard(), "+a -a");
}

#[test]
fn exits_run_when_the_host_cancels_while_it_unwinds() {
    struct CancelOnDrop<'a>(&'a mut Host);

    impl Drop for CancelOnDrop<'_> {
        fn drop(&mut self) {
            self.0.behavior.cancel(&mut self.0.world);
        }
    }

    let mut host = Host::new(exits_that_panic);
    host.start();
    let message = panic_of(|| {
        let _guard = CancelOnDrop(&mut host);
        panic!("host");
    });
    assert_eq!([message, host.world.heard()], ["host", "~between ~last"]);
}

#[test]
fn a_plain_drop_runs_destructors_and_no_exits() {
    let token = Rc::new(());
    let held = Rc::clone(&token);
    let mut host = Host::new(|cx| async move {
        let _exit = cx.defer(move |_| panic!("an exit ran, holding {held:?}"));
        cx.during(|_| {}, |_| panic!("an unset ran"), never()).await
    });
    host.start();
    assert_eq!(Rc::strong_count(&token), 2);
    drop(host);
    assert_eq!(Rc::strong_count(&token), 1);
}
