//! What a tour tells analytics.

use super::outcome::{Outcome, Reason};

/// Something that has just happened in a tour, for [`Guide::on_milestone`](super::Guide::on_milestone).
///
/// # Examples
///
/// ```
/// # use behaviors_web::tour::Milestone;
/// fn step_that_lost_a_user(milestone: Milestone<'_>) -> Option<&str> {
///     if let Milestone::Quit { step, .. } = milestone { Some(step) } else { None }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Milestone<'a> {
    /// A step has appeared. It does so again after Back and after a reload.
    #[non_exhaustive]
    Shown {
        /// The step's id.
        step: &'a str,
    },
    /// A step has ended. One whose target never came ends without having been shown.
    #[non_exhaustive]
    Ended {
        /// The step's id.
        step: &'a str,
        /// Its value is given as the text that is recorded.
        outcome: Outcome<&'a str>,
    },
    /// The tour is going back to an earlier step.
    #[non_exhaustive]
    Back {
        /// That step's id.
        to: &'a str,
    },
    /// The script has run to its end, and the tour is used up.
    Finished,
    /// The user has left early.
    #[non_exhaustive]
    Quit {
        /// The id of the step that they left.
        step: &'a str,
        /// How they left.
        reason: Reason,
    },
}
