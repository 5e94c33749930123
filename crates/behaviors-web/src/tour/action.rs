//! The ways out of a step.

use super::outcome::Reason;
use super::position::Mark;

#[derive(Clone)]
pub(super) enum Action {
    End(Mark),
    /// Ends the step, and jumps from the first of these numbers towards the second.
    Ahead(Mark, (usize, usize)),
    /// To this entry of the journal.
    Back(usize),
    Quit(Reason),
}
