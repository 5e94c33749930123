//! The event type of behaviors on a page.

use std::ops::Deref;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget};

use crate::dom;
use crate::js::any;

/// The [`Cx`](behaviors::Cx) of a behavior that a [`Host`](crate::Host) runs on a world `W`.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// async fn count_a_click(cx: Cx<u32>) {
///     cx.on("click").await;
///     cx.with(|clicks| *clicks += 1);
/// }
/// ```
pub type Cx<W = ()> = behaviors::Cx<Event, W>;

/// A DOM event that remembers its path, even if it was queued or its target has left the page.
///
/// It dereferences to [`web_sys::Event`], which has `prevent_default` and the casts to other kinds.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// async fn followed_link(cx: Cx) -> Option<String> {
///     let click = cx.on("click").at("a").await;
///     click.prevent_default();
///     click.closest("a")?.get_attribute("href")
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Event {
    raw: web_sys::Event,
    path: Array,
    /// It never left its shadow tree, and only waits that ask for such events take it.
    pub(crate) is_from_shadow: bool,
}

impl Event {
    pub(crate) fn new(raw: JsValue) -> Self {
        let raw: web_sys::Event = raw.unchecked_into();
        Self { path: raw.composed_path(), raw, is_from_shadow: false }
    }

    /// The innermost element on the event's path that matches `selector`.
    ///
    /// A bad selector fails the host with [`Error::BadSelector`](crate::Error::BadSelector).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// let row = cx.on("click").await.closest("tr");
    /// # }
    /// ```
    pub fn closest(&self, selector: &str) -> Option<Element> {
        dom::check_selector(selector);
        self.nearest(selector)
    }

    /// The key of a keyboard event, such as `"a"` or `"Escape"`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// let agreed = cx.on("keydown").await.key().is_some_and(|key| key == "y");
    /// # }
    /// ```
    pub fn key(&self) -> Option<String> {
        // Autofill sends a `keydown` that has none.
        any(self).text("key")
    }

    /// Where in the viewport a mouse or pointer event happened, in CSS pixels.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// let (x, y) = cx.on("pointerdown").await.point().unwrap();
    /// # }
    /// ```
    pub fn point(&self) -> Option<(f64, f64)> {
        any(self).maybe_number("clientX").zip(any(self).maybe_number("clientY"))
    }

    pub(crate) fn is(&self, kind: &str) -> bool {
        any(self).has("type", kind)
    }

    pub(crate) fn is_key(&self, key: &str) -> bool {
        any(self).has("key", key)
    }

    /// WebKitGTK has no name for the key of Shift+Tab.
    pub(crate) fn is_tab(&self) -> bool {
        self.is_key("Tab") || any(self).number("keyCode") == 9.0
    }

    /// Whether a key is being held down.
    pub(crate) fn is_repeat(&self) -> bool {
        any(self).is("repeat")
    }

    /// The elements on the path, innermost first.
    fn elements(&self) -> Vec<Element> {
        any(&self.path).elements()
    }

    /// Where the event began, be that in a shadow tree.
    pub(crate) fn innermost(&self) -> Option<Element> {
        self.elements().first().cloned()
    }

    /// [`closest`](Self::closest), for a selector that is known to be valid.
    pub(crate) fn nearest(&self, selector: &str) -> Option<Element> {
        dom::first_match(&self.elements(), selector)
    }

    /// How far out along the path `target` is.
    pub(crate) fn distance_to(&self, target: &EventTarget) -> Option<u32> {
        self.path.index_of(target, 0).try_into().ok()
    }

    pub(crate) fn passes(&self, target: &EventTarget) -> bool {
        self.distance_to(target).is_some()
    }

    /// Keeps the event from the browser and from the page's own listeners.
    pub(crate) fn consume(&self) {
        self.prevent_default();
        self.stop_propagation();
    }
}

impl Deref for Event {
    type Target = web_sys::Event;

    fn deref(&self) -> &web_sys::Event {
        &self.raw
    }
}
