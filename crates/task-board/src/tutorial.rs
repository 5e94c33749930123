//! The tutorial: it branches on a choice, and repeats a step until the user gets it right.

use std::cell::Cell;
use std::future::pending;
use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::Align;
use web_sys::Element;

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
        .text("In a minute you will have added a task and finished it.")
        .button("Show me")
        .await;

    tour.step("columns")
        .at("#todo")
        .title("Work starts here")
        .text("Each card is a task. It travels from To\u{a0}do, through Doing, to Done.")
        .await;

    tour.step("add")
        .at("#new-card")
        .align(Align::Start)
        .focus_target()
        .title("Add a task")
        .text("Type anything, then press Add.")
        .until(cx.on("card-added"))
        .await;

    let ways = [("pointer", "With a mouse or a finger"), ("keys", "With the keyboard")];
    let way = tour.step("way").title("How do you like to move things?").choose(ways).await;

    let hand = if way == Outcome::Done("keys") { Hand::Keyboard } else { Hand::of_this_device() };

    // Only a live attempt sets this, so neither Back nor a reload says "Not quite".
    let misplaced = Cell::new(None);
    while finish_a_task(cx, &tour, hand, &misplaced).await == Outcome::Done(false) {}

    tour.step("goodbye")
        .at("#help")
        .align(Align::End)
        .inert()
        .title("That is all there is to it")
        .text("This button brings the tour back.")
        .await;
}

/// Ends with whether the card landed in Done. If not, the card is left in `misplaced`.
async fn finish_a_task(
    cx: Cx,
    tour: &Tour,
    hand: Hand,
    misplaced: &Cell<Option<Element>>,
) -> Outcome<bool> {
    let (title, card) = match misplaced.take() {
        Some(card) => ("Not quite: that is not Done", Some(card)),
        None => ("Finish a task", unfinished_card()),
    };
    let step = tour.step("move").title(title);
    let Some(card) = card else {
        let step = step.text("Every card is in Done already.").button("Next");
        return step.until_value(pending()).await;
    };

    let selector = format!("#{}", card.id());
    let hint = async {
        // A touch that ends while the step still shows was too short to lift the card.
        cx.timeout(Duration::from_secs(5), cx.on("touchend").at(&selector)).await;
        tour.hint(hand.hint());
    };
    let landing = async {
        let moved = cx.on("card-moved").at(&selector).await;
        let is_done = moved.closest("#done").is_some();
        misplaced.set(moved.closest(".card").filter(|_| !is_done));
        is_done
    };
    let step = if hand == Hand::Keyboard { step.focus_target() } else { step };
    step.at(&selector)
        .also("#doing, #done")
        .text(hand.instruction(&card.text_content().unwrap_or_default()))
        .button("Later")
        .while_shown(hint)
        .until_value(landing)
        .await
}

fn unfinished_card() -> Option<Element> {
    web_sys::window()?.document()?.query_selector(":is(#todo, #doing) .card").ok()?
}

#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Mouse,
    Finger,
    Keyboard,
}

impl Hand {
    fn of_this_device() -> Self {
        let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
        if query.is_some_and(|query| query.matches()) { Self::Finger } else { Self::Mouse }
    }

    fn instruction(self, task: &str) -> String {
        match self {
            Self::Mouse => format!("Drag “{task}” to Done."),
            Self::Finger => format!("Hold “{task}” until it lifts, then slide it to Done."),
            Self::Keyboard => format!(
                "Take “{task}” to Done: Space picks it up, the arrow keys move it, and Space drops it."
            ),
        }
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Mouse => "Done is the last column. With a finger, hold the card until it lifts.",
            Self::Finger => "Keep your finger still on the card for a moment first.",
            Self::Keyboard => "Done is the last column: press Right until it is outlined.",
        }
    }
}
