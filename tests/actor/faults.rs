//! What a fault says of where it happened.

use behaviors::prelude::*;

type Cx = behaviors::Cx<char, &'static str>;

fn fault_of<F: IntoFuture + 'static>(is_inspected: bool, make: fn(Cx) -> F) -> Fault {
    let mut stage = Stage::new();
    if is_inspected {
        stage.inspect_all(16);
    }
    stage.spawn(make);
    stage.feed(&'x', &mut "");
    stage.take_faults().pop().expect("it panics")
}

async fn colonist(cx: Cx) {
    let walk = async {
        cx.event('x').await;
        panic!("no path")
    };
    cx.in_state(|it| it, "eat", walk.named("walk"))
        .meanwhile(never().named("hum"))
        .named("colonist")
        .await
}

#[test]
fn it_has_the_whole_path_of_names_without_inspection() {
    let fault = fault_of(false, colonist);
    assert_eq!(fault.path, ["colonist", "\"eat\"", "walk"]);
    assert_eq!((fault.name.as_deref(), fault.trace), (Some("colonist"), None));
}

#[test]
fn it_keeps_the_trace_of_an_inspected_behavior() {
    let trace = fault_of(true, colonist).trace.unwrap();
    assert!(trace.entries().take(4).map(|it| it.name).eq(["colonist", "\"eat\"", "walk", "hum"]));
}

#[test]
fn the_path_of_an_exit_action_leads_to_that_action() {
    let fault = fault_of(false, |cx| {
        let state = cx.during(|_| {}, |_| panic!("stuck"), never());
        state.named("inner").named("middle").unless(cx.event('x')).named("outer")
    });
    assert_eq!(fault.path, ["outer", "middle", "inner"]);
}
