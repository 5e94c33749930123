//! What the hooks tell a probe, and what it does with that.

use std::sync::Arc;

use super::{Change, ForkKind, Label, Leaf, Name, Outline, Probe, State, StateKey};
use crate::step::{Nanos, Site, is_freezing};

/// Nodes are known by their depth.
#[derive(Clone, Copy)]
pub(crate) enum Note<'a> {
    BeginStep { now: Nanos },
    EndPoll { repoll_follows: bool },
    Finish,
    Wait { leaf: Leaf, left: Option<Nanos> },
    StillFrozen { key: usize },

    OpenDraft,
    OpenFrozen { key: usize },
    OpenScaled { scale: f64 },
    OpenState { key: Option<StateKey>, name: &'a Name },
    Keep { depth: usize },
    KeepFrozen { depth: usize, key: usize },
    KeepState { depth: usize, key: Option<StateKey> },
    Discard { depth: usize },
    LeaveState { key: Option<StateKey> },

    // These apply to the innermost open fork.
    OpenFork { kind: ForkKind, site: Site },
    BeginBranch { index: usize },
    DiscardBranch,
    ClearFork,
    KeepFork,
    DiscardFork,
}

/// What opening a node answers.
#[derive(Default)]
pub(crate) struct Opened {
    pub(super) depth: Option<usize>,
    pub(super) state: Option<StateKey>,
}

/// Steps reach a probe only through this, so a program that never inspects links none of it.
pub(crate) trait Listener: Send {
    fn hear(&mut self, note: Note<'_>) -> Opened;

    fn probe(&self) -> &Probe;
}

impl Listener for Probe {
    fn hear(&mut self, note: Note<'_>) -> Opened {
        let outline = &mut self.outline;
        match note {
            Note::BeginStep { now } => {
                self.stepped_at = now;
                outline.begin_step();
            }
            Note::EndPoll { repoll_follows } => outline.end_poll(repoll_follows),
            Note::Finish => *outline = Outline::default(),
            Note::Wait { leaf, left } => outline.add(Label::Wait { leaf, left }),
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

    fn probe(&self) -> &Probe {
        self
    }
}

impl Probe {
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
                let state = State::new(name.clone(), self.outline.enclosing());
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
