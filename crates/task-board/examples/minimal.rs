//! The smallest useful tour, by which the crate's download size is measured.

use behaviors_web::prelude::*;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("hello").title("Welcome").text("This takes a minute.").await;
    tour.step("search").at("#search").text("Find anything by name.").await;
    tour.step("save").at("#save").text("Save your work here.").await;
}

fn main() {
    Guide::new("welcome").length(3).start(welcome).detach();
}
