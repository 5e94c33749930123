//! The values that a guide and its steps are set up with.

/// Where a tour's position is kept.
///
/// [`Guide::storage`](super::Guide::storage) has an example.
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
/// [`Guide::backdrop`](super::Guide::backdrop) has an example.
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
#[non_exhaustive]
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
#[non_exhaustive]
pub enum Align {
    /// They start together.
    Start,
    /// Their middles meet.
    #[default]
    Center,
    /// They end together.
    End,
}
