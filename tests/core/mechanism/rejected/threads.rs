use std::cell::Cell;
use std::future::ready;
use std::rc::Rc;

use behaviors::prelude::*;

async fn holding<T>(value: T) {
    never().await;
    drop(value);
}

fn behaviors() {
    Behavior::<u8>::new(|_| holding(Rc::new(0)));
    SendBehavior::<u8>::new(|_| holding(Cell::new(0)));
    SendBehavior::<u8>::new(|_| holding(Rc::new(0))); //~ E0277
}

fn stages(stage: &mut SendStage<u8>) {
    stage.spawn(|_| holding(Cell::new(0)));
    stage.spawn(|_| ready(Rc::new(0))); //~ E0277
}

fn handles(handle: SendStageHandle<u8>, id: BehaviorId) {
    handle.spawn(|_| holding(Cell::new(0)));
    handle.spawn(|_| ready(Rc::new(0))); //~ E0277
    handle.post(Box::new(0));
    handle.post(Rc::new(0)); //~ E0277
    handle.send(id, Box::new(0));
    handle.send(id, Rc::new(0)); //~ E0277
}

fn local_handles(stage: &mut SendStage<u8>, local: StageHandle<u8>) {
    local.post(Rc::new(0));
    stage.spawn(move |_| ready(local.post(0))); //~ E0277
}

fn captured_for_a_behavior(local: Rc<u8>) {
    SendBehavior::<u8>::new(move |cx| cx.event(*local)); //~ E0277
}

fn captured_for_a_stage(stage: &mut SendStage<u8>, local: Rc<u8>) {
    stage.spawn(move |cx| cx.event(*local)); //~ E0277
}

fn captured_for_a_handle(handle: SendStageHandle<u8>, local: Rc<u8>) {
    handle.spawn(move |cx| cx.event(*local)); //~ E0277
}
