//! The tutorial, and when it is offered.

mod hand;
mod scene;
mod script;
#[cfg(test)]
mod tests;

use behaviors_web::prelude::*;

use scene::LivePage;

fn guide() -> Guide {
    Guide::new("task-board").length(6)
}

/// Runs the tutorial for a newcomer, and again for anyone who asks.
pub async fn offer(cx: Cx) {
    if guide().history().has_ended() {
        cx.on("click").at("#help").await;
    }
    loop {
        // An error has gone to the console, and either ending is fine.
        let _ = guide().start(async |cx, tour| script::tutorial(cx, tour, &LivePage).await).await;
        cx.on("click").at("#help").await;
    }
}
