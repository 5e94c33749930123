//! Runs one behavior on the page's events and clock.

mod alarm;
mod listeners;
mod machine;
mod runner;
mod subscription;
mod watcher;

use std::cell::Cell;
use std::fmt;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::error::Error;
use crate::event::Cx;
use crate::pageless;
pub(crate) use listeners::Listener;
use runner::Runner;
pub(crate) use subscription::Subscription;

/// Tells every host that the app's own state has changed, so that conditions are looked at again.
///
/// A host notices changes to the page by itself, but not to a signal or a cell that nothing renders.
/// The look comes in a microtask, so this may be called while that state is borrowed.
///
/// # Examples
///
/// ```
/// # use std::cell::Cell;
/// fn add_point(score: &Cell<u32>) {
///     score.set(score.get() + 1);
///     behaviors_web::look_again();
/// }
/// # add_point(&Cell::new(0));
/// ```
#[doc(alias("notify", "wake", "refresh"))]
pub fn look_again() {
    runner::look_again();
}

/// A behavior that is running on the page, and ends with a `T`.
///
/// The host holds only the listeners, observers, timer and animation frame that the behavior is
/// waiting on, so an idle page does no work. An event that the behavior itself causes is queued
/// until its step is over. Awaiting the host gives the behavior's value; it runs either way.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// let search_shortcut = Host::start(|cx| async move {
///     loop {
///         cx.on("keydown").key("/").await.prevent_default();
///         cx.element("#search").await.scroll_into_view();
///     }
/// });
/// ```
///
/// # Cancellation
///
/// Dropping it cancels the behavior, runs its exit actions and lets go of the page. If that
/// happens during a step, the step finishes first.
#[must_use = "dropping a host cancels its behavior: keep it, await it or `detach` it"]
pub struct Host<T = ()> {
    runner: Rc<Runner>,
    value: Rc<Cell<Option<T>>>,
    is_detached: bool,
}

impl<T: 'static> Host<T> {
    /// Starts the future that `make` returns, and runs it up to its first wait.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let first_click = Host::start(|cx| cx.on("click"));
    /// ```
    #[cfg_attr(not(target_family = "wasm"), track_caller)]
    pub fn start<F>(make: impl FnOnce(Cx) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = T> + 'static,
    {
        Self::start_with((), make)
    }

    /// Like [`start`](Self::start), for a behavior with a world.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let stopwatch = Host::start_with(0.0, |cx| async move {
    ///     let count = cx.each_frame(|dt, seconds| *seconds += dt.as_secs_f64());
    ///     cx.on("click").meanwhile(count).await;
    ///     cx.get(|seconds| *seconds)
    /// });
    /// ```
    #[cfg_attr(not(target_family = "wasm"), track_caller)]
    pub fn start_with<W: 'static, F>(world: W, make: impl FnOnce(Cx<W>) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = T> + 'static,
    {
        pageless::require_page();
        let value = Rc::new(Cell::new(None));
        let slot = Rc::clone(&value);
        let script = move |cx| Box::pin(async move { slot.set(Some(make(cx).await)) }) as _;
        let machine = machine::new(world, Box::new(script));
        Self { runner: Runner::start(machine), value, is_detached: false }
    }

    /// Lets the behavior run on until it ends or the page does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// Host::start(|cx| async move { cx.element("#cookies").await.remove() }).detach();
    /// ```
    pub fn detach(mut self) {
        self.is_detached = true;
    }

    /// Whether the behavior has ended or failed.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// assert!(Host::start(|_| async {}).is_finished());
    /// ```
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.runner.is_finished()
    }
}

impl<T> Future for Host<T> {
    type Output = Result<T, Error>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let value = || self.value.take().expect("a host was polled after it had given its value");
        self.runner.poll_end(context).map_ok(|()| value())
    }
}

impl<T> Drop for Host<T> {
    fn drop(&mut self) {
        if !self.is_detached {
            self.runner.cancel();
        }
    }
}

impl<T> fmt::Debug for Host<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("is_finished", &self.runner.is_finished()).finish()
    }
}
