use behaviors_web::prelude::{Cx, Guide, Tour};
use leptos::prelude::*;

/// Call it in a component.
pub fn teach_saving(unsaved: RwSignal<bool>) {
    Effect::new(move |_| {
        unsaved.track();
        behaviors_web::look_again();
    });
    Effect::new(move |_| {
        // The tour outlives its component by a moment, and an `RwSignal` does not.
        let unsaved = ArcRwSignal::from(unsaved);
        let script = async move |cx: Cx, tour: Tour| {
            // With `get`, each change would run this effect, and start the tour, again.
            let is_saved = cx.until(|()| !unsaved.get_untracked());
            tour.step("keep").at("#keep").text("Keep this order.").until(is_saved).await;
        };
        let guide = Guide::new("saving");
        (!guide.history().has_ended()).then(|| guide.start(script))
    });
}
