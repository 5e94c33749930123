//! The tutorial's script: it branches on a choice, and repeats a step until the user gets it right.

use std::cell::Cell;
use std::future::pending;
use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::Align;

use super::hand::Hand;
use super::scene::{Card, Scene};

pub async fn tutorial(cx: Cx, tour: Tour, scene: &impl Scene) {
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

    let hand = match way {
        Outcome::Done("keys") => Hand::Keyboard,
        _ if scene.has_touch_screen() => Hand::Finger,
        _ => Hand::Mouse,
    };

    // Only a live attempt sets this, so neither Back nor a reload says "Not quite".
    let misplaced = Cell::new(None);
    while finish_a_task(cx, &tour, scene, hand, &misplaced).await == Outcome::Done(false) {}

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
    scene: &impl Scene,
    hand: Hand,
    misplaced: &Cell<Option<Card>>,
) -> Outcome<bool> {
    let (title, card) = match misplaced.take() {
        Some(card) => ("Not quite: that is not Done", Some(card)),
        None => ("Finish a task", scene.unfinished_card()),
    };
    let step = tour.step("move").title(title);
    let Some(card) = card else {
        let step = step.text("Every card is in Done already.").button("Next");
        return step.until_value(pending()).await;
    };

    let hint = async {
        // A touch that ends while the step still shows was too short to lift the card.
        cx.timeout(Duration::from_secs(5), cx.on("touchend").at(&card.selector)).await;
        tour.hint(hand.hint());
    };
    let landing = async {
        let is_done = scene.landing(cx, &card).await;
        misplaced.set((!is_done).then(|| card.clone()));
        is_done
    };
    let step = if hand == Hand::Keyboard { step.focus_target() } else { step };
    step.at(&card.selector)
        .also("#doing, #done")
        .text(hand.instruction(&card.task))
        .button("Later")
        .while_shown(hint)
        .until_value(landing)
        .await
}
