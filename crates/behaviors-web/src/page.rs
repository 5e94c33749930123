//! Waits for what happens on the page.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use behaviors::future::Wait;
use web_sys::{Element, EventTarget};

use crate::event::{Cx, Event};
use crate::host::Subscription;
use crate::pageless::is_rehearsing;
use crate::{dom, js};

/// The waits that a [`Cx`] gains under a [`Host`](crate::Host). Sealed.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// async fn dismissed(cx: Cx) {
///     cx.element(".toast").await;
///     first((cx.on("click").at(".toast"), cx.on("keydown").key("Escape"))).await;
/// }
/// ```
pub trait Page<W: 'static>: sealed::Sealed {
    /// Ends with the next DOM event of one of `kinds`, which are separated by spaces or commas.
    ///
    /// The host listens for as long as the wait exists. It hears an event on its way down from the
    /// window, before the page's own listeners do.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// cx.on("pointerdown keydown").await;
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// Outside a behavior that a [`Host`](crate::Host) or a tour's `Rehearsal` runs.
    #[doc(alias("addEventListener", "listen"))]
    fn on(self, kinds: &str) -> On<W>;

    /// Ends with the first element that matches `selector`, as soon as there is one.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use {behaviors_web::prelude::*, std::time::Duration};
    /// # async fn example(cx: Cx) {
    /// let results = cx.timeout(Duration::from_secs(3), cx.element("#results")).await;
    /// # }
    /// ```
    fn element(self, selector: &str) -> impl Future<Output = Element>;
}

mod sealed {
    pub trait Sealed {}
    impl<W> Sealed for crate::event::Cx<W> {}
}

impl<W> Page<W> for Cx<W> {
    #[track_caller]
    fn on(self, kinds: &str) -> On<W> {
        let subscription = Subscription::new(kinds);
        On { cx: self, next: any_event(self), subscription, filters: Vec::new() }
    }

    async fn element(self, selector: &str) -> Element {
        dom::check_selector(selector);
        let find =
            || if is_rehearsing() { None } else { js::document().query_selector(selector).ok()? };
        loop {
            match find() {
                Some(element) => return element,
                None => self.until(|_| find().is_some()).await,
            }
        }
    }
}

type AnyEvent<W> = Wait<Event, W, fn(&Event) -> Option<Event>>;
type Filter = Box<dyn Fn(&Event) -> bool>;

#[track_caller]
fn any_event<W>(cx: Cx<W>) -> AnyEvent<W> {
    cx.wait(|event| Some(event.clone()))
}

/// The future of [`Page::on`]. Each of its methods narrows the events that end it.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn example(cx: Cx) {
/// cx.on("keydown").key("Enter").at("#search").await;
/// # }
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct On<W: 'static = ()> {
    cx: Cx<W>,
    next: AnyEvent<W>,
    subscription: Subscription,
    filters: Vec<Filter>,
}

impl<W> On<W> {
    /// Only events at or inside an element that matches `selector` when they happen.
    ///
    /// A bad selector fails the host with [`Error::BadSelector`](crate::Error::BadSelector).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// cx.on("click").at("#save").await;
    /// # }
    /// ```
    pub fn at(self, selector: &str) -> Self {
        dom::check_selector(selector);
        let selector = selector.to_owned();
        self.when(move |event| event.nearest(&selector).is_some())
    }

    /// Only events at or inside `target`, which need not be part of the page.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// async fn next_message(cx: Cx, socket: &web_sys::EventTarget) -> behaviors_web::Event {
    ///     cx.on("message").from(socket).await
    /// }
    /// ```
    pub fn from(mut self, target: &EventTarget) -> Self {
        self.subscription.extend_to(target);
        let target = target.clone();
        self.when(move |event| event.passes(&target))
    }

    /// Only keyboard events of this [key](Event::key).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// cx.on("keydown").key("Escape").await;
    /// # }
    /// ```
    pub fn key(self, key: &str) -> Self {
        let key = key.to_owned();
        self.when(move |event| event.is_key(&key))
    }

    /// Only events that `accepts`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # async fn example(cx: Cx) {
    /// cx.on("click").when(|click| click.is_trusted()).await;
    /// # }
    /// ```
    pub fn when(mut self, accepts: impl Fn(&Event) -> bool + 'static) -> Self {
        self.filters.push(Box::new(accepts));
        self
    }

    /// Also the events that the host's watcher hears inside shadow trees, which it does while any
    /// condition waits. One event may then come twice.
    pub(crate) fn in_any_tree(mut self) -> Self {
        self.subscription.covers_shadow = true;
        self
    }
}

impl<W> Unpin for On<W> {}

impl<W> Future for On<W> {
    type Output = Event;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Event> {
        loop {
            let event = ready!(Pin::new(&mut self.next).poll(context));
            if self.subscription.covers(&event) && self.filters.iter().all(|passes| passes(&event))
            {
                return Poll::Ready(event);
            }
            self.next = any_event(self.cx);
        }
    }
}

impl<W> fmt::Debug for On<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("On").finish_non_exhaustive()
    }
}
