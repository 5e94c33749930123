//! A sleep that a save game remembers.

use std::borrow::Cow;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use crate::cx::Cx;
use crate::keeper::{self, Slot, Text, Tracked, Visit};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{Mode, Name, Nanos, Site};
use crate::step;
use crate::wait::Sleep;

/// Time that a save game remembers, with the feature `save`.
impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// A [`sleep`](Self::sleep) that is a [`checkpoint`](Self::checkpoint), and that also remembers how
    /// much time has passed on its own clock. After a load, its length is that of the new code.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::{prelude::*, save::Progress}, std::time::Duration};
    /// let second = Duration::from_secs(1);
    /// let mut old = Behavior::<()>::resume(&Progress::default(), move |cx| cx.kept_sleep("brew", 5 * second));
    /// old.tick(3 * second, &mut ());
    /// let (progress, ()) = old.save_progress(&())?;
    ///
    /// let mut patched = Behavior::<()>::resume(&progress, move |cx| cx.kept_sleep("brew", 4 * second));
    /// assert_eq!(patched.tick(second, &mut ()), Status::Done(()));
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a checkpoint of the same name is open beside it.
    #[inline]
    #[track_caller]
    pub fn kept_sleep(
        self,
        name: impl Into<Cow<'static, str>>,
        duration: Duration,
    ) -> KeptSleep<E, W> {
        KeptSleep {
            sleep: self.sleep(duration),
            scope: self.scope,
            site: Location::caller(),
            name: Some(name.into()),
            visit: None,
            start: 0,
            tracked: Tracked::default(),
            is_running: false,
        }
    }
}

/// The future of [`Cx::kept_sleep`].
#[must_use = "this does nothing unless it is awaited"]
pub struct KeptSleep<E: ?Sized, W: ?Sized> {
    sleep: Sleep<E, W>,
    scope: Scope<E, W>,
    site: Site,
    /// Until it begins.
    name: Option<Name>,
    visit: Option<Visit>,
    /// When it would have begun, had there been no load. That may be before zero, so it wraps.
    start: Nanos,
    tracked: Tracked,
    is_running: bool,
}

opaque_debug!(KeptSleep<E: ?Sized, W: ?Sized>);

impl<E: ?Sized, W: ?Sized> KeptSleep<E, W> {
    /// Returns whether it had ended before the save.
    #[cold]
    fn begin(&mut self, name: &Name) -> bool {
        let Some((visit, slot)) = Visit::begin(name, self.site) else { return false };
        let slept = match slot {
            Slot::Done(_) => {
                visit.end();
                step::count_poll(&self.site);
                return true;
            }
            Slot::Slept(time) => time,
            _ => 0,
        };
        self.sleep.leaf.memory().shorten(slept);
        (self.start, self.visit) = (step::now().wrapping_sub(slept), Some(visit));
        false
    }

    fn set_running(&mut self, is_running: bool) {
        if std::mem::replace(&mut self.is_running, is_running) != is_running {
            self.tracked.set(is_running, self.site);
        }
    }

    /// A freeze and a save are the moments at which its own clock must be read.
    #[cold]
    fn note_time(&mut self) {
        let Some(visit) = &self.visit else { return };
        visit.put(Slot::Slept(step::now().wrapping_sub(self.start)));
        match keeper::is_saving() {
            true => self.tracked.undo_in_copy(self.site, || {}),
            false => self.set_running(false),
        }
    }

    #[cold]
    fn end(&mut self, slot: impl FnOnce() -> Slot) -> Option<Visit> {
        self.set_running(false);
        self.visit.take().inspect(|visit| visit.put(slot()))
    }
}

impl<E: ?Sized, W: ?Sized> Future for KeptSleep<E, W> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let this = self.get_mut();
        if this.name.is_some() && this.name.take().is_some_and(|name| this.begin(&name)) {
            return Poll::Ready(());
        }
        let poll = || Pin::new(&mut this.sleep).poll(context);
        let result = step::with_flags(Mode::TRACED, Mode::empty(), poll);
        if result.is_ready() {
            this.end(|| Slot::Done(Text::unit())).into_iter().for_each(Visit::end);
        } else if step::is_freezing() {
            this.note_time();
        } else if !this.is_running && this.visit.is_some() {
            this.set_running(true);
        }
        result
    }
}

/// One that was cancelled is run again by a load, from its beginning.
impl<E: ?Sized, W: ?Sized> Drop for KeptSleep<E, W> {
    #[inline]
    fn drop(&mut self) {
        if self.visit.is_some() && self.scope.is_reachable() {
            self.end(|| Slot::Slept(0));
        }
    }
}
