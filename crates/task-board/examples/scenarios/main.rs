//! The behaviors that the browser tests start by name. Each reports to the page's `log`.

mod dragging;
mod hosting;
mod touring;

use std::fmt::Debug;

use behaviors_web::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    fn log(line: &str);
}

/// A running scenario. Freeing it drops its host.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Running {
    _host: Host,
}

/// Starts the scenario called `name`, and logs how it ends.
#[wasm_bindgen]
pub fn start(name: &str) -> Running {
    match name.split_once(' ').unwrap_throw() {
        ("host", name) => hosting::start(name),
        ("drag", name) => dragging::start(name),
        (_, name) => touring::start(name),
    }
}

/// For a test that has changed state which the page does not show.
#[wasm_bindgen]
pub fn look_again() {
    behaviors_web::look_again();
}

fn reporting<T: Debug + 'static>(host: Host<T>) -> Running {
    let report = async {
        match host.await {
            Ok(value) => log(&format!("ended {value:?}")),
            Err(error) => log(&format!("failed: {error}")),
        }
    };
    Running { _host: Host::start(|_| report) }
}
