//! How a drag ends.

use std::fmt;

use web_sys::Element;

/// An item was dropped on a target, which may be the one that it came from.
///
/// # Examples
///
/// ```no_run
/// fn apply(dropped: behaviors_web::drag::Dropped) {
///     dropped.target.append_child(&dropped.item).unwrap();
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dropped {
    /// What was dragged.
    pub item: Element,
    /// What it was dropped on.
    pub target: Element,
    /// Where in the viewport the pointer let go, or `None` for the keyboard.
    pub point: Option<(f64, f64)>,
}

/// Where a carried item is, for [`Lifted::on_move`](super::Lifted::on_move).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hover {
    /// What it would be dropped on.
    pub target: Option<Element>,
    /// In a sort, the [index](super::Place::index) that it would have there.
    pub index: Option<usize>,
    /// Where in the viewport the pointer is, or `None` for the keyboard.
    pub point: Option<(f64, f64)>,
}

/// An item was picked up and put back.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::drag::{Cancelled, Reason};
/// fn throw_away(cancelled: Cancelled) {
///     if cancelled.reason == Reason::NoTarget {
///         cancelled.item.remove();
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cancelled {
    /// What was dragged.
    pub item: Element,
    /// Why it was not dropped.
    pub reason: Reason,
}

/// Why a drag was [`Cancelled`].
///
/// # Examples
///
/// ```
/// # use behaviors_web::drag::Reason;
/// let was_deliberate = |reason| matches!(reason, Reason::Escape | Reason::NoTarget);
/// assert!(!was_deliberate(Reason::Interrupted));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The user pressed Escape.
    Escape,
    /// The user let go outside every target.
    NoTarget,
    /// The browser took the pointer away, or the focus went elsewhere.
    Interrupted,
    /// The item left the page.
    Removed,
}

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            Reason::Escape => "the drag was cancelled with Escape",
            Reason::NoTarget => "the drag ended outside every target",
            Reason::Interrupted => "the drag was interrupted",
            Reason::Removed => "the dragged item left the page",
        })
    }
}

impl std::error::Error for Cancelled {}
