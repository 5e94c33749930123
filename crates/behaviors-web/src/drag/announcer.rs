//! Tells screen readers what a drag is doing.

use std::cell::OnceCell;

use web_sys::Element;

use crate::dom::{self, Owned};
use crate::{js, template};

/// What screen readers are told about a drag.
///
/// `{item}` and `{target}` stand for those elements' names, which come from `aria-labelledby`,
/// `aria-label` or their text.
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
        let container = dom::live_container();
        if region.parent_element().as_ref() != Some(&container) {
            dom::append(&container, region);
        }
        region
    }

    pub(super) fn say(
        &self,
        which: fn(&Announcements) -> &String,
        item: &Element,
        target: Option<&Element>,
    ) {
        let (item, target) = (name_of(item), target.map(name_of).unwrap_or_default());
        let names = [("{item}", &*item), ("{target}", &*target)];
        self.prepare().set_text_content(Some(&template::fill(which(&self.announcements), names)));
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

fn name_of(element: &Element) -> String {
    let text = if let Some(ids) = element.get_attribute("aria-labelledby") {
        let text_of = |id| js::document().get_element_by_id(id)?.text_content();
        ids.split_ascii_whitespace().filter_map(text_of).collect::<Vec<_>>().join(" ")
    } else {
        element.get_attribute("aria-label").or_else(|| element.text_content()).unwrap_or_default()
    };
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
