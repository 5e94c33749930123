//! The calls through which waits and combinators feed the probe. Each is one test when it is off.

use std::sync::Arc;

use super::log::StateKey;
use super::{Change, Label, Leaf, Name, Outline, Probe, State};
use crate::step::ledger::Mode;
use crate::step::record::{ledger, with_annex};
use crate::step::{NEVER, Nanos, is_freezing, now};

#[inline(always)]
fn is_inspected() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::INSPECTED))
}

#[cold]
#[inline(never)]
fn with_probe<R>(access: impl FnOnce(&mut Probe) -> R) -> Option<R> {
    with_annex(|annex| annex.probe().as_mut().map(access)).flatten()
}

#[inline(always)]
pub(in crate::step) fn edit_outline(edit: impl FnOnce(&mut Outline)) {
    if is_inspected() {
        with_probe(move |probe| edit(&mut probe.outline));
    }
}

pub(in crate::step) fn add_leaf(leaf: Leaf, deadline: Nanos) {
    if is_inspected() {
        let left = (deadline != NEVER).then(|| deadline.saturating_sub(now()));
        with_probe(|probe| probe.outline.add(Label::Wait { leaf, left }));
    }
}

/// A node of the tree whose children are being polled. It holds its depth plus one, or zero when
/// inspection is off, so that it fits one register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenNode(usize);

impl OpenNode {
    const OFF: Self = Self(0);

    #[inline(always)]
    pub(crate) fn new(label: impl FnOnce() -> Label) -> Self {
        if is_inspected() { Self::open(move |_| label()) } else { Self::OFF }
    }

    #[cold]
    #[inline(never)]
    fn open(label: impl FnOnce(&mut Probe) -> Label) -> Self {
        let depth = with_probe(|probe| {
            let label = label(probe);
            probe.outline.open(label)
        });
        depth.map_or(Self::OFF, |depth| Self(depth + 1))
    }

    #[inline(always)]
    fn edit(self, edit: impl FnOnce(&mut Probe, usize)) {
        if let Some(depth) = self.0.checked_sub(1) {
            with_probe(move |probe| edit(probe, depth));
        }
    }

    #[inline(always)]
    pub(crate) fn keep(self) {
        self.edit(|probe, depth| probe.outline.close(depth));
    }

    #[inline(always)]
    pub(crate) fn discard(self) {
        self.edit(|probe, depth| probe.outline.discard(depth));
    }

    /// Keeps a `Frozen` node, and remembers its children for [`OpenNode::still_frozen`].
    #[inline(always)]
    pub(crate) fn keep_frozen(self, key: usize) {
        self.edit(move |probe, depth| probe.outline.remember_frozen(depth, key));
        self.keep();
    }

    #[inline(always)]
    pub(crate) fn still_frozen(key: usize) {
        edit_outline(move |outline| outline.add_frozen(key));
    }
}

/// A named state's link to its entries in the log. Dropping it logs that the state was left.
#[derive(Debug, Default)]
pub(crate) struct Presence(Option<StateKey>);

impl Presence {
    /// Opens the state's node, and logs that it entered or resumed if it just did.
    #[inline(always)]
    pub(crate) fn begin_poll(&mut self, name: &Name) -> OpenNode {
        if !is_inspected() {
            return OpenNode::OFF;
        }
        OpenNode::open(|probe| {
            let (state, change) = match self.0.and_then(|key| probe.log.latest(key)) {
                Some(latest) => {
                    let resumes = latest.change == Change::Froze && !is_freezing();
                    (Arc::clone(&latest.state), resumes.then_some(Change::Resumed))
                }
                None => {
                    let state = State::new(name.clone(), probe.outline.enclosing());
                    (Arc::new(state), Some(Change::Entered))
                }
            };
            self.0 = Some(state.key);
            if let Some(change) = change {
                probe.log.push(probe.stepped_at, change, Arc::clone(&state));
            }
            Label::Named(state)
        })
    }

    #[inline(always)]
    pub(crate) fn end_pending_poll(&self, node: OpenNode) {
        node.edit(|probe, depth| {
            probe.outline.close(depth);
            if is_freezing() {
                log_once(probe, self.0, Change::Froze);
            }
        });
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self) {
        if self.0.is_some() && is_inspected() {
            let key = self.0.take();
            with_probe(move |probe| log_once(probe, key, Change::Left));
        }
    }
}

impl Drop for Presence {
    #[inline(always)]
    fn drop(&mut self) {
        self.leave();
    }
}

fn log_once(probe: &mut Probe, key: Option<StateKey>, change: Change) {
    if let Some(latest) = key.and_then(|key| probe.log.latest(key))
        && latest.change != change
    {
        let state = Arc::clone(&latest.state);
        probe.log.push(probe.stepped_at, change, state);
    }
}
