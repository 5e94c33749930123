//! What a test sees of a step.

/// The step that a [`Rehearsal`](super::Rehearsal) is showing. A text that the step lacks is empty.
///
/// # Examples
///
/// ```
/// # use behaviors_web::{prelude::*, tour::Rehearsal};
/// let mut tour = Rehearsal::new(&Guide::new("help"), async |_, tour| {
///     tour.step("save").at("#save").text("Save here.").await;
/// });
/// let step = tour.step();
/// assert_eq!((step.target.as_deref(), &*step.text), (Some("#save"), "Save here."));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Popover {
    /// The step's id.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// Its text.
    pub text: String,
    /// The latest [hint](super::Tour::hint).
    pub hint: String,
    /// The selector that was given to [`at`](super::Step::at).
    pub target: Option<String>,
    /// Such as `2 of 5`, in a tour of known length.
    pub progress: String,
    /// The label of each choice.
    pub choices: Vec<String>,
    /// The label of Next, if the step has that button.
    pub next: Option<String>,
    /// The label of Back, if the step has that button.
    pub back: Option<String>,
}
