//! Lets a plain test play the user of a tour.

mod driver;

use std::fmt::{self, Display};
use std::rc::Rc;
use std::time::Duration;

use super::action::Action;
use super::guide::Guide;
use super::options::Backdrop;
use super::outcome::{Ending, History, Notice, Reason};
use super::popover::Popover;
use super::position::Mark;
use super::run;
use super::script::Tour;
use super::stand_in::{Showing, StandIn};
use crate::event::Cx;
use driver::Driver;

/// Opens the example of a method, with a rehearsal of these statements.
macro_rules! example {
    ($($script:literal),*) => {
        concat!(
            "# Examples\n\n```\n# use {behaviors_web::{prelude::*, tour::*}, std::time::Duration};\n\
             let mut tour = Rehearsal::new(&Guide::new(\"help\"), async |cx, tour| {\n",
            $("    ", $script, "\n",)*
            "});"
        )
    };
}

/// A tour without a browser, for `cargo test`. It exists on every target but wasm.
///
/// The script runs on the same code as on a page, for its steps, Back, replay and the stored
/// position. The test plays the user and the clock. Every target is there unless it is
/// [hidden](Self::hide), and selectors are not checked. No event or drag ever comes, `cx.element`
/// finds nothing, and a step's `before` does not run. The rest of the script does run, so
/// [`stub`](Self::stub) whatever calls the browser.
///
/// The script starts when the test first looks or acts, and each call lets it see the app's state.
///
/// # Examples
///
/// ```
/// use behaviors_web::{prelude::*, tour::Rehearsal};
///
/// async fn welcome(_: Cx, tour: Tour) {
///     if tour.step("ask").choose([(true, "Show me"), (false, "No")]).await == Outcome::Done(true) {
///         tour.step("save").at("#save").until_click().await;
///     }
/// }
///
/// let mut tour = Rehearsal::new(&Guide::new("welcome"), welcome);
/// assert_eq!(tour.choose(true).reload().step().id, "save");
/// assert_eq!(tour.complete().ending(), Some(&Ending::Finished(())));
/// ```
///
/// # Panics
///
/// If the test does what no user could, such as pressing a button that is not there. If the script
/// replays differently, where a page would give [`Notice::ScriptChanged`] or
/// [`Notice::ReplayWaits`]. And if it fails with an [`Error`](crate::Error).
#[doc(alias("test", "mock", "harness"))]
#[must_use = "the script does not start until the test looks or acts"]
pub struct Rehearsal<T = ()> {
    guide: Guide,
    driver: Driver<T>,
}

