use behaviors_web::prelude::{Cx, Guide, Tour};
use dioxus::prelude::*;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("save").at("#save").text("Save your work here.").until_click().await;
}

#[component]
pub fn Editor() -> Element {
    let mut running = use_signal(|| None);
    use_effect(move || {
        let guide = Guide::new("welcome");
        running.set((!guide.history().has_ended()).then(|| guide.start(welcome)));
    });
    rsx! { button { id: "save", "Save" } }
}
