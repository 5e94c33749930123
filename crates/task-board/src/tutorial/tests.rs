//! The tutorial's branches and replays, without a browser.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::{History, Rehearsal};

use super::scene::{Card, Scene};
use super::{guide, script};

#[derive(Default)]
struct FakeBoard {
    has_touch_screen: bool,
    is_all_done: Cell<bool>,
    /// Whether the card that has just been dropped is in Done.
    drop: Cell<Option<bool>>,
}

impl Scene for FakeBoard {
    fn has_touch_screen(&self) -> bool {
        self.has_touch_screen
    }

    fn unfinished_card(&self) -> Option<Card> {
        (!self.is_all_done.get()).then(|| Card { selector: "#card-1".into(), task: "Rest".into() })
    }

    async fn landing(&self, cx: Cx, _: &Card) -> bool {
        cx.until(|()| self.drop.get().is_some()).await;
        self.drop.take() == Some(true)
    }
}

fn rehearse(board: &Rc<FakeBoard>) -> Rehearsal {
    let board = Rc::clone(board);
    Rehearsal::new(&guide(), async move |cx, tour| script::tutorial(cx, tour, &*board).await)
}

fn at_the_move(board: &Rc<FakeBoard>, way: &str) -> Rehearsal {
    let mut tour = rehearse(board);
    tour.press_next().press_next().complete().choose(way);
    tour
}

#[test]
fn every_step_comes_back_after_a_reload_and_after_back() {
    type Act = fn(&mut Rehearsal) -> &mut Rehearsal;
    let path: [(&str, Act); 5] = [
        ("welcome", Rehearsal::press_next),
        ("columns", Rehearsal::press_next),
        ("add", Rehearsal::complete),
        ("way", |tour| tour.choose("keys")),
        ("move", |tour| tour.complete_with(true)),
    ];
    let mut tour = rehearse(&Rc::default());
    for (number, (id, act)) in (1..).zip(path) {
        let step = tour.step();
        assert_eq!((&*step.id, &step.progress), (id, &format!("{number} of 6")));
        assert_eq!(tour.reload().step(), step);
        assert_eq!(act(&mut tour).press_back().step().id, id);
        act(&mut tour);
    }
    assert_eq!(tour.step().next.as_deref(), Some("Done"));
    assert_eq!(tour.press_next().history(), History::Finished);
}

#[test]
fn each_hand_gets_its_own_words_and_after_five_seconds_its_own_hint() {
    for (way, has_touch_screen, text, hint) in [
        ("pointer", false, "Drag “Rest”", "With a finger"),
        ("pointer", true, "Hold “Rest”", "Keep your finger still"),
        ("keys", true, "Take “Rest”", "press Right"),
    ] {
        let board = Rc::new(FakeBoard { has_touch_screen, ..FakeBoard::default() });
        let mut tour = at_the_move(&board, way);
        assert!(tour.step().text.starts_with(text), "{tour:?}");
        assert_eq!(tour.pass(Duration::from_secs(4)).step().hint, "");
        assert!(tour.pass(Duration::from_secs(1)).step().hint.contains(hint), "{tour:?}");
    }
}

#[test]
fn a_wrong_drop_repeats_the_step_and_only_a_live_one_says_so() {
    let board = Rc::default();
    let mut tour = at_the_move(&board, "pointer");
    board.drop.set(Some(false));
    let step = tour.step();
    assert_eq!((&*step.title, &*step.progress), ("Not quite: that is not Done", "5 of 6"));
    assert_eq!(tour.reload().step().title, "Finish a task");
    board.drop.set(Some(true));
    assert_eq!(tour.step().id, "goodbye");
    assert_eq!(tour.press_back().step().title, "Finish a task");
    assert_eq!(tour.press_back().step().id, "way");
}

#[test]
fn a_board_with_nothing_left_to_move_offers_next() {
    let board = Rc::default();
    let mut tour = at_the_move(&board, "keys");
    board.is_all_done.set(true);
    let step = tour.reload().step();
    assert_eq!((&*step.text, step.target), ("Every card is in Done already.", None));
    assert_eq!(tour.press_next().step().id, "goodbye");
}

#[test]
fn a_card_that_goes_for_good_ends_its_step() {
    let mut tour = at_the_move(&Rc::default(), "pointer");
    assert_eq!(tour.hide("move").pass(Duration::from_secs(3)).step().id, "goodbye");
}