impl<T: 'static> Rehearsal<T> {
    /// Stands for [`Guide::start`], with a storage of its own that is empty.
    ///
    /// The guide's hooks are called, except that the user is taken to agree to `confirm_quit`.
    ///
    #[doc = example!(r#"tour.step("hello").await;"#)]
    /// assert_eq!(tour.step().id, "hello");
    /// ```
    pub fn new(guide: &Guide, script: impl AsyncFn(Cx, Tour) -> T + 'static) -> Self {
        let stand_in = Rc::new(StandIn::default());
        let mut settings = guide.0.clone();
        settings.confirm_quit = None;
        let (report, failing) = (settings.on_notice.take(), Rc::clone(&stand_in));
        settings.on_notice = Some(Rc::new(move |notice| {
            trouble_in(&notice).into_iter().for_each(|trouble| failing.fail(trouble));
            report.iter().for_each(|report| report(notice.clone()));
        }));
        let script = Rc::new(script);
        let start = Rc::new(move |cx| {
            let (settings, script) = (settings.clone(), Rc::clone(&script));
            Box::pin(async move { run::to_the_end(cx, settings, &*script).await }) as _
        });
        Self { guide: guide.clone(), driver: Driver::new(stand_in, start) }
    }

    /// The step that is showing. It panics if there is none.
    ///
    #[doc = example!(r#"tour.step("hello").title("Welcome").await;"#)]
    /// assert_eq!(tour.step().title, "Welcome");
    /// ```
    #[track_caller]
    #[must_use]
    pub fn step(&mut self) -> Popover {
        self.showing().popover
    }

    /// Whether a step is showing.
    ///
    #[doc = example!(r#"tour.step("hello").await;"#)]
    /// assert!(tour.is_showing() && !tour.press_next().is_showing());
    /// ```
    #[track_caller]
    #[must_use]
    pub fn is_showing(&mut self) -> bool {
        self.settle().stand_in().showing.borrow().is_some()
    }

    /// How the tour ended, if it has since the last reload.
    ///
    #[doc = example!(r#"tour.step("hello").await"#)]
    /// assert_eq!(tour.press_next().ending(), Some(&Ending::Finished(Outcome::Next)));
    /// ```
    #[track_caller]
    #[must_use]
    pub fn ending(&mut self) -> Option<&Ending<T>> {
        self.settle().driver.ending.as_ref()
    }

    /// What [`Guide::history`] would say.
    ///
    #[doc = example!(r#"tour.step("hello").await;"#)]
    /// assert_eq!(tour.history(), History::Unfinished);
    /// ```
    #[track_caller]
    #[must_use]
    pub fn history(&mut self) -> History {
        self.settle();
        self.stand_in().during(|| self.guide.history())
    }

    /// Presses Next, whatever its label.
    ///
    #[doc = example!(r#"tour.step("one").await;"#, r#"tour.step("two").await;"#)]
    /// assert_eq!(tour.press_next().step().id, "two");
    /// ```
    #[track_caller]
    pub fn press_next(&mut self) -> &mut Self {
        let Showing { popover, next, .. } = self.showing();
        let Some(next) = next else { panic!("the step `{}` has no Next", popover.id) };
        self.act(next)
    }

    /// Presses Back, which replays the script.
    ///
    #[doc = example!(r#"tour.step("one").await;"#, r#"tour.step("two").await;"#)]
    /// assert_eq!(tour.press_next().press_back().step().id, "one");
    /// ```
    #[track_caller]
    pub fn press_back(&mut self) -> &mut Self {
        let Showing { popover, back, .. } = self.showing();
        let Some(back) = back else { panic!("the step `{}` has no Back", popover.id) };
        self.act(back)
    }

    /// Presses the choice that has this value.
    ///
    #[doc = example!(r#"tour.step("size").choose([(1, "Small"), (2, "Large")]).await"#)]
    /// assert_eq!(tour.choose(2).ending(), Some(&Ending::Finished(Outcome::Done(2))));
    /// ```
    #[track_caller]
    pub fn choose(&mut self, value: impl Display) -> &mut Self {
        let (Showing { popover, values, .. }, value) = (self.showing(), value.to_string());
        let id = popover.id;
        assert!(values.contains(&value), "the step `{id}` offers {values:?}, and not {value:?}");
        self.act(Action::End(Mark::Done(value)))
    }

    /// Ends a step of `until` or `until_click`, as if its goal were met.
    ///
    #[doc = example!(r#"tour.step("add").until(cx.on("added")).await"#)]
    /// assert_eq!(tour.complete().ending(), Some(&Ending::Finished(Outcome::Done(()))));
    /// ```
    #[track_caller]
    pub fn complete(&mut self) -> &mut Self {
        self.complete_with("")
    }

    /// Ends a step of `until_value`, as if its goal had given `value`.
    ///
    #[doc = example!(
        r#"let is_yes = async { cx.on("keydown").await.key().is_some_and(|key| key == "y") };"#,
        r#"tour.step("agree").until_value(is_yes).await"#
    )]
    /// assert_eq!(tour.complete_with(true).ending(), Some(&Ending::Finished(Outcome::Done(true))));
    /// ```
    #[track_caller]
    pub fn complete_with(&mut self, value: impl Display) -> &mut Self {
        let Showing { popover, has_goal, .. } = self.showing();
        assert!(has_goal, "the step `{}` has no goal: press Next, or choose", popover.id);
        self.act(Action::End(Mark::Done(value.to_string())))
    }

    /// Tries to leave the tour, which the guide's `may_quit` may refuse.
    ///
    #[doc = example!(r#"tour.step("hello").await;"#)]
    /// assert_eq!(tour.quit(Reason::Skip).history(), History::Quit);
    /// ```
    #[track_caller]
    pub fn quit(&mut self, reason: Reason) -> &mut Self {
        self.showing();
        let is_offered = match reason {
            Reason::Skip => !self.guide.0.labels.skip.is_empty(),
            Reason::Backdrop => self.guide.0.backdrop == Backdrop::Quit,
            Reason::Escape => true,
        };
        assert!(is_offered, "the guide offers no way to leave by {reason:?}");
        if self.guide.0.allows_quitting(reason) { self.act(Action::Quit(reason)) } else { self }
    }

    /// Lets time pass.
    ///
    #[doc = example!(r#"tour.step("tip").until(cx.sleep(Duration::from_secs(5))).await;"#)]
    /// assert!(!tour.pass(Duration::from_secs(5)).is_showing());
    /// ```
    #[track_caller]
    pub fn pass(&mut self, time: Duration) -> &mut Self {
        fail_on(self.driver.pass(time));
        self
    }

    /// Drops the running script and starts it again, as a page would. It replays from the stored
    /// position if that is unfinished.
    ///
    #[doc = example!(r#"tour.step("one").await;"#, r#"tour.step("two").await;"#)]
    /// assert_eq!(tour.press_next().reload().step().id, "two");
    /// ```
    #[track_caller]
    pub fn reload(&mut self) -> &mut Self {
        self.settle().driver.reload();
        self.settle()
    }

    /// Takes a target off the page, by its step's id or by the selector given to `at`. The step waits
    /// for it as usual.
    ///
    #[doc = example!(r##"tour.step("chart").at("#chart").await"##)]
    /// tour.hide("chart").pass(Duration::from_secs(3));
    /// assert_eq!(tour.ending(), Some(&Ending::Finished(Outcome::Missing)));
    /// ```
    pub fn hide(&mut self, target: &str) -> &mut Self {
        self.stand_in().hidden.borrow_mut().insert(target.into());
        self
    }

    /// Brings back the target that was [hidden](Self::hide) by this name.
    ///
    #[doc = example!(r##"tour.step("chart").at("#chart").await;"##)]
    /// assert!(!tour.hide("chart").is_showing());
    /// assert!(tour.unhide("chart").is_showing());
    /// ```
    #[track_caller]
    pub fn unhide(&mut self, target: &str) -> &mut Self {
        let was_hidden = self.stand_in().hidden.borrow_mut().remove(target);
        assert!(was_hidden, "`{target}` is not hidden");
        self
    }

    /// Keeps code that needs a browser from running. The `once` of this id ends at once, even if it
    /// is waiting already. The step of this id is shown from now on without its goal and its
    /// `while_shown`.
    ///
    #[doc = example!(r#"tour.once("loaded", cx.element("main")).await;"#, r#"tour.step("hello").await;"#)]
    /// assert_eq!(tour.stub("loaded").step().id, "hello");
    /// ```
    pub fn stub(&mut self, id: &str) -> &mut Self {
        self.stub_with(id, "")
    }

    /// Like [`stub`](Self::stub), for a `decide`, which then gives `value`.
    ///
    #[doc = example!(r#"tour.decide("has-window", async { web_sys::window().is_some() }).await"#)]
    /// assert_eq!(tour.stub_with("has-window", true).ending(), Some(&Ending::Finished(true)));
    /// ```
    pub fn stub_with(&mut self, id: &str, value: impl Display) -> &mut Self {
        self.stand_in().stubs.borrow_mut().insert(id.into(), value.to_string());
        self
    }

    fn stand_in(&self) -> &Rc<StandIn> {
        &self.driver.stand_in
    }

    #[track_caller]
    fn settle(&mut self) -> &mut Self {
        fail_on(self.driver.settle());
        self
    }

    #[track_caller]
    fn showing(&mut self) -> Showing {
        let showing = self.settle().stand_in().showing.borrow().clone();
        match showing {
            Some(showing) => showing,
            None if self.driver.ending.is_some() => {
                panic!("no step is showing: the tour has ended")
            }
            None => panic!(
                "no step is showing: the script waits for a target, for time or for the page. \
                 Try `pass`, or put the wait in `once` and `stub` that"
            ),
        }
    }

    #[track_caller]
    fn act(&mut self, action: Action) -> &mut Self {
        self.stand_in().action.replace(Some(action));
        self.settle()
    }
}

#[track_caller]
fn fail_on(result: Result<(), String>) {
    if let Err(trouble) = result {
        panic!("{trouble}");
    }
}

fn trouble_in(notice: &Notice) -> Option<String> {
    const ADVICE: &str = "put what steers it in `decide`, and its effects in `once`";
    match notice {
        Notice::ScriptChanged { at: Some(id) } => {
            Some(format!("the script replays differently at `{id}`: {ADVICE}"))
        }
        Notice::ScriptChanged { at: None } => {
            Some(format!("the script ends in the middle of its replay: {ADVICE}"))
        }
        Notice::ReplayWaits { .. } => Some(notice.to_string()),
        _ => None,
    }
}

impl<T> fmt::Debug for Rehearsal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let showing = self.driver.stand_in.showing.borrow();
        let step = showing.as_ref().map(|showing| &showing.popover);
        f.debug_struct("Rehearsal").field("step", &step).finish_non_exhaustive()
    }
}
