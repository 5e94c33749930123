use std::time::Duration;

use behaviors_web::prelude::*;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, HtmlElement};

use crate::{Running, log, reporting};

#[wasm_bindgen]
extern "C" {
    fn download() -> Promise;
    fn socket() -> EventTarget;
}

const SECOND: Duration = Duration::from_secs(1);

pub fn start(name: &str) -> Running {
    match name {
        "link" => reporting(Host::start(|cx| async move {
            cx.on("click").at("a").await.prevent_default();
        })),
        "promise" => reporting(Host::start(promise_then_sleep)),
        "echo" => reporting(Host::start(echo)),
        "runaway" => reporting(Host::start(runaway)),
        "frames" => reporting(Host::start_with(0, |cx| async move {
            cx.on("keydown").await;
            let count = cx.each_frame(|_, frames| *frames += 1);
            cx.until(|frames| *frames == 3).meanwhile(count).await;
            log("three frames");
            cx.on("keydown").await;
        })),
        "everything" => reporting(Host::start(everything)),
        "targets" => reporting(Host::start(other_targets)),
        "selector" => reporting(Host::start(|cx| async move {
            let _exit = cx.defer(|()| log("exit"));
            cx.on("click").at("a[1]").await;
        })),
        _ => panic!("no scenario is called {name}"),
    }
}

async fn promise_then_sleep(cx: Cx) {
    log(&download().await.unwrap().as_string().unwrap());
    cx.sleep(SECOND).await;
}

async fn echo(cx: Cx) {
    let save: HtmlElement = cx.element("#save").await.unchecked_into();
    let hear = forever(|| async { log(&cx.on("focusin click").at("#save").await.type_()) });
    let act = async {
        cx.on("keydown").await;
        save.focus().unwrap();
        save.click();
        log("step over");
    };
    all((act, hear)).await;
}

async fn runaway(cx: Cx) {
    let save: HtmlElement = cx.element("#save").await.unchecked_into();
    loop {
        let click = cx.on("click");
        save.click();
        click.await;
    }
}

/// Holds a listener, the observers, a timer and an animation frame.
async fn everything(cx: Cx) {
    let _exit = cx.defer(|()| log("exit"));
    let never_met =
        all((cx.element("#never"), cx.sleep(9_999_999 * SECOND), cx.each_frame(|_, ()| {})));
    cx.on("finish").meanwhile(never_met).await;
}

async fn other_targets(cx: Cx) {
    let (socket, save) = (socket(), cx.element("#save").await);
    loop {
        first! {
            _ = cx.on("message").from(&socket) => log("message"),
            _ = cx.on("click").from(&save) => log("click"),
        }
    }
}
