//! A drag that has begun.

use std::fmt;

use web_sys::Element;

use super::aim::{Aim, AtTargets};
use super::carried::{Carried, Landing, Observer};
use super::ghost::Ghost;
use super::outcome::{Cancelled, Dropped, Hover};
use super::press::Press;
use super::rivals::UnderWay;
use super::rules::Rules;
use super::sorting::{self, AtPlaces, Sorted};
use super::{keyboard, pointer, refocus};
use crate::event::Cx;

/// An item that the user has just picked up, from [`Drag::lift`](super::Drag::lift).
///
/// Await [`dropped`](Self::dropped) or [`sorted`](Self::sorted) before anything else: what the user
/// does in between goes unheard.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn example(cx: Cx, badge: web_sys::Element) {
/// let drag = Drag::new(".file", ".folder");
/// let lifted = drag.lift(cx).await;
/// badge.set_text_content(lifted.item().text_content().as_deref());
/// let ending = lifted.ghost(&badge).dropped().await;
/// # }
/// ```
#[must_use = "the drag does nothing unless `dropped` or `sorted` is awaited"]
pub struct Lifted<'a, W: 'static = ()> {
    cx: Cx<W>,
    rules: &'a Rules,
    item: Element,
    /// `None` for the keyboard.
    press: Option<Press<W>>,
    ghost: Option<Element>,
    observers: Vec<Observer<'a>>,
    under_way: UnderWay,
}

impl<'a, W> Lifted<'a, W> {
    pub(super) fn new(cx: Cx<W>, rules: &'a Rules, item: Element, press: Option<Press<W>>) -> Self {
        let under_way = UnderWay::by(if press.is_some() { "pointer" } else { "keyboard" });
        Self { cx, rules, item, press, ghost: None, observers: Vec::new(), under_way }
    }

    /// What was picked up.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # fn example(lifted: behaviors_web::drag::Lifted) {
    /// let id = lifted.item().id();
    /// # }
    /// ```
    #[must_use]
    pub fn item(&self) -> &Element {
        &self.item
    }

    /// Makes `element` follow the pointer, centred on it, in place of a copy of the item. It is off
    /// the page after the drag. The keyboard's drags have no ghost.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(lifted: behaviors_web::drag::Lifted<'_>, icon: web_sys::Element) {
    /// let ending = lifted.ghost(&icon).dropped().await;
    /// # }
    /// ```
    #[doc(alias("DragOverlay", "setDragImage"))]
    pub fn ghost(mut self, element: &Element) -> Self {
        self.ghost = Some(element.clone());
        self
    }

    /// Calls `observe` whenever the pointer moves, or the item would land somewhere else. Several
    /// are called in order.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(lifted: behaviors_web::drag::Lifted<'_>) {
    /// let mut has_left = false;
    /// let ending = lifted.on_move(|hover| has_left |= hover.target.is_none()).dropped().await;
    /// # }
    /// ```
    #[doc(alias("onDragMove", "onDragOver"))]
    pub fn on_move(mut self, observe: impl FnMut(&Hover) + 'a) -> Self {
        self.observers.push(Box::new(observe));
        self
    }

    /// The rest of [`Drag::next`](super::Drag::next).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(lifted: behaviors_web::drag::Lifted<'_>) {
    /// let is_dropped = lifted.dropped().await.is_ok();
    /// # }
    /// ```
    pub async fn dropped(self) -> Result<Dropped, Cancelled> {
        let (rules, item) = (self.rules, self.item.clone());
        let Landing { spot, point } = self.carry(AtTargets { rules, item: item.clone() }).await?;
        Ok(Dropped { item, target: spot.target, point })
    }

    /// The rest of [`Drag::next_sorted`](super::Drag::next_sorted).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(lifted: behaviors_web::drag::Lifted<'_>) {
    /// if let Ok(sorted) = lifted.sorted().await {
    ///     sorted.apply();
    /// }
    /// # }
    /// ```
    pub async fn sorted(self) -> Result<Sorted, Cancelled> {
        let (rules, item) = (self.rules, self.item.clone());
        let landing = self.carry(AtPlaces::new(rules, item.clone())).await?;
        Ok(sorting::result(rules, item, landing.spot))
    }

    async fn carry(self, aim: impl Aim + 'a) -> Result<Landing, Cancelled> {
        let Self { cx, rules, item, press, ghost, observers, under_way } = self;
        let lift = || Carried::lift(rules, item.clone(), Box::new(aim), observers);
        if let Some(press) = press {
            let ghost = match ghost {
                Some(own) => Ghost::of_own(&own, &item),
                None => Ghost::copy_of(&item, press.origin),
            };
            return pointer::drag(cx, press, ghost, lift(), under_way).await;
        }
        let landing = keyboard::drag(cx, lift()).await?;
        refocus::after_the_move(&item, rules.grip());
        Ok(landing)
    }
}

impl<W> fmt::Debug for Lifted<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lifted").field("item", &self.item).finish_non_exhaustive()
    }
}
