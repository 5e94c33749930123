use std::cell::Cell;

use behaviors::prelude::*;

async fn copies(cx: Cx<u8, u8>) {
    let kept = Cell::new(0);
    cx.with(|world| *world);
    cx.wait(|event| Some(*event)).await;
    cx.each(|event, _| kept.set(*event)).await;
}

fn from_with(cx: Cx<u8, u8>) { cx.with(|world| world); } //~ lifetime
fn from_get(cx: Cx<u8, u8>) { cx.get(|world| world); } //~ lifetime
fn from_a_picker(cx: Cx<u8, u8>) { cx.wait(|event| Some(event)); } //~ lifetime
fn into_a_future(cx: Cx<u8, u8>) { cx.with(|world| async move { *world = 1 }); } //~ lifetime

fn into_a_local(cx: Cx<u8, u8>) {
    let kept: Cell<Option<&u8>> = Cell::new(None);
    cx.with(|world| kept.set(Some(world))); //~ E0521
    cx.each(|event, _| kept.set(Some(event))); //~ E0521
    cx.each_frame(|_, world| kept.set(Some(world))); //~ E0521
    cx.until(|world| kept.replace(Some(world)).is_some()); //~ E0521
    cx.filter(|event| kept.replace(Some(event)).is_some(), never()); //~ E0521
    cx.during(|world| kept.set(Some(world)), |_| {}, never()); //~ E0521
    cx.defer(|world| kept.set(Some(world))); //~ E0521
}

fn behaviors_own_what_they_hold(stage: &mut Stage<u8>) {
    let (a, b, c) = (0, 0, 0);
    Behavior::<u8>::new(|cx| cx.event(a)); //~ E0373
    stage.spawn(|cx| cx.event(b)); //~ E0373
    stage.handle().post(&c); //~ E0597
}
