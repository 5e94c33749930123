//! What a tour tells its script and its page.

use std::fmt;

/// How a [`Step`](super::Step) ended.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn example(tour: Tour) {
/// if tour.step("chart").at("#chart").text("Your week.").await == Outcome::Missing {
///     tour.step("no-chart").text("A chart will appear once you have data.").await;
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome<T = ()> {
    /// The user made this choice, or reached the step's goal with this value.
    Done(T),
    /// The user pressed Next.
    Next,
    /// The target did not come in time, or went away and did not come back.
    Missing,
}

/// How a tour ended.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn script(_: Cx, _: Tour) {}
/// # async fn example() {
/// if let Ok(Ending::Quit { step, .. }) = Guide::new("welcome").start(script).await {
///     println!("lost a user at {step}");
/// }
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending<T = ()> {
    /// The script ran to its end, with this value, even if each step was [`Missing`](Outcome::Missing).
    Finished(T),
    /// The user left early.
    #[non_exhaustive]
    Quit {
        /// How they left.
        reason: Reason,
        /// The id of the step that they left.
        step: String,
    },
    /// The user finished or left the tour in another tab, or on a later page before coming back.
    Elsewhere,
}

/// How a user left a tour early.
///
/// [`Guide::may_quit`](super::Guide::may_quit) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// With the Skip button.
    Skip,
    /// With the Escape key.
    Escape,
    /// With a click on the dimmed page, under [`Backdrop::Quit`](super::Backdrop::Quit).
    Backdrop,
}

/// What storage says about a tour.
///
/// [`Guide::history`](super::Guide::history) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum History {
    /// Nothing is stored.
    Unseen,
    /// It was started, and starting it again will resume it or report why not.
    Unfinished,
    /// Its script ran to its end.
    Finished,
    /// The user left it early.
    Quit,
}

impl History {
    /// Whether the user has finished the tour or left it, and so need not be shown it again.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors_web::tour::History;
    /// assert!(History::Quit.has_ended() && !History::Unfinished.has_ended());
    /// ```
    #[must_use]
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Finished | Self::Quit)
    }
}

/// A trouble that a tour carries on through.
///
/// # Examples
///
/// ```
/// # use behaviors_web::tour::Notice;
/// assert!(Notice::Corrupt.to_string().ends_with("so the tour starts afresh"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notice {
    /// The stored position cannot be read. The tour starts afresh.
    Corrupt,
    /// The position was stored by a later version of this crate. The tour starts afresh.
    UnknownVersion,
    /// The script did not do what was recorded. The tour starts afresh.
    #[non_exhaustive]
    ScriptChanged {
        /// The id at which they parted, or `None` if the script ended too soon.
        at: Option<String>,
    },
    /// Storage is full or disabled. The tour goes on, but will not survive a reload.
    StorageFailed,
    /// A step ended with [`Outcome::Missing`], and had not set
    /// [`wait_up_to`](super::Step::wait_up_to) to say that it might.
    #[non_exhaustive]
    TargetMissing {
        /// The step's id.
        step: String,
    },
    /// For three seconds a [replay](super#replay) has been held up by a wait between steps, which
    /// probably belongs in [`Tour::once`](super::Tour::once).
    #[non_exhaustive]
    ReplayWaits {
        /// The id that the script has yet to reach.
        before: String,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AFRESH: &str = ", so the tour starts afresh";
        match self {
            Self::Corrupt => write!(f, "the stored position is corrupt{AFRESH}"),
            Self::UnknownVersion => {
                write!(f, "the stored position is of an unknown version{AFRESH}")
            }
            Self::ScriptChanged { at: Some(id) } => {
                write!(f, "the script has changed at `{id}`{AFRESH}")
            }
            Self::ScriptChanged { at: None } => write!(f, "the script has become shorter{AFRESH}"),
            Self::StorageFailed => {
                write!(f, "storage is full or disabled, so the tour cannot be resumed")
            }
            Self::TargetMissing { step } => write!(f, "the target of the step `{step}` is missing"),
            Self::ReplayWaits { before } => write!(
                f,
                "a replay is held up before `{before}`: put waits between steps in `once`"
            ),
        }
    }
}

impl std::error::Error for Notice {}
