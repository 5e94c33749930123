//! The tutorial: it branches on a choice, and repeats a step until the user gets it right.

use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::Align;
use wasm_bindgen::UnwrapThrowExt;

/// Runs the tutorial for a newcomer, and again for anyone who asks.
pub async fn offer(cx: Cx) {
    let guide = Guide::new("task-board").length(6);
    if guide.history().has_ended() {
        cx.on("click").at("#help").await;
    }
    loop {
        // An error has gone to the console, and either ending is fine.
        let _ = guide.start(tutorial).await;
        cx.on("click").at("#help").await;
    }
}

async fn tutorial(cx: Cx, tour: Tour) {
    tour.step("welcome")
        .title("Welcome to Tack")
        .text("In a minute you will have added one task and finished another.")
        .button("Show me")
        .await;

    tour.once("reset", put_the_card_back(cx)).await;

    tour.step("columns")
        .at("#todo")
        .title("Work starts here")
        .text("Each card is a task. It travels from To\u{a0}do, through Doing, to Done.")
        .await;

    tour.step("add")
        .at("#new-card")
        .align(Align::Start)
        .title("Add a task")
        .text("Type anything, then press Add.")
        .until(cx.on("card-added"))
        .await;

    let ways = [("pointer", "With a mouse or a finger"), ("keys", "With the keyboard")];
    let way = tour.step("way").title("How do you like to move things?").choose(ways).await;

    let instruction = if way == Outcome::Done("keys") {
        tour.set_length(7);
        tour.step("keys")
            .at("#notes")
            .title("Three keys move a card")
            .text(
                "Space picks it up, an arrow key takes it to the next column, and Space drops it.",
            )
            .await;
        "Try it: press Tab until this card has the focus, then take it to Done."
    } else {
        "The release notes are written. Drag their card to Done."
    };

    let mut title = "Finish a task";
    while move_the_card(cx, &tour, title, instruction).await == Outcome::Done(false) {
        title = "Not quite: that is not Done";
    }

    tour.step("goodbye")
        .at("#help")
        .align(Align::End)
        .inert()
        .title("That is all there is to it")
        .text("This button brings the tour back.")
        .await;
}

/// For a user who takes the tour a second time.
async fn put_the_card_back(cx: Cx) {
    let (card, list) = all((cx.element("#notes"), cx.element("#todo .cards"))).await;
    list.prepend_with_node_1(&card).unwrap_throw();
}

/// Ends with whether the card landed in Done.
async fn move_the_card(cx: Cx, tour: &Tour, title: &str, instruction: &str) -> Outcome<bool> {
    let hint = async {
        idle_for(cx, Duration::from_secs(5)).await;
        tour.hint("Done is the last column. On a touch screen, hold the card until it lifts.");
    };
    let landing = async { cx.on("card-moved").at("#notes").await.closest("#done").is_some() };
    tour.step("move")
        .at("#notes")
        .also("#doing, #done")
        .title(title)
        .text(instruction)
        .while_shown(hint)
        .until_value(landing)
        .await
}

async fn idle_for(cx: Cx, duration: Duration) {
    while cx.timeout(duration, cx.on("pointerdown pointermove keydown")).await.is_some() {}
}
