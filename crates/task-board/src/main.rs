//! A task board with draggable cards, and a tutorial over it. Run it with `cargo xtask demo`.

mod board;
mod tutorial;

use behaviors_web::prelude::*;

fn main() {
    if cfg!(target_family = "wasm") {
        Host::start(board::run).detach();
        Host::start(tutorial::offer).detach();
    } else {
        eprintln!("The task board runs in a browser: try `cargo xtask demo`.");
    }
}
