//! One tour from its start to its ending, over as many runs of the script as that takes.

use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use behaviors::future::Until;
use behaviors::{Never, first};

use super::bullets::Jumps;
use super::journal::Journal;
use super::overlay::Overlay;
use super::position::{Mark, Status};
use super::{Ending, Guide, Notice, Reason, Tour};
use crate::{Cx, Event};

pub(super) struct Session {
    pub(super) cx: Cx,
    pub(super) guide: Guide,
    pub(super) journal: RefCell<Journal>,
    pub(super) length: Cell<usize>,
    pub(super) overlay: Overlay,
    pub(super) jumps: Jumps,
    /// The last step ended on typing.
    pub(super) was_typing: Cell<bool>,
    detour: Cell<Option<Detour>>,
    has_storage_failed: Cell<bool>,
}

const SLOW_REPLAY: Duration = Duration::from_secs(3);

type Condition<'a> = &'a dyn Fn(&()) -> bool;

/// What ends a run of the script from inside.
pub(super) enum Detour {
    BackTo(usize),
    Diverged { at: Option<String> },
    Quit { reason: Reason, step: String },
}

/// A script may have handed out clones of its `Tour`, so closing cannot wait for the last one.
struct Open(Rc<Session>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.overlay.close();
    }
}

impl Session {
    pub(super) async fn run<T>(
        cx: Cx,
        guide: Guide,
        script: impl AsyncFn(Cx, Tour) -> T,
    ) -> Ending<T> {
        let Open(session) = &Open(Rc::new(Self::resume(cx, guide)));
        loop {
            session.length.set(session.guide.length);
            session.jumps.floor.set(0);
            let detour = first! {
                value = script(cx, Tour(Rc::clone(session))) => {
                    if !session.journal.borrow().is_replaying() {
                        session.end(Status::Finished);
                        return Ending::Finished(value);
                    }
                    Detour::Diverged { at: None }
                }
                detour = session.detour() => detour,
                never = session.watch_replay() => match never {},
            };
            match detour {
                Detour::BackTo(index) => {
                    session.journal.borrow_mut().rewind_to(index);
                    session.save();
                }
                Detour::Diverged { at } => {
                    session.journal.take();
                    session.report(Notice::ScriptChanged { at });
                }
                Detour::Quit { reason, step } => {
                    session.overlay.return_focus();
                    if let Some(confirms) = &session.guide.confirm_quit {
                        if !confirms(cx, reason).await {
                            session.journal.borrow_mut().restart();
                            continue;
                        }
                        session.overlay.return_focus();
                    }
                    session.end(Status::Quit);
                    return Ending::Quit { reason, step };
                }
            }
        }
    }

    fn end(&self, status: Status) {
        self.journal.borrow_mut().end(status);
        self.save();
    }

    /// A replay normally reaches its step before this is first polled.
    async fn watch_replay(&self) -> Never {
        if self.journal.borrow().is_replaying() {
            self.cx.sleep(SLOW_REPLAY).await;
            let awaited = self.journal.borrow().awaited().map(String::from);
            if let Some(before) = awaited {
                self.report(Notice::ReplayWaits { before });
            }
        }
        pending().await
    }

    fn resume(cx: Cx, guide: Guide) -> Self {
        let stored = guide.store.load();
        let session = Self {
            cx,
            guide,
            journal: RefCell::default(),
            length: Cell::new(0),
            overlay: Overlay::new(),
            jumps: Jumps::default(),
            was_typing: Cell::new(false),
            detour: Cell::new(None),
            has_storage_failed: Cell::new(false),
        };
        match stored {
            Ok(Some(position)) if position.status == Status::Unfinished => {
                session.journal.replace(Journal::resuming(position));
            }
            Ok(_) => {}
            Err(notice) => session.report(notice),
        }
        session
    }

    /// Needs no waker: only the script takes a detour, and this is polled right after it.
    fn detour(&self) -> impl Future<Output = Detour> {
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

    /// One type for all conditions, so that a page downloads this wait once.
    pub(super) fn until<'a>(&self, holds: Condition<'a>) -> Until<Event, (), Condition<'a>> {
        self.cx.until(holds)
    }

    pub(super) fn end_step(&self, id: &str, mark: &Mark) {
        self.journal.borrow_mut().end_step(id, mark.clone());
        self.save();
    }

    pub(super) fn save(&self) {
        let saved = self.guide.store.save(&self.journal.borrow().position);
        if let Err(notice) = saved {
            self.report(notice);
        }
    }

    pub(super) fn report(&self, notice: Notice) {
        if matches!(notice, Notice::StorageFailed) && self.has_storage_failed.replace(true) {
            return;
        }
        match &self.guide.on_notice {
            Some(report) => report(notice),
            None => web_sys::console::warn_1(&format!("{}: {notice}", self.guide.store.key).into()),
        }
    }
}
