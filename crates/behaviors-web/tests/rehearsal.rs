//! Tours under a plain `cargo test`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::{History, Reason, Rehearsal, Storage};

const SECOND: Duration = Duration::from_secs(1);
const INSTANT: Duration = Duration::from_millis(1);

fn rehearse<T: 'static>(script: impl AsyncFn(Cx, Tour) -> T + 'static) -> Rehearsal<T> {
    Rehearsal::new(&Guide::new("test"), script)
}

/// One handle for the test, and one for its script.
fn shared<T: Default>() -> (Rc<T>, Rc<T>) {
    let value = Rc::default();
    (Rc::clone(&value), value)
}

async fn three(_: Cx, tour: Tour) {
    for id in ["one", "two", "three"] {
        tour.step(id).at(&format!("#{id}")).await;
    }
}

async fn asks(cx: Cx, tour: Tour) {
    tour.step("way").choose([("left", "Left"), ("right", "Right")]).await;
    tour.step("count").until_value(async { cx.on("click").await.point().map_or(0, |_| 1) }).await;
}

#[test]
fn a_step_is_seen_as_the_page_would_show_it() {
    let mut tour = Rehearsal::new(&Guide::new("test").length(3).language("de"), three);
    assert_eq!((tour.step().next.as_deref(), tour.step().back), (Some("Weiter"), None));
    let last = tour.press_next().press_next().step();
    assert_eq!((&*last.progress, last.target.as_deref()), ("3 von 3", Some("#three")));
    assert_eq!((last.next.as_deref(), last.back.as_deref()), (Some("Fertig"), Some("Zurück")));
    assert_eq!(rehearse(asks).step().choices, ["Left", "Right"]);
}

#[test]
fn back_and_a_reload_repeat_no_effect_and_report_no_step_twice() {
    let (log, written) = shared::<RefCell<Vec<String>>>();
    let write = move |line: String| written.borrow_mut().push(line);
    let told = write.clone();
    let guide = Guide::new("test").on_milestone(move |milestone| told(format!("{milestone:?}")));
    let mut tour = Rehearsal::new(&guide, async move |_, tour| {
        tour.step("a").await;
        tour.once("seed", async { write("seeded".into()) }).await;
        tour.step("b").await;
    });
    tour.press_next().reload().press_back().press_next().press_next();
    let [a, b] = ["a", "b"].map(|id| format!("Shown {{ step: {id:?} }}"));
    let [past_a, past_b] = ["a", "b"].map(|id| format!("Ended {{ step: {id:?}, outcome: Next }}"));
    let back = r#"Back { to: "a" }"#;
    let expected = [&a, &past_a, "seeded", &b, &b, back, &a, &past_a, &b, &past_b, "Finished"];
    assert_eq!(*log.borrow(), expected);
    assert_eq!(tour.history(), History::Finished);
}

#[test]
fn back_to_a_goal_offers_next_with_the_earlier_value() {
    let mut tour = rehearse(async |_, tour| {
        let outcome = tour.step("count").until_value(std::future::pending::<u8>()).await;
        tour.step("after").await;
        outcome
    });
    assert_eq!(tour.step().next, None);
    tour.complete_with(7).press_back().press_next().press_next();
    assert_eq!(tour.ending(), Some(&Ending::Finished(Outcome::Done(7))));
}

#[test]
fn a_missing_target_is_waited_for_and_then_passed_over_both_ways() {
    let (notices, written) = shared::<RefCell<Vec<String>>>();
    let guide = Guide::new("test").on_notice(move |it| written.borrow_mut().push(it.to_string()));
    let mut tour = Rehearsal::new(&guide, three);
    assert!(!tour.hide("two").press_next().pass(3 * SECOND - INSTANT).is_showing());
    assert_eq!(tour.pass(INSTANT).step().id, "three");
    assert_eq!(tour.press_back().step().id, "one");
    assert_eq!(*notices.borrow(), ["the target of the step `two` is missing"]);
}

#[test]
fn a_target_may_go_and_come_back_during_its_step() {
    let mut tour = rehearse(three);
    assert_eq!(tour.step().id, "one");
    assert_eq!(tour.hide("one").pass(SECOND).unhide("one").pass(9 * SECOND).step().id, "one");
    assert_eq!(tour.hide("one").pass(3 * SECOND).step().id, "two");
}

#[test]
fn a_selector_hides_the_target_of_every_step_that_has_it() {
    let mut tour = rehearse(async |_, tour| {
        for (id, selector) in [("open", "#menu"), ("close", "#menu"), ("save", "#save")] {
            tour.step(id).at(selector).await;
        }
    });
    assert_eq!(tour.hide("#menu").pass(6 * SECOND).step().id, "save");
}

#[test]
fn a_resume_whose_target_is_gone_goes_back() {
    let mut tour = rehearse(three);
    assert_eq!(tour.press_next().hide("two").reload().pass(3 * SECOND).step().id, "one");
}

#[test]
fn goals_see_the_apps_state_and_the_clock() {
    let (is_saved, seen) = shared::<Cell<bool>>();
    let mut tour = rehearse(async move |cx, tour| {
        tour.step("save").until(cx.until(|()| seen.get())).await;
        for id in ["first", "second"] {
            tour.step(id).until(cx.sleep(SECOND)).await;
        }
        tour.step("last").while_shown(cx.each_frame(|_, ()| {})).await;
    });
    assert_eq!(tour.step().id, "save");
    is_saved.set(true);
    assert_eq!(tour.pass(2 * SECOND - INSTANT).step().id, "second");
    assert_eq!(tour.pass(INSTANT).pass(SECOND).step().id, "last");
}

