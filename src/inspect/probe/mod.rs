//! What an inspected behavior writes down as it is polled.

mod log;
mod outline;

use std::sync::Arc;

pub use log::Change;
pub(super) use log::{Entry, Log, State};
use outline::Outline;
pub(super) use outline::{Label, Line};

use crate::state::{Name, Nanos, Note, Observer, Opened, StateKey};
use crate::step::is_freezing;

pub(crate) struct Probe {
    outline: Outline,
    pub(super) log: Log,
    /// The behavior's own clock at its latest step.
    pub(super) stepped_at: Nanos,
}

impl Observer for Probe {
    fn hear(&mut self, note: Note<'_>) -> Opened {
        let outline = &mut self.outline;
        match note {
            Note::BeginPass { now } => {
                self.stepped_at = now;
                outline.begin_pass();
            }
            Note::EndPoll { repoll_follows } => outline.end_poll(repoll_follows),
            Note::Finish => *outline = Outline::default(),
            Note::Wait { wait, left } => outline.add(Label::Wait { wait, left }),
            Note::StillFrozen { key } => outline.add_frozen(key),
            Note::OpenDraft => return self.open(Label::Draft),
            Note::OpenFrozen { key } => return self.open(Label::Frozen { key }),
            Note::OpenScaled { scale } => return self.open(Label::Scaled { scale }),
            Note::OpenState { key, name } => return self.open_state(key, name),
            Note::Keep { depth } => outline.close(depth),
            Note::KeepFrozen { depth, key } => {
                outline.remember_frozen(depth, key);
                outline.close(depth);
            }
            Note::KeepState { depth, key } => {
                outline.close(depth);
                self.log_once(key.filter(|_| is_freezing()), Change::Froze);
            }
            Note::Discard { depth } => outline.discard(depth),
            Note::LeaveState { key } => self.log_once(key, Change::Left),
            Note::OpenFork { kind, site } => return self.open(Label::Fork { kind, site }),
            Note::BeginBranch { index } => {
                outline.close(outline.fork_depth() + 1);
                outline.open(Label::Branch { index });
            }
            Note::DiscardBranch => outline.discard(outline.fork_depth() + 1),
            Note::ClearFork => outline.clear(outline.fork_depth()),
            Note::KeepFork => outline.close(outline.fork_depth()),
            Note::DiscardFork => outline.discard(outline.fork_depth()),
        }
        Opened::default()
    }
}

impl Probe {
    pub(crate) fn new(history: usize, now: Nanos) -> Self {
        Self { outline: Outline::default(), log: Log::new(history, now), stepped_at: now }
    }

    /// The tree of the latest step, depth first. `None` before the first step and after the last.
    pub(super) fn lines(&self) -> Option<&[Line]> {
        self.outline.shown()
    }

    fn open(&mut self, label: Label) -> Opened {
        Opened { depth: Some(self.outline.open(label)), state: None }
    }

    /// Logs that the state entered or resumed, if it just did.
    fn open_state(&mut self, key: Option<StateKey>, name: &Name) -> Opened {
        let (state, change) = match key.and_then(|key| self.log.latest(key)) {
            Some(latest) => {
                let resumes = latest.change == Change::Froze && !is_freezing();
                (Arc::clone(&latest.state), resumes.then_some(Change::Resumed))
            }
            None => {
                let state = self.outline.state_here(name.clone());
                (Arc::new(state), Some(Change::Entered))
            }
        };
        if let Some(change) = change {
            self.log.push(self.stepped_at, change, Arc::clone(&state));
        }
        Opened { state: Some(state.key), ..self.open(Label::Named(state)) }
    }

    fn log_once(&mut self, key: Option<StateKey>, change: Change) {
        if let Some(latest) = key.and_then(|key| self.log.latest(key))
            && latest.change != change
        {
            let state = Arc::clone(&latest.state);
            self.log.push(self.stepped_at, change, state);
        }
    }
}
