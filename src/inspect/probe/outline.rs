//! The tree of one poll, written as indented lines.

use std::collections::HashMap;
use std::sync::Arc;

use super::log::State;
use crate::state::{ForkKind, Name, Nanos, Site, WaitLabel};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Label {
    Wait {
        wait: WaitLabel,
        left: Option<Nanos>,
    },
    Fork {
        kind: ForkKind,
        site: Site,
    },
    Branch {
        index: usize,
    },
    Named(Arc<State>),
    /// A frozen part, known by the address of what froze it.
    Frozen {
        key: usize,
    },
    Scaled {
        scale: f64,
    },
    /// Holds lines that may have to be taken back, and shows nothing itself.
    Draft,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub(crate) depth: usize,
    pub(crate) label: Label,
}

#[derive(Default)]
pub(super) struct Outline {
    shown: Option<Vec<Line>>,
    draft: Vec<Line>,
    /// The lines of the draft that enclose the part being polled.
    open: Vec<usize>,
    is_repoll: bool,
    /// Frozen parts are not polled, so they are shown as they were when they froze.
    frozen: HashMap<usize, Vec<Line>>,
}

impl Outline {
    pub(super) fn shown(&self) -> Option<&[Line]> {
        self.shown.as_deref()
    }

    pub(super) fn begin_pass(&mut self) {
        self.is_repoll = false;
    }

    pub(super) fn end_poll(&mut self, repoll_follows: bool) {
        let shown = self.shown.get_or_insert_default();
        // Foreign combinators skip, in a re-poll, the children that are still waiting.
        let mut earlier = shown.iter();
        if !(self.is_repoll && self.draft.iter().all(|line| earlier.any(|it| it == line))) {
            std::mem::swap(shown, &mut self.draft);
        }
        self.frozen.retain(|&key, _| shown.iter().any(|line| line.label == Label::Frozen { key }));
        self.draft.clear();
        self.open.clear();
        self.is_repoll = repoll_follows;
    }

    pub(super) fn add(&mut self, label: Label) {
        self.draft.push(Line { depth: self.open.len(), label });
    }

    /// Adds a line for later ones to hang from, and returns its depth.
    pub(super) fn open(&mut self, label: Label) -> usize {
        self.add(label);
        self.open.push(self.draft.len() - 1);
        self.open.len() - 1
    }

    pub(super) fn close(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    pub(super) fn discard(&mut self, depth: usize) {
        if let Some(&line) = self.open.get(depth) {
            self.draft.truncate(line);
        }
        self.close(depth);
    }

    /// The depth of the innermost open fork, or one at which nothing is open.
    pub(super) fn fork_depth(&self) -> usize {
        let is_fork = |&line: &usize| matches!(self.draft[line].label, Label::Fork { .. });
        self.open.iter().rposition(is_fork).unwrap_or(self.open.len())
    }

    /// Discards the children of the open line at `depth`, and leaves it open.
    pub(super) fn clear(&mut self, depth: usize) {
        self.close(depth + 1);
        if let Some(&line) = self.open.get(depth) {
            self.draft.truncate(line + 1);
        }
    }

    /// Remembers what was just written under the open frozen line at `depth`.
    pub(super) fn remember_frozen(&mut self, depth: usize, key: usize) {
        let Some(&line) = self.open.get(depth) else { return };
        let inside = self.draft[line + 1..].iter();
        let relative = inside.map(|it| Line { depth: it.depth - depth, label: it.label.clone() });
        self.frozen.insert(key, relative.collect());
    }

    pub(super) fn add_frozen(&mut self, key: usize) {
        let depth = self.open.len();
        self.add(Label::Frozen { key });
        let inside = self.frozen.get(&key).into_iter().flatten();
        self.draft
            .extend(inside.map(|it| Line { depth: it.depth + depth, label: it.label.clone() }));
    }

    /// A new stay in a state, at the place that is being polled.
    pub(super) fn state_here(&self, name: Name) -> State {
        let (mut state, mut fork) = (State::new(name), None);
        for &line in &self.open {
            match &self.draft[line].label {
                Label::Named(outer) => state.parent = Some(outer.key),
                Label::Fork { site, .. } => fork = Some(*site),
                Label::Branch { index } => state.path.extend(fork.map(|site| (site, *index))),
                _ => {}
            }
        }
        state
    }
}
