//! The values that a guide and its steps are set up with.

/// The words of a tour's own controls. An empty label leaves its control out.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// let guide = Guide::new("willkommen").labels(|labels| {
///     labels.next = "Weiter".into();
///     labels.progress = "{step} von {steps}".into();
/// });
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// `Next`
    pub next: String,
    /// `Done`, which stands for Next on the last step of a tour of known length.
    pub done: String,
    /// `Back`
    pub back: String,
    /// `Skip`
    pub skip: String,
    /// `{step} of {steps}`, shown in a tour of known length.
    pub progress: String,
    /// `Tour`, which screen readers call a step that has no title.
    pub untitled: String,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            next: "Next".into(),
            done: "Done".into(),
            back: "Back".into(),
            skip: "Skip".into(),
            progress: "{step} of {steps}".into(),
            untitled: "Tour".into(),
        }
    }
}

/// Where a tour's position is kept.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::tour::{Guide, Storage};
/// let guide = Guide::new("help").storage(Storage::None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// In `localStorage`, for good.
    #[default]
    Local,
    /// In `sessionStorage`, until the tab closes.
    Session,
    /// Nowhere. Back still works.
    None,
}

/// What a click on the dimmed page does.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::tour::{Backdrop, Guide};
/// let guide = Guide::new("help").backdrop(Backdrop::Quit);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backdrop {
    /// Nothing.
    #[default]
    Ignore,
    /// It ends the tour.
    Quit,
    /// It presses Next, if the step has that button.
    Next,
}

/// The side of its target on which a popover sits, if there is room.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::tour::{Side, Tour};
/// # async fn example(tour: Tour) {
/// tour.step("menu").at("nav").side(Side::End).await;
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// Above.
    Top,
    /// Below.
    #[default]
    Bottom,
    /// To the left, or to the right on a right-to-left page.
    Start,
    /// To the right, or to the left on a right-to-left page.
    End,
}

/// How a popover lines up with its target, along their shared [`Side`].
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::tour::{Align, Tour};
/// # async fn example(tour: Tour) {
/// tour.step("search").at("#search").align(Align::Start).await;
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// They start together.
    Start,
    /// Their middles meet.
    #[default]
    Center,
    /// They end together.
    End,
}
