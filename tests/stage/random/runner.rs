//! Runs a [`Script`] as a real behavior.

use std::rc::Rc;
use std::time::Duration;

use behaviors::prelude::*;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::script::{Action, Entry, Request, Script, Wait};

#[derive(Default)]
pub struct World {
    pub ids: Vec<BehaviorId>,
    pub flag: bool,
    pub log: Vec<Entry>,
}

type Handle = StageHandle<u8, World>;

pub fn play(
    cx: Cx<u8, World>,
    stage: Handle,
    number: usize,
    script: Rc<Script>,
) -> LocalBoxFuture<'static, ()> {
    Box::pin(async move {
        let _exit = cx.defer(|world| {
            world.log.push(Entry::Exited(number));
            script.on_exit.iter().for_each(|it| request(&stage, it, number, world));
        });
        for (index, action) in script.actions.iter().enumerate() {
            let now = cx.now().as_nanos().try_into().unwrap();
            cx.with(|world| world.log.push(Entry::Reached(number, index, now)));
            match action {
                Action::Wait(it) => wait(cx, *it).await,
                Action::Request(it) => cx.with(|world| request(&stage, it, number, world)),
                Action::SetFlag(value) => cx.with(|world| world.flag = *value),
                // Unlike `panic!`, this prints nothing.
                Action::Panic => std::panic::resume_unwind(Box::new(())),
            }
        }
    })
}

async fn wait(cx: Cx<u8, World>, wait: Wait) {
    let branches = [
        wait.event.map(|event| cx.event(event).boxed_local()),
        wait.time.map(|time| cx.sleep(Duration::from_nanos(time)).boxed_local()),
        wait.flag.map(|value| cx.until(move |world| world.flag == value).boxed_local()),
        wait.frame.then(|| cx.frame().map(drop).boxed_local()),
    ];
    first(branches.into_iter().flatten().collect::<Vec<_>>()).await;
}

pub fn request(stage: &Handle, request: &Request, from: usize, world: &mut World) {
    let target = |offset| world.ids.get(from.checked_add_signed(offset)?).copied();
    match *request {
        Request::Spawn(ref script) => {
            let (handle, number, script) = (stage.clone(), world.ids.len(), Rc::clone(script));
            world.ids.push(stage.spawn(move |cx| play(cx, handle, number, script)));
        }
        Request::Cancel(offset) => target(offset).into_iter().for_each(|id| stage.cancel(id)),
        Request::Post(event) => stage.post(event),
        Request::Send(offset, event) => {
            target(offset).into_iter().for_each(|id| stage.send(id, event))
        }
    }
}
