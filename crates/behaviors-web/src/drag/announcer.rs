//! Tells screen readers what a drag is doing.

use std::cell::OnceCell;

use web_sys::Element;

use crate::dom::{self, Owned};
use crate::{js, template, top_layer};

/// What screen readers are told about a drag.
///
/// `{item}` and `{target}` stand for those elements' names. A name is the first there is of
/// `aria-labelledby`, `aria-label`, a heading, `title` and the start of the text. The items inside an
/// element count for neither its heading nor its text.
///
/// # Examples
///
/// ```
/// # use behaviors_web::drag::Announcements;
/// assert_eq!(Announcements::default().dropped, "Dropped {item} on {target}.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Announcements {
    /// The drag has begun.
    pub picked_up: String,
    /// The item has reached another target.
    pub over: String,
    /// The item has left every target.
    pub outside: String,
    /// The item was dropped.
    pub dropped: String,
    /// The item was put back.
    pub cancelled: String,
    /// Stands for a name that is missing. `{number}` is the element's place among the `{count}` items
    /// or targets.
    pub unnamed: String,
    /// In a sort, stands for `{target}`. `{number}` is the item's place among the `{count}` there.
    pub position: String,
    /// Joins that `{position}` to the name of its `{target}`, unless that is the only one and has none.
    pub position_in: String,
}

impl Default for Announcements {
    fn default() -> Self {
        Self {
            picked_up: "Picked up {item}. Arrow keys move it, Space drops it, Escape cancels."
                .into(),
            over: "{item} is over {target}.".into(),
            outside: "{item} cannot be dropped here.".into(),
            dropped: "Dropped {item} on {target}.".into(),
            cancelled: "Put {item} back.".into(),
            unnamed: "number {number} of {count}".into(),
            position: "position {number} of {count}".into(),
            position_in: "{position} in {target}".into(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Announcer {
    pub(super) announcements: Announcements,
    region: OnceCell<Owned>,
}

impl Announcer {
    /// A live region is read out only if it was on the page before its text changed.
    pub(super) fn prepare(&self) -> &Element {
        let region = self.region.get_or_init(|| Owned(hidden_live_region()));
        let container = top_layer::way_into(top_layer::modal());
        if !top_layer::is_child_of(region, &container) {
            dom::append(&container, region);
        }
        region
    }

    pub(super) fn say(&self, which: fn(&Announcements) -> &String, item: &str, target: &str) {
        let names = [("{item}", item), ("{target}", target)];
        let region = match self.region.get() {
            Some(region) if region.is_connected() => region,
            _ => self.prepare(),
        };
        region.set_text_content(Some(&template::fill(which(&self.announcements), names)));
    }
}

fn hidden_live_region() -> Element {
    let region = js::create_element("div");
    dom::set(&region, "aria-live", "assertive");
    dom::set(&region, "aria-atomic", "true");
    for (property, value) in [
        ("position", "fixed"),
        ("inset", "0 auto auto 0"),
        ("width", "1px"),
        ("height", "1px"),
        ("overflow", "hidden"),
        ("clip-path", "inset(50%)"),
        ("white-space", "nowrap"),
    ] {
        dom::set_style(&region, property, value);
    }
    region
}
