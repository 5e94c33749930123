//! Law 8: a stage records a panic and carries on.

use std::panic::{AssertUnwindSafe, catch_unwind, panic_any, resume_unwind};

use behaviors::prelude::*;
use futures::FutureExt;

use crate::scene::{Scene, echo};
use crate::support::{Cx, after, ms, state, stay};

async fn fail_on(cx: Cx, event: char) {
    cx.event(event).await;
    panic!("got {event}");
}

#[test]
fn a_fault_has_the_id_the_outermost_name_and_the_message() {
    let mut scene = Scene::default();
    let id = scene.spawn(|cx, _| {
        all((never().named("beside"), fail_on(cx, 'a').named("inner"))).named("guard")
    });
    scene.stage.feed(&'a', &mut scene.world);
    let [fault] = &scene.stage.take_faults()[..] else { panic!("expected one fault") };
    assert_eq!((fault.id, fault.name.as_deref(), &*fault.message), (id, Some("guard"), "got a"));
    assert!(fault.to_string().ends_with(" (guard) panicked: got a"), "{fault}");
    assert!(!scene.stage.contains(id) && scene.stage.take_faults().is_empty());
}

#[test]
fn the_exits_run_and_the_others_get_the_same_input() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| state(cx, "a", fail_on(cx, 'e')));
    scene.spawn(|cx, _| cx.sleep(ms(1)).map(|()| panic!("late")).named("b"));
    scene.spawn(|cx, _| all((echo(cx, "c"), after(cx, 1, "c"))));
    assert_eq!([scene.feed('e'), scene.tick(1)], ["+a -a c:e !:got e", "c@1 !b:late"]);
    assert_eq!(scene.stage.len(), 1);
}

#[test]
fn what_was_requested_before_the_panic_still_happens() {
    let mut scene = Scene::default();
    scene.spawn(|_, stage| async move {
        stage.spawn(|cx| echo(cx, "child"));
        stage.post('a');
        panic!("boom");
    });
    assert_eq!(scene.start(), "child:a !:boom");
}

#[test]
fn a_panic_in_the_closure_or_with_an_odd_payload_is_a_fault_too() {
    let mut scene = Scene::default();
    scene.spawn(|_, _| -> std::future::Ready<()> { panic!("no plan") });
    scene.spawn(|_, _| async { panic_any(7) });
    assert_eq!(scene.start(), "!:no plan !:a panic whose payload is not text");
}

#[test]
fn a_panic_in_an_exit_action_does_not_stop_a_cancel_or_a_clear() {
    let mut scene = Scene::default();
    let faulty =
        |cx: Cx, _| state(cx, "a", cx.during(|_| {}, |_| panic!("unset"), never())).named("faulty");
    let [id, _] = [scene.spawn(faulty), scene.spawn(faulty)];
    scene.spawn(|cx, _| stay(cx, "b"));
    scene.start();
    assert_eq!([scene.cancel(id), scene.clear()], ["-a !faulty:unset", "-a -b !faulty:unset"]);
    assert!(scene.stage.is_empty());
}

#[test]
fn a_name_is_not_blamed_for_a_later_panic() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| async move {
        let caught = AssertUnwindSafe(fail_on(cx, 'a').named("caught")).catch_unwind();
        assert!(caught.await.is_err());
        fail_on(cx, 'b').await;
    });
    assert_eq!([scene.feed('a'), scene.feed('b')], ["", "!:got b"]);
}

#[test]
fn faults_that_nobody_collects_are_bounded_and_counted() {
    let mut stage = Stage::<()>::new();
    let fail = |stage: &mut Stage<()>, number: u32| {
        stage.spawn(move |_| async move { resume_unwind(Box::new(number.to_string())) });
        stage.start(&mut ());
    };
    (0..1_100).for_each(|number| fail(&mut stage, number));
    stage.clear(&mut ());
    let faults = stage.take_faults();
    assert!(faults.iter().map(|fault| fault.message.parse::<u32>().unwrap()).eq(0..1_024));
    assert_eq!((faults[1_022].dropped_after, faults[1_023].dropped_after), (0, 76));
    assert!(faults[1_023].to_string().ends_with("(76 later faults were dropped)"));
    fail(&mut stage, 7);
    assert_eq!(
        stage.take_faults().iter().map(|it| (&*it.message, it.dropped_after)).collect::<Vec<_>>(),
        [("7", 0)]
    );
}

/// Runs `call` in a destructor, as a host does that tidies up after a panic of its own.
fn while_unwinding<R>(call: impl FnOnce() -> R) -> R {
    struct OnDrop<F: FnOnce()>(Option<F>);
    impl<F: FnOnce()> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0.take().unwrap()();
        }
    }
    let mut result = None;
    drop(catch_unwind(AssertUnwindSafe(|| {
        let _guard = OnDrop(Some(|| result = Some(call())));
        resume_unwind(Box::new(()))
    })));
    result.unwrap()
}

fn with_a_faulty_exit() -> (Scene, BehaviorId) {
    let mut scene = Scene::default();
    let id = scene.spawn(|cx, _| {
        state(cx, "a", cx.during(|_| {}, |_| panic!("unset"), never())).unless(cx.event('q'))
    });
    scene.start();
    (scene, id)
}

#[test]
fn a_panic_in_an_exit_action_is_a_fault_while_the_host_unwinds() {
    let calls: [fn(&mut Scene, BehaviorId) -> String; 4] = [
        |scene, _| scene.clear(),
        Scene::cancel,
        |scene, _| scene.feed('q'),
        |scene, id| {
            scene.stage.handle().cancel(id);
            scene.start()
        },
    ];
    let said = calls.map(|call| {
        let (mut scene, id) = with_a_faulty_exit();
        while_unwinding(|| call(&mut scene, id))
    });
    assert_eq!(said, ["-a !:unset"; 4]);
}

#[test]
fn a_body_and_its_exit_that_both_panic_are_one_fault_while_the_host_unwinds() {
    let mut scene = Scene::default();
    scene.spawn(|cx, _| cx.during(|_| {}, |_| panic!("unset"), async { panic!("body") }));
    assert_eq!(while_unwinding(|| scene.start()), "!:body");
}

#[test]
fn a_stage_that_is_dropped_while_the_host_unwinds_runs_no_exit() {
    let (Scene { stage, mut world }, _) = with_a_faulty_exit();
    while_unwinding(|| drop(stage));
    assert_eq!(world.heard(), "");
}
