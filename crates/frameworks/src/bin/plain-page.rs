use behaviors_web::prelude::*;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("save").at("#save").text("Save your work here.").until_click().await;
}

fn main() {
    // Without a hook, every panic reads `RuntimeError: unreachable`.
    console_error_panic_hook::set_once();
    // Without `detach`, the tour would end with `main`.
    Guide::new("welcome").start(welcome).detach();
}