#[test]
fn a_race_inside_a_decision_replays_its_winner() {
    let mut tour = rehearse(async |cx, tour| {
        let glance = async { cx.timeout(SECOND, tour.step("tip")).await.is_some() };
        tour.step(if tour.decide("glance", glance).await { "read" } else { "unread" }).await;
    });
    assert_eq!(tour.pass(SECOND).reload().step().id, "unread");
    assert_eq!(tour.press_back().press_next().step().id, "read");
}

#[test]
fn what_needs_a_browser_is_left_out_or_stubbed() {
    let browser = || async { web_sys::window().is_some() };
    let mut tour = rehearse(async move |cx, tour| {
        tour.step("tip").at("#tip").before(browser()).beacon().focus_target().until_click().await;
        tour.once("effect", browser()).await;
        tour.once("wait", cx.element("main")).await;
        tour.step("busy").while_shown(browser()).until(browser()).await;
        tour.decide("look", browser()).await
    });
    assert!(!tour.stub("effect").stub("busy").stub_with("look", true).complete().is_showing());
    assert_eq!(tour.stub("wait").reload().complete().ending(), Some(&Ending::Finished(true)));
}

#[test]
fn a_drag_is_a_goal_like_any_other() {
    let mut tour = rehearse(async |cx, tour| {
        tour.step("sort").until(Drag::new("li", "ul").next_sorted(cx)).await
    });
    assert_eq!(tour.pass(SECOND).complete().ending(), Some(&Ending::Finished(Outcome::Done(()))));
}

#[test]
fn the_guide_says_who_may_quit_and_what_is_stored() {
    let guide = Guide::new("test").may_quit(|reason| reason == Reason::Skip);
    let mut tour = Rehearsal::new(&guide.storage(Storage::None), three);
    assert_eq!(tour.press_next().reload().quit(Reason::Escape).step().id, "one");
    assert!(
        matches!(tour.quit(Reason::Skip).ending(), Some(Ending::Quit { step, .. }) if step == "one")
    );
    assert_eq!(tour.history(), History::Unseen);
}

#[test]
fn two_rehearsals_share_nothing() {
    let (mut one, mut other) = (rehearse(three), rehearse(three));
    one.press_next().hide("one");
    assert_eq!((&*other.reload().step().id, &*one.reload().step().id), ("one", "two"));
}

#[test]
#[should_panic = "the script replays differently at `later`"]
fn a_branch_outside_decide_is_caught() {
    let is_new = Cell::new(true);
    let mut tour = rehearse(async move |_, tour| {
        tour.step(if is_new.replace(false) { "first" } else { "later" }).await;
    });
    tour.reload();
}

#[test]
#[should_panic = "the script ends in the middle of its replay"]
fn an_early_return_is_caught() {
    let is_new = Cell::new(true);
    let mut tour = rehearse(async move |cx, tour| {
        if is_new.replace(false) {
            three(cx, tour).await;
        }
    });
    tour.press_next().press_back();
}

#[test]
#[should_panic = "a replay is held up before `after`"]
fn a_wait_outside_once_is_caught() {
    let mut tour = rehearse(async |cx, tour| {
        cx.sleep(5 * SECOND).await;
        tour.step("after").await;
    });
    tour.pass(5 * SECOND).reload().pass(5 * SECOND);
}

#[test]
#[should_panic = "the step `b` began while another was showing"]
fn two_steps_at_once_are_caught() {
    rehearse(async |_, tour| all((tour.step("a"), tour.step("b"))).await).press_next();
}

#[test]
#[should_panic = "200 steps in a row ended by themselves"]
fn a_script_that_never_rests_is_caught() {
    let mut tour = rehearse(
        async |_, tour| {
            while tour.step("again").until(async {}).await == Outcome::Done(()) {}
        },
    );
    tour.pass(SECOND);
}

#[test]
fn what_no_user_could_do_is_refused() {
    type Act = fn(&mut Rehearsal) -> &mut Rehearsal;
    let cases: [(Act, &str); 9] = [
        (|tour| tour.quit(Reason::Backdrop), "no way to leave by Backdrop"),
        (|tour| tour.hide("way").unhide("#way"), "`#way` is not hidden"),
        (|tour| tour.press_next(), "the step `way` has no Next"),
        (|tour| tour.press_back(), "the step `way` has no Back"),
        (|tour| tour.complete(), "the step `way` has no goal"),
        (|tour| tour.choose("Left"), r#"offers ["left", "right"], and not "Left""#),
        (|tour| tour.choose("left").complete(), r#"the step `count` cannot read the value """#),
        (|tour| tour.choose("left").complete_with(1).press_next(), "the tour has ended"),
        (|tour| tour.quit(Reason::Skip).quit(Reason::Skip), "the tour has ended"),
    ];
    for (act, expected) in cases {
        let panic = std::panic::catch_unwind(|| _ = act(&mut rehearse(asks))).unwrap_err();
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[should_panic = "`admin` cannot read the value \"\": give it one with `stub_with`"]
fn a_decision_needs_a_value_of_its_type() {
    rehearse(async |_, tour| tour.decide("admin", async { true }).await).stub("admin").reload();
}

#[test]
#[should_panic = "test a tour in a `Rehearsal`"]
fn starting_without_a_page_says_what_to_do() {
    Guide::new("test").start(three).detach();
}

#[test]
#[should_panic = "no way to leave by Skip"]
fn a_skip_without_a_label_cannot_be_pressed() {
    let guide = Guide::new("test").labels(|labels| labels.skip.clear());
    Rehearsal::new(&guide, three).quit(Reason::Skip);
}

#[test]
#[should_panic = "under server rendering do this in an effect"]
fn asking_for_the_history_without_a_page_says_what_to_do() {
    _ = Guide::new("test").history();
}
