//! Drag and drop with a mouse, a finger or the keyboard.
//!
//! [`Drag::next`] waits for one whole drag and says how it ended. It moves nothing: that is for
//! the page or its framework to do. [`Drag::next_sorted`] does the same for a place in a list.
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

mod aim;
mod announcer;
mod auto_scroll;
mod carried;
mod ghost;
mod keyboard;
mod layer;
mod lifted;
mod likeness;
mod names;
mod narrator;
mod outcome;
mod pointer;
mod press;
mod refocus;
mod rivals;
mod rules;
mod sorting;

use std::time::Duration;

use behaviors::first;

use crate::dom;
use crate::event::Cx;
pub use announcer::Announcements;
use announcer::Announcer;
pub use lifted::Lifted;
pub use outcome::{Cancelled, Dropped, Hover, Reason};
use rivals::Rival;
pub(crate) use rivals::is_under_way;
use rules::Rules;
pub use sorting::{Place, Sorted};

/// Which elements can be dragged, where to, and how a drag starts.
///
/// Both are found by selector when they are needed, so they may come and go. While a drag lasts,
/// the item has the attribute `data-dragging`, the target under it `data-drop-target`, and the copy
/// that follows the pointer `data-drag-ghost`.
///
/// [`next`](Self::next) has an example.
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
        self.lift(cx).await.dropped().await
    }

    /// Like [`next`](Self::next), where the targets are lists, rows or grids of the items, and the
    /// user chooses a place in one.
    ///
    /// A marker, `data-drop-marker`, shows the place, and the other items make room unless motion is
    /// reduced. No element is moved: call [`Sorted::apply`], or change a framework's data.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// async fn keep_sorting(cx: Cx) {
    ///     let drag = Drag::new("li", "ul");
    ///     loop {
    ///         if let Ok(sorted) = drag.next_sorted(cx).await {
    ///             sorted.apply();
    ///         }
    ///     }
    /// }
    /// ```
    #[doc(alias("sortable", "reorder"))]
    pub async fn next_sorted<W>(&self, cx: Cx<W>) -> Result<Sorted, Cancelled> {
        self.lift(cx).await.sorted().await
    }

    /// Waits only for an item to be picked up, so that the rest of the drag can be given a ghost or a
    /// hook.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// let (drag, mut moves) = (Drag::new("li", "ul"), 0);
    /// let ending = drag.lift(cx).await.on_move(|_| moves += 1).sorted().await;
    /// # }
    /// ```
    #[doc(alias = "onDragStart")]
    pub async fn lift<W>(&self, cx: Cx<W>) -> Lifted<'_, W> {
        #[cfg(not(target_family = "wasm"))]
        if crate::pageless::is_rehearsing() {
            return std::future::pending().await;
        }
        for selector in
            [&self.rules.items, &self.rules.targets].into_iter().chain(&self.rules.handle)
        {
            dom::check_selector(selector);
        }
        let rules = &self.rules;
        rules.announcer.prepare();
        let rival = Rival::new(&rules.items, rules.grip());
        first! {
            press = pointer::picked_up(cx, rules, &rival) => {
                Lifted::new(cx, rules, press.item.clone(), Some(press))
            }
            item = keyboard::picked_up(cx, rules, &rival) => Lifted::new(cx, rules, item, None),
        }
    }
}
