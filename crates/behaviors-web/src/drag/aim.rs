//! Works out where a carried item would land.

use web_sys::Element;

use super::press::Point;
use super::rules::Rules;
use crate::geometry::{measure, panes, scrolling};
use crate::tree;

#[derive(Clone, PartialEq)]
pub(super) struct Spot {
    pub(super) target: Element,
    /// Only in a sort.
    pub(super) rank: Option<Rank>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rank {
    /// Among all of the target's items.
    pub(super) index: usize,
    /// Among those that are shown, from 0.
    pub(super) shown: usize,
    /// How many would be shown, the carried one included.
    pub(super) count: usize,
}

/// An arrow key. The horizontal ones go by the direction of reading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrow {
    Up,
    Down,
    Back,
    Forth,
}

impl Arrow {
    pub(super) fn is_onward(self) -> bool {
        matches!(self, Self::Down | Self::Forth)
    }

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// The provided methods are those of a drag in which a target is all that there is to choose.
pub(super) trait Aim {
    fn under(&mut self, target: Element, _: Point) -> Spot {
        Spot { target, rank: None }
    }

    /// Where `arrow` leads, which this brings into sight.
    fn beside(&mut self, from: Option<&Spot>, arrow: Arrow) -> Option<Spot>;

    /// What has become of `spot` now that the page has changed. One without a rank is the item's own.
    fn revise(&mut self, spot: Spot) -> Spot {
        spot
    }

    fn is_out_of_date(&self) -> bool {
        false
    }

    fn show(&mut self, _: Option<&Spot>) {}
}

pub(super) struct AtTargets<'a> {
    pub(super) rules: &'a Rules,
    pub(super) item: Element,
}

impl Aim for AtTargets<'_> {
    fn beside(&mut self, from: Option<&Spot>, arrow: Arrow) -> Option<Spot> {
        let target = next_target(self.rules, &self.item, from, arrow)?;
        bring_into_sight(&target);
        Some(Spot { target, rank: None })
    }
}

/// The target beside `from` in the order of the document, or at one end if there is none yet.
pub(super) fn next_target(
    rules: &Rules,
    item: &Element,
    from: Option<&Spot>,
    arrow: Arrow,
) -> Option<Element> {
    let mut targets = tree::find_all(&rules.targets);
    targets.retain(|target| panes::can_be_seen(target) && !tree::is_inside(target, item));
    if !arrow.is_onward() {
        targets.reverse();
    }
    let here = targets.iter().position(|target| from.is_some_and(|from| from.target == *target));
    targets.into_iter().nth(here.map_or(0, |here| here + 1))
}

/// How many pixels of a long target's height show where the item would go.
const GLIMPSE: i32 = 48;

/// Scrolls as little as it can, and not at all for a long column that is partly in view.
pub(super) fn bring_into_sight(element: &Element) {
    let (whole, visible) = (measure::bounds(element), panes::visible_part(element));
    let width = whole.width().min(measure::viewport().width());
    if visible.height() < whole.height().min(GLIMPSE) || visible.width() < width / 2 {
        scrolling::scroll_into_view(element, "nearest");
    }
}
