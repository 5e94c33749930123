//! Drags that end at a place in a list, a row or a grid.

mod places;
mod preview;
mod slots;
mod survey;

use web_sys::Element;

use super::aim::Spot;
use super::rules::Rules;
use crate::dom;
pub(super) use places::AtPlaces;

/// An item was dropped at a place in a container, which may be the place that it came from.
///
/// # Examples
///
/// ```no_run
/// fn reorder(names: &mut Vec<String>, sorted: behaviors_web::drag::Sorted) {
///     if let Some(from) = sorted.from {
///         let name = names.remove(from.index);
///         names.insert(sorted.to.index, name);
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sorted {
    /// What was dragged.
    pub item: Element,
    /// Where it still is, or `None` if that is in no container, as in a palette.
    pub from: Option<Place>,
    /// Where it is to be, once it has been taken out of `from`.
    pub to: Place,
    landmark: Landmark,
}

/// A position among the items of a container.
///
/// [`Sorted`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// A match of the drag's targets.
    pub container: Element,
    /// From 0. Items that are hidden count, and those of a container inside this one do not.
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Landmark {
    Before(Element),
    After(Element),
    Alone,
}

impl Sorted {
    /// Moves the item's element to its new place. Where a framework owns the elements, change its
    /// data instead. An item is appended to a container that has no others.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// if let Ok(sorted) = Drag::new("li", "ul").next_sorted(cx).await {
    ///     sorted.apply();
    /// }
    /// # }
    /// ```
    pub fn apply(&self) {
        match &self.landmark {
            _ if self.from.as_ref() == Some(&self.to) => {}
            Landmark::Before(next) => _ = next.before_with_node_1(&self.item),
            Landmark::After(last) => _ = last.after_with_node_1(&self.item),
            Landmark::Alone => dom::append(&self.to.container, &self.item),
        }
    }
}

pub(super) fn result(rules: &Rules, item: Element, Spot { target, rank }: Spot) -> Sorted {
    let from = rules.target_around(&item, &item).and_then(|container| {
        let index = survey::items_of(&container, rules).iter().position(|other| *other == item)?;
        Some(Place { container, index })
    });
    let mut others = survey::items_of(&target, rules);
    others.retain(|other| *other != item);
    let index = rank.map_or(0, |rank| rank.index).min(others.len());
    let landmark = match (others.get(index), others.last()) {
        (Some(next), _) => Landmark::Before(next.clone()),
        (None, Some(last)) => Landmark::After(last.clone()),
        (None, None) => Landmark::Alone,
    };
    Sorted { item, from, to: Place { container: target, index }, landmark }
}
