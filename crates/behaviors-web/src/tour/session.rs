//! One tour from its start to its ending, over as many runs of the script as that takes.

use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn};
use std::rc::Rc;
use std::task::Poll;

use behaviors::first;

use super::journal::Journal;
use super::overlay::Overlay;
use super::position::Position;
use super::{Ending, Guide, Notice, Reason, Tour};
use crate::Cx;

pub(super) struct Session {
    pub(super) cx: Cx,
    pub(super) guide: Guide,
    pub(super) journal: RefCell<Journal>,
    pub(super) length: Cell<usize>,
    pub(super) overlay: Overlay,
    detour: Cell<Option<Detour>>,
    has_storage_failed: Cell<bool>,
}

/// What ends a run of the script from inside.
pub(super) enum Detour {
    BackTo(usize),
    Diverged { at: Option<String> },
    Quit { reason: Reason, step: String },
}

impl Session {
    pub(super) async fn run<F: IntoFuture>(
        cx: Cx,
        guide: Guide,
        script: impl Fn(Cx, Tour) -> F,
    ) -> Ending<F::Output> {
        let session = Rc::new(Self::resume(cx, guide));
        // A script may have handed out clones of its `Tour`, so this cannot wait for the last one.
        let _close = cx.defer(|()| session.overlay.close());
        let ending = loop {
            session.length.set(session.guide.length);
            let detour = first! {
                value = script(cx, Tour(Rc::clone(&session))) => {
                    if !session.journal.borrow().is_replaying() {
                        break Ending::Finished(value);
                    }
                    Detour::Diverged { at: None }
                }
                detour = session.detour() => detour,
            };
            match detour {
                Detour::BackTo(index) => session.journal.borrow_mut().rewind_to(index),
                Detour::Diverged { at } => {
                    session.journal.take();
                    session.report(Notice::ScriptChanged { at });
                }
                Detour::Quit { reason, step } => {
                    session.overlay.return_focus();
                    break Ending::Quit { reason, step };
                }
            }
        };
        session.journal.borrow_mut().position = Position { has_ended: true, ..Position::default() };
        session.save();
        ending
    }

    fn resume(cx: Cx, guide: Guide) -> Self {
        let stored = guide.store.load();
        let session = Self {
            cx,
            guide,
            journal: RefCell::default(),
            length: Cell::new(0),
            overlay: Overlay::new(),
            detour: Cell::new(None),
            has_storage_failed: Cell::new(false),
        };
        match stored {
            Ok(Some(position)) if !position.has_ended => {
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

    pub(super) fn save(&self) {
        let saved = self.guide.store.save(&self.journal.borrow().position);
        if let Err(notice) = saved {
            self.report(notice);
        }
    }

    fn report(&self, notice: Notice) {
        if !matches!(notice, Notice::StorageFailed) || !self.has_storage_failed.replace(true) {
            (self.guide.on_notice)(notice);
        }
    }
}
