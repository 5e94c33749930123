//! The ways in which a step can end.

use std::cell::Cell;
use std::fmt::Display;
use std::pin::Pin;
use std::str::FromStr;

use behaviors::{BehaviorExt, first};
use web_sys::Element;

use super::Step;
use crate::dom;
use crate::event::Event;
use crate::geometry::{Rect, measure};
use crate::js::any;
use crate::page::Page;
use crate::pageless::is_rehearsing;
use crate::tour::goal::reach;
use crate::tour::outcome::Outcome;
use crate::tour::plan::Goal;
use crate::tour::position::Mark;
use crate::tour::{showing, stand_in, typing};

impl Step<'_> {
    /// Renames this step's Next, or gives that button to a step that ends in another way.
    ///
    #[doc = example!()]
    /// tour.step("invite").at("#invite").button("Later").until_click().await;
    /// # }
    /// ```
    pub fn button(mut self, label: impl Into<String>) -> Self {
        self.0.button = Some(label.into());
        self
    }

    /// Leaves out Back, for a step after something that cannot be undone.
    ///
    #[doc = example!()]
    /// tour.step("sent").text("It is on its way.").without_back().await;
    /// # }
    /// ```
    pub fn without_back(mut self) -> Self {
        self.0.has_back = false;
        self
    }

    /// Shows a button for each value and label, and ends with the value of the one pressed. Values
    /// are recorded and told apart by their text, so labels are free to change. With no choices at
    /// all, the step has Next.
    ///
    #[doc = example!()]
    /// let answer = tour.step("tips").choose([(true, "Show me"), (false, "No, thanks")]).await;
    /// # }
    /// ```
    pub async fn choose<T: Display>(
        mut self,
        choices: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) -> Outcome<T> {
        let (values, labels): (Vec<T>, Vec<String>) =
            choices.into_iter().map(|(value, label)| (value, label.into())).unzip();
        if !values.is_empty() {
            self.0.goal = Goal::Choice(values.iter().map(T::to_string).zip(labels).collect());
        }
        self.run(|text| values.into_iter().find(|value| value.to_string() == text)).await
    }

    /// Ends when the user clicks the target, or presses it with the keyboard. The page gets the
    /// click as usual. A step with no target ends on any click.
    ///
    #[doc = example!()]
    /// tour.step("save").at("#save").text("Now save.").until_click().await;
    /// # }
    /// ```
    #[doc(alias = "advanceOnClick")]
    pub async fn until_click(self) -> Outcome {
        let session = self.0.session;
        let find = self.0.view.targets.main.clone().filter(|_| !is_rehearsing());
        let area = self.0.view.targets.area.clone();
        let click = async move {
            let framed_document = || {
                let target = find.as_ref()?().filter(|it| dom::frame_around(it).is_some())?;
                any(&target).element("ownerDocument")
            };
            // An `iframe` that loads again has a new document, without our listener.
            loop {
                let (document, find, area) = (framed_document(), find.clone(), area.clone());
                let is_on = move |target: Element, click: &Event| {
                    let (left, top) = measure::origin_of_document(&target);
                    let point =
                        click.point().map(|(x, y)| (x + f64::from(left), y + f64::from(top)));
                    let is_within = |area: Rect| point.is_some_and(|point| area.holds(point));
                    click.passes(&target)
                        && area.as_ref().is_none_or(|area| area(&target).is_some_and(is_within))
                };
                let mut click = session.cx.on("click").when(move |click| {
                    find.as_ref().is_none_or(|find| find().is_some_and(|it| is_on(it, click)))
                });
                if let Some(document) = &document {
                    click = click.from(document);
                }
                let has_moved = |(): &()| framed_document() != document;
                if click.unless(session.until(&has_moved)).await.is_some() {
                    break;
                }
            }
        };
        self.until_done(click).await
    }

    /// Ends when `goal` does, which is any behavior. It begins when the popover appears.
    ///
    /// A user who comes Back to the step is offered Next, and is not sent on by a goal that is
    /// already met. If typing meets the goal, the step lasts until the keys have rested for a second.
    ///
    #[doc = example!()]
    /// tour.step("search").at("#search").until(cx.on("keydown").key("Enter")).await;
    /// # }
    /// ```
    #[doc(alias = "advanceOn")]
    pub async fn until(self, goal: impl IntoFuture) -> Outcome {
        let goal = typing::and_pause(self.0.session, goal);
        self.until_done(goal).await
    }

    /// Like [`until`](Self::until), and gives the script the goal's value, which is recorded as text.
    /// A replay parses that text, so a `bool`, a number or a `String` will do.
    ///
    #[doc = example!()]
    /// let is_yes = || async { cx.on("keydown").await.key().is_some_and(|key| key == "y") };
    /// while tour.step("agree").text("Press Y.").until_value(is_yes()).await == Outcome::Done(false) {}
    /// # }
    /// ```
    pub async fn until_value<T>(self, goal: impl IntoFuture<Output = T>) -> Outcome<T>
    where
        T: Display + FromStr,
    {
        let (goal, fresh) = (typing::and_pause(self.0.session, goal), Cell::new(None));
        let goal = async {
            let value = goal.await;
            let text = value.to_string();
            fresh.set(Some(value));
            text
        };
        self.until_text(goal, |text| fresh.take().or_else(|| text.parse().ok())).await
    }

    async fn until_done(self, goal: impl Future) -> Outcome {
        let goal = async {
            goal.await;
            String::new()
        };
        self.until_text(goal, |_| Some(())).await
    }

    async fn until_text<T>(
        self,
        goal: impl Future<Output = String>,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Outcome<T> {
        let mut step: Step<'_> = self;
        let reached = reach(step.0.session, step.0.id.clone(), goal);
        step.0.goal = Goal::Behavior;
        step.0.companions = Box::pin(first((reached, step.0.take_companions())));
        step.run(read).await
    }

    async fn run<T>(self, read: impl FnOnce(&str) -> Option<T>) -> Outcome<T> {
        let Self(mut plan) = self;
        match showing::show_or_replay(&mut plan).await {
            Mark::Done(text) => match read(&text) {
                Some(value) => Outcome::Done(value),
                None => {
                    if let Some(stand_in) = stand_in::current() {
                        stand_in
                            .fail(format!("the step `{}` cannot read the value {text:?}", plan.id));
                    }
                    plan.session.diverge(&plan.id).await
                }
            },
            Mark::Next => Outcome::Next,
            _ => Outcome::Missing,
        }
    }
}

impl<'a> IntoFuture for Step<'a> {
    type Output = Outcome;
    type IntoFuture = Pin<Box<dyn Future<Output = Outcome> + 'a>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.run(|_| None))
    }
}
