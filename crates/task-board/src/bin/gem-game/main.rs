//! A small canvas game with a tutorial. Run `cargo xtask demo`, and open `/game.html`.

mod game;
mod tutorial;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use behaviors_web::prelude::*;
use behaviors_web::tour::Storage;
use wasm_bindgen::UnwrapThrowExt;

fn main() {
    if cfg!(not(target_family = "wasm")) {
        return eprintln!("The game runs in a browser: try `cargo xtask demo`.");
    }
    let world = Rc::new(RefCell::new(world::World::new()));
    let played = Rc::clone(&world);
    Host::start(|cx| async move { game::run(cx, played).await.unwrap_throw() }).detach();
    // The game starts afresh on each visit, so its tutorial does too.
    let guide = Guide::new("gem-game").length(5).storage(Storage::None);
    guide.start(async move |cx, tour| tutorial::tutorial(cx, tour, &world).await).detach();
}
