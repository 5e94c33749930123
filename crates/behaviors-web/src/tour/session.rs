//! What a tour keeps from its start to its ending, over every run of its script.

use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn};
use std::task::Poll;

use behaviors::future::Until;
use wasm_bindgen::UnwrapThrowExt;

use super::bullets::Jumps;
use super::journal::Journal;
use super::keeper::Keeper;
use super::milestone::Milestone;
use super::outcome::{Notice, Reason};
use super::overlay::Overlay;
use super::position::{Mark, Status};
use super::settings::Settings;
use crate::event::{Cx, Event};
use crate::pageless::is_rehearsing;

pub(super) struct Session {
    pub(super) cx: Cx,
    pub(super) settings: Settings,
    pub(super) keeper: Keeper,
    pub(super) journal: RefCell<Journal>,
    pub(super) length: Cell<usize>,
    /// A rehearsal has none.
    pub(super) overlay: Option<Overlay>,
    pub(super) jumps: Jumps,
    /// The last step ended on typing.
    pub(super) was_typing: Cell<bool>,
    /// The user has come back to this page, and no step has shown since.
    pub(super) has_returned: Cell<bool>,
    /// The end of the latest step is yet to be told. That of one which is jumped over never is.
    pub(super) is_end_untold: Cell<bool>,
    is_claimed: Cell<bool>,
    detour: Cell<Option<Detour>>,
    has_storage_failed: Cell<bool>,
}

type Condition<'a> = &'a dyn Fn(&()) -> bool;

/// What ends a run of the script from inside.
pub(super) enum Detour {
    BackTo(usize),
    Diverged { at: Option<String> },
    Quit { reason: Reason, step: String },
}

/// A step's turn to be shown.
pub(super) struct Claim<'a>(&'a Session);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.is_claimed.set(false);
        self.0.overlay.iter().for_each(Overlay::clear);
    }
}

impl Session {
    pub(super) fn end(&self, status: Status) {
        self.journal.borrow_mut().end(status);
        self.save();
    }

    pub(super) fn new(cx: Cx, settings: Settings) -> Self {
        Self {
            cx,
            keeper: Keeper::new(settings.store.clone()),
            overlay: (!is_rehearsing()).then(|| Overlay::new(&settings.labels)),
            settings,
            journal: RefCell::default(),
            length: Cell::new(0),
            jumps: Jumps::default(),
            was_typing: Cell::new(false),
            has_returned: Cell::new(false),
            is_end_untold: Cell::new(false),
            is_claimed: Cell::new(false),
            detour: Cell::new(None),
            has_storage_failed: Cell::new(false),
        }
    }

    pub(super) fn overlay(&self) -> &Overlay {
        self.overlay.as_ref().expect_throw("no page")
    }

    /// Gives `None` if another step is showing.
    pub(super) fn claim(&self) -> Option<Claim<'_>> {
        (!self.is_claimed.replace(true)).then(|| Claim(self))
    }

    /// Tells the guide's hooks that a step has appeared.
    pub(super) fn announce(&self, id: &str) {
        if let Some(observe) = &self.settings.on_step {
            observe(id);
        }
        self.tell(Milestone::Shown { step: id });
    }

    /// Takes up the stored position, if that is unfinished.
    pub(super) fn resume(&self) {
        self.journal.borrow_mut().restart();
        match self.keeper.load() {
            Ok(Some(position)) if position.status == Status::Unfinished => {
                self.journal.replace(Journal::resuming(position));
            }
            Ok(_) => {}
            Err(notice) => self.report(notice),
        }
    }

    /// Needs no waker: only the script takes a detour, and this is polled right after it.
    pub(super) fn detour(&self) -> impl Future<Output = Detour> {
        poll_fn(|_| self.detour.take().map_or(Poll::Pending, Poll::Ready))
    }

    /// Never returns, because the script is dropped here.
    pub(super) fn take<T>(&self, detour: Detour) -> impl Future<Output = T> + use<T> {
        self.detour.set(Some(detour));
        pending()
    }

    pub(super) fn diverge<T>(&self, id: &str) -> impl Future<Output = T> + use<T> {
        self.take(Detour::Diverged { at: Some(id.into()) })
    }

    /// Takes any condition by reference, so that all share one type of wait.
    pub(super) fn until<'a>(&self, holds: Condition<'a>) -> Until<Event, (), Condition<'a>> {
        self.cx.until(holds)
    }

    pub(super) fn end_step(&self, id: &str, mark: &Mark) {
        if *mark != Mark::Missing {
            self.keeper.is_left_behind.set(false);
        }
        self.journal.borrow_mut().end_step(id, mark.clone());
        self.save();
        if self.is_end_untold.take() {
            self.tell(Milestone::Ended { step: id, outcome: mark.outcome() });
        }
    }

    /// A page that the tour has left behind has nothing true to tell.
    pub(super) fn tell(&self, milestone: Milestone<'_>) {
        if let Some(report) = &self.settings.on_milestone
            && !self.keeper.is_left_behind.get()
        {
            report(milestone);
        }
    }

    pub(super) fn save(&self) {
        let saved = self.keeper.save(&self.journal.borrow().position);
        if let Err(notice) = saved {
            self.report(notice);
        }
    }

    pub(super) fn report(&self, notice: Notice) {
        if matches!(notice, Notice::StorageFailed) && self.has_storage_failed.replace(true) {
            return;
        }
        match &self.settings.on_notice {
            Some(report) => report(notice),
            None => {
                web_sys::console::warn_1(&format!("{}: {notice}", self.settings.store.key).into())
            }
        }
    }
}
