//! Drag and drop with a mouse, a finger or the keyboard.
//!
//! [`Drag::next`] waits for one whole drag and says how it ended. It moves nothing: that is for
//! the page or its framework to do.
//!
//! ```no_run
//! use behaviors_web::prelude::*;
//!
//! async fn move_cards(cx: Cx) {
//!     let drag = Drag::new(".card", ".column");
//!     loop {
//!         if let Ok(dropped) = drag.next(cx).await {
//!             dropped.target.append_child(&dropped.item).unwrap();
//!         }
//!     }
//! }
//! ```

mod announcer;
mod auto_scroll;
mod carried;
mod ghost;
mod keyboard;
mod likeness;
mod names;
mod outcome;
mod pointer;
mod press;
mod refocus;
mod rivals;
mod rules;

use std::time::Duration;

use behaviors::first;

use crate::dom;
use crate::event::Cx;
pub use announcer::Announcements;
use announcer::Announcer;
pub use outcome::{Cancelled, Dropped, Reason};
use rivals::Rival;
pub(crate) use rivals::is_under_way;
use rules::Rules;

/// Which elements can be dragged, where to, and how a drag starts.
///
/// Both are found by selector when they are needed, so they may come and go. While a drag lasts,
/// the item has the attribute `data-dragging`, the target under it `data-drop-target`, and the copy
/// that follows the pointer `data-drag-ghost`.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// let drag = Drag::new(".card", ".column").handle(".grip").threshold(8.0);
/// ```
#[derive(Debug)]
#[must_use = "nothing can be dragged until `next` is awaited"]
pub struct Drag {
    rules: Rules,
}

impl Drag {
    /// Lets what matches `items` be dropped on what matches `targets`.
    ///
    /// Give each item, or its handle, a `tabindex` so that the keyboard can reach it.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let drag = Drag::new(".file", ".folder:not(.locked)");
    /// ```
    pub fn new(items: &str, targets: &str) -> Self {
        let rules = Rules {
            items: items.into(),
            targets: targets.into(),
            handle: None,
            threshold: 5.0,
            hold: Duration::from_millis(250),
            announcer: Announcer::default(),
        };
        Self { rules }
    }

    /// Starts a drag only from the part of an item that matches `selector`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let drag = Drag::new("tr", "tbody").handle(".grip");
    /// ```
    pub fn handle(mut self, selector: &str) -> Self {
        self.rules.handle = Some(selector.into());
        self
    }

    /// How far a mouse must move before a press is a drag and not a click. The default is 5 pixels.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let drag = Drag::new(".card", ".column").threshold(12.0);
    /// ```
    pub fn threshold(mut self, pixels: f64) -> Self {
        self.rules.threshold = pixels;
        self
    }

    /// How long a finger or pen must rest before it drags instead of scrolling. The default is 250 ms.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use {behaviors_web::prelude::*, std::time::Duration};
    /// let drag = Drag::new(".card", ".column").hold(Duration::from_millis(400));
    /// ```
    pub fn hold(mut self, duration: Duration) -> Self {
        self.rules.hold = duration;
        self
    }

    /// Replaces what screen readers are told.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let drag = Drag::new(".card", ".column").announcements(|say| {
    ///     say.dropped = "{item} liegt jetzt in {target}.".into();
    /// });
    /// ```
    pub fn announcements(mut self, change: impl FnOnce(&mut Announcements)) -> Self {
        change(&mut self.rules.announcer.announcements);
        self
    }

    /// Waits for an item to be picked up, and ends when it is dropped or put back.
    ///
    /// A press that never becomes a drag stays a click, and does not end this. A pointer's drag ends
    /// once the pointer is let go, and causes no click. After a drop by the keyboard, the item gets
    /// the focus back if moving it, within two seconds, takes that away. A bad selector fails the host with
    /// [`Error::BadSelector`](crate::Error::BadSelector).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// async fn one_in_the_bin(cx: Cx) {
    ///     let drag = Drag::new(".file", "#bin");
    ///     while drag.next(cx).await.is_err() {}
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// The item is put back, and the page is left as it was.
    pub async fn next<W>(&self, cx: Cx<W>) -> Result<Dropped, Cancelled> {
        for selector in
            [&self.rules.items, &self.rules.targets].into_iter().chain(&self.rules.handle)
        {
            dom::check_selector(selector);
        }
        let rules = &self.rules;
        rules.announcer.prepare();
        let rival = Rival::new(&rules.items, rules.grip());
        let dropped = first! {
            press = pointer::picked_up(cx, rules, &rival) => pointer::drag(cx, rules, press).await,
            item = keyboard::picked_up(cx, rules, &rival) => keyboard::drag(cx, rules, item).await,
        }?;
        if dropped.point.is_none() {
            refocus::after_the_move(&dropped.item, rules.grip());
        }
        Ok(dropped)
    }
}
