use behaviors_web::prelude::{Cx, Guide, Tour};
use yew::prelude::*;

async fn welcome(_: Cx, tour: Tour) {
    tour.step("save").at("#save").text("Save your work here.").until_click().await;
}

#[function_component]
pub fn Editor() -> Html {
    use_effect_with((), |()| {
        let guide = Guide::new("welcome");
        let running = (!guide.history().has_ended()).then(|| guide.start(welcome));
        move || drop(running)
    });
    html! { <button id="save">{ "Save" }</button> }
}
