//! What a script can ask of its tour.

use std::fmt::{self, Display};
use std::rc::Rc;
use std::str::FromStr;

use super::journal::Diverged;
use super::plan::Plan;
use super::position::Mark;
use super::session::{Detour, Session};
use super::stand_in;
use super::step::Step;

/// A running tour, as its script sees it. It works only inside that script.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// async fn basics(tour: &Tour) {
///     tour.step("menu").at("nav").text("Everything is in here.").await;
///     tour.step("help").at("#help").text("Ask us anything.").await;
/// }
/// ```
#[derive(Clone)]
pub struct Tour(pub(super) Rc<Session>);

impl Tour {
    /// Describes a step, which is shown when it is awaited. Show one at a time: a second ends the
    /// tour with [`Error::Overlap`](crate::Error::Overlap).
    ///
    /// `id` is what the step is recorded as. Use it again only to repeat the same step: a repeat
    /// keeps its number, and Back passes over the earlier showings.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(tour: Tour) {
    /// tour.step("hello").title("Welcome").await;
    /// # }
    /// ```
    pub fn step(&self, id: &str) -> Step<'_> {
        Step(Box::new(Plan::new(&self.0, id)))
    }

    /// Adds a line to the step being shown, or replaces that line. Screen readers read it out.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use {behaviors_web::prelude::*, std::time::Duration};
    /// # async fn example(cx: Cx, tour: Tour) {
    /// let nudge = async {
    ///     cx.sleep(Duration::from_secs(5)).await;
    ///     tour.hint("It is the blue button.");
    /// };
    /// tour.step("save").at("#save").while_shown(nudge).until_click().await;
    /// # }
    /// ```
    pub fn hint(&self, text: impl Into<String>) {
        if let Some(stand_in) = stand_in::current() {
            stand_in.hint(text.into());
        } else if let Some(overlay) = &self.0.overlay {
            overlay.hint(&text.into());
        }
    }

    /// Corrects [`Guide::length`](super::Guide::length) for the steps from here on.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(tour: Tour) {
    /// let tours = [(3, "The short tour"), (9, "The long tour")];
    /// if let Outcome::Done(steps) = tour.step("which").choose(tours).await {
    ///     tour.set_length(steps);
    /// }
    /// # }
    /// ```
    pub fn set_length(&self, steps: usize) {
        self.0.length.set(steps);
    }

    /// Runs `effect`, unless the one called `id` has already run to its end in this tour. Neither
    /// Back nor a reload makes it run again. A wait between two steps belongs here too.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn create_sample_project() {}
    /// # async fn example(tour: Tour) {
    /// tour.once("sample", create_sample_project()).await;
    /// # }
    /// ```
    pub async fn once(&self, id: &str, effect: impl IntoFuture) {
        let has_happened = self.0.journal.borrow().has_happened(id);
        match has_happened {
            Ok(true) => {}
            Ok(false) => {
                #[cfg(not(target_family = "wasm"))]
                let effect = stand_in::unless_stubbed(self.0.cx, id, |_| Some(()), async {
                    effect.await;
                });
                effect.await;
                self.0.journal.borrow_mut().position.effects.push(id.into());
                self.0.save();
            }
            Err(Diverged) => self.0.diverge(id).await,
        }
    }

    /// Runs `decision` and records its value as text, which a replay returns in its place. Going
    /// Back to before or inside it lets it decide again.
    ///
    /// Use it for whatever steers the script and is not a step's outcome: a look at the page, an
    /// answer from a server, or a race between a step and something else.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use {behaviors_web::prelude::*, std::time::Duration};
    /// # async fn is_admin() -> bool { true }
    /// # async fn example(cx: Cx, tour: Tour) {
    /// if tour.decide("admin", is_admin()).await {
    ///     tour.step("billing").at("#billing").await;
    /// }
    /// let glance = cx.timeout(Duration::from_secs(5), tour.step("tip").text("Press ? for help."));
    /// let was_dismissed = tour.decide("glance", async { glance.await.is_some() }).await;
    /// # }
    /// ```
    #[doc(alias = "showOn")]
    pub async fn decide<T>(&self, id: &str, decision: impl IntoFuture<Output = T>) -> T
    where
        T: Display + FromStr,
    {
        let recorded = self.0.journal.borrow_mut().begin_decision(id);
        match recorded.map(|text| text.map(|text| text.parse().ok())) {
            Ok(Some(Some(value))) => value,
            Ok(None) => {
                #[cfg(not(target_family = "wasm"))]
                let decision =
                    stand_in::unless_stubbed(self.0.cx, id, |text| text.parse().ok(), decision);
                let value = decision.await;
                self.0.journal.borrow_mut().record(id, Mark::Decided(value.to_string()));
                self.0.save();
                value
            }
            _ => self.0.diverge(id).await,
        }
    }

    /// Goes back to the latest showing of the step `id`. It returns only if there was none.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(tour: Tour) {
    /// let answers = [(true, "Once more"), (false, "Got it")];
    /// if tour.step("again").choose(answers).await == Outcome::Done(true) {
    ///     tour.back_to("hello").await;
    /// }
    /// # }
    /// ```
    #[doc(alias("moveTo", "goToStep"))]
    pub async fn back_to(&self, id: &str) {
        let index = self.0.journal.borrow().latest_showing_of(id);
        if let Some(index) = index {
            self.0.take(Detour::BackTo(index)).await
        }
    }
}

impl fmt::Debug for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tour").field("journal", &self.0.journal).finish_non_exhaustive()
    }
}
