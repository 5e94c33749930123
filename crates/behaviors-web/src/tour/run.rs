//! Runs a script as many times as it takes to reach an ending.

use std::future::pending;
use std::rc::Rc;
use std::time::Duration;

use behaviors::{Never, first};

use super::milestone::Milestone;
use super::outcome::{Ending, Notice};
use super::overlay::Overlay;
use super::position::Status;
use super::script::Tour;
use super::session::{Detour, Session};
use super::settings::Settings;
use crate::event::Cx;
use crate::js::{self, any};
use crate::page::Page;
use crate::pageless::is_rehearsing;

const SLOW_REPLAY: Duration = Duration::from_secs(3);

/// A script may have handed out clones of its `Tour`, so closing cannot wait for the last one.
struct Open(Rc<Session>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.overlay.iter().for_each(Overlay::close);
    }
}

pub(super) async fn to_the_end<T>(
    cx: Cx,
    settings: Settings,
    script: impl AsyncFn(Cx, Tour) -> T,
) -> Ending<T> {
    let Open(session) = &Open(Rc::new(Session::new(cx, settings)));
    session.resume();
    session.has_returned.set(!is_rehearsing() && was_loaded_from_history());
    loop {
        session.length.set(session.settings.length);
        session.jumps.floor.set(0);
        let detour = first! {
            value = script(cx, Tour(Rc::clone(session))) => {
                if !session.journal.borrow().is_replaying() {
                    session.end(Status::Finished);
                    if session.journal.borrow().position.status == Status::Finished {
                        session.tell(Milestone::Finished);
                    }
                    return Ending::Finished(value);
                }
                Detour::Diverged { at: None }
            }
            detour = session.detour() => detour,
            () = watch_page(session) => {
                if !session.keeper.has_ended_elsewhere() {
                    cx.on("pageshow").await;
                }
                if session.keeper.has_ended_elsewhere() {
                    return Ending::Elsewhere;
                }
                session.resume();
                session.has_returned.set(true);
                continue;
            }
            never = watch_replay(session) => match never {},
        };
        match detour {
            Detour::BackTo(index) => {
                let to = session.journal.borrow_mut().rewind_to(index);
                session.save();
                session.tell(Milestone::Back { to: &to });
            }
            Detour::Diverged { at } => {
                session.journal.take();
                session.report(Notice::ScriptChanged { at });
            }
            Detour::Quit { reason, step } => {
                session.overlay.iter().for_each(Overlay::return_focus);
                if let Some(confirms) = &session.settings.confirm_quit {
                    if !confirms(cx, reason).await {
                        session.journal.borrow_mut().restart();
                        continue;
                    }
                    session.overlay.iter().for_each(Overlay::return_focus);
                }
                session.keeper.is_left_behind.set(false);
                session.end(Status::Quit);
                session.tell(Milestone::Quit { step: &step, reason });
                return Ending::Quit { reason, step };
            }
        }
    }
}

/// Whether the browser's Back or Forward led here, and the page was not in the cache.
fn was_loaded_from_history() -> bool {
    const BACK_FORWARD: f64 = 2.0;
    let navigation = any(&js::window()).object("performance").maybe("navigation");
    navigation.is_some_and(|navigation| navigation.number("type") == BACK_FORWARD)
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

/// Ends when the tour has ended in another tab, or this page goes into the back/forward cache. The
/// script must stop then, or all the time spent away would count against its waits.
async fn watch_page(session: &Session) {
    loop {
        let event = session.cx.on("beforeunload pagehide storage").await;
        if event.is("beforeunload") {
            session.keeper.is_leaving.set(true);
        } else if any(&event).is("persisted") || session.keeper.has_ended_elsewhere() {
            return;
        }
    }
}
