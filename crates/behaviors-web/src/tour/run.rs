//! Runs a script as many times as it takes to reach an ending.

use std::future::pending;
use std::rc::Rc;
use std::time::Duration;

use behaviors::{Never, first};

use super::outcome::{Ending, Notice};
use super::position::Status;
use super::script::Tour;
use super::session::{Detour, Session};
use super::settings::Settings;
use crate::event::Cx;

const SLOW_REPLAY: Duration = Duration::from_secs(3);

/// A script may have handed out clones of its `Tour`, so closing cannot wait for the last one.
struct Open(Rc<Session>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.overlay.close();
    }
}

pub(super) async fn to_the_end<T>(
    cx: Cx,
    settings: Settings,
    script: impl AsyncFn(Cx, Tour) -> T,
) -> Ending<T> {
    let Open(session) = &Open(Rc::new(Session::resume(cx, settings)));
    loop {
        session.length.set(session.settings.length);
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
            never = watch_replay(session) => match never {},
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
                if let Some(confirms) = &session.settings.confirm_quit {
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

/// A replay normally reaches its step before this is first polled.
async fn watch_replay(session: &Session) -> Never {
    if session.journal.borrow().is_replaying() {
        session.cx.sleep(SLOW_REPLAY).await;
        let awaited = session.journal.borrow().awaited().map(String::from);
        if let Some(before) = awaited {
            session.report(Notice::ReplayWaits { before });
        }
    }
    pending().await
}
