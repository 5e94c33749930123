use behaviors_web::prelude::{Cx, Guide, Tour};
use leptos::prelude::*;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("save").at("#save").text("Save your work here.").until_click().await;
}

#[component]
pub fn Editor() -> impl IntoView {
    // An effect keeps what it returns until its component is removed.
    Effect::new(|_| {
        let guide = Guide::new("welcome");
        (!guide.history().has_ended()).then(|| guide.start(welcome))
    });
    view! { <button id="save">"Save"</button> }
}
