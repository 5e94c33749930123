//! The smallest useful tour, by which the crate's download size is measured.

use behaviors_web::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("hello").title("Welcome").text("This takes a minute.").await;
    tour.step("search").at("#search").text("Find anything by name.").await;
    tour.step("save").at("#save").text("Save your work here.").await;
}

#[wasm_bindgen(start)]
fn start() {
    Guide::new("welcome").length(3).start(welcome).detach();
}
