//! The calls through which waits and combinators feed the probe. Each is one test when it is off.

use super::notes::Opened;
use super::{Name, Note, StateKey};
use crate::step::ledger::Mode;
use crate::step::record::{ledger, with_annex};

#[inline(always)]
pub(crate) fn tell<'a>(note: impl FnOnce() -> Note<'a>) -> Opened {
    if ledger(|ledger| ledger.mode.get().has(Mode::INSPECTED)) {
        send(note())
    } else {
        Opened::default()
    }
}

#[cold]
#[inline(never)]
fn send(note: Note<'_>) -> Opened {
    with_annex(|annex| annex.tell(note)).flatten().unwrap_or_default()
}

/// A node of the tree whose children are being polled. It has no depth when inspection is off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenNode(Option<usize>);

impl OpenNode {
    #[inline(always)]
    pub(crate) fn new<'a>(note: impl FnOnce() -> Note<'a>) -> Self {
        Self(tell(note).depth)
    }

    #[inline(always)]
    fn close(self, note: impl FnOnce(usize) -> Note<'static>) {
        if let Some(depth) = self.0 {
            send(note(depth));
        }
    }

    #[inline(always)]
    pub(crate) fn keep(self) {
        self.close(|depth| Note::Keep { depth });
    }

    #[inline(always)]
    pub(crate) fn discard(self) {
        self.close(|depth| Note::Discard { depth });
    }

    /// Keeps a frozen node, and remembers its children for `Note::StillFrozen`.
    #[inline(always)]
    pub(crate) fn keep_frozen(self, key: usize) {
        self.close(|depth| Note::KeepFrozen { depth, key });
    }
}

/// A named state's link to its entries in the log. Dropping it logs that the state was left.
#[derive(Debug, Default)]
pub(crate) struct Presence(Option<StateKey>);

impl Presence {
    #[inline(always)]
    pub(crate) fn begin_poll(&mut self, name: &Name) -> OpenNode {
        let Opened { depth, state } = tell(|| Note::OpenState { key: self.0, name });
        if state.is_some() {
            self.0 = state;
        }
        OpenNode(depth)
    }

    #[inline(always)]
    pub(crate) fn end_pending_poll(&self, node: OpenNode) {
        node.close(|depth| Note::KeepState { depth, key: self.0 });
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self) {
        if self.0.is_some() {
            tell(|| Note::LeaveState { key: self.0.take() });
        }
    }
}

impl Drop for Presence {
    #[inline(always)]
    fn drop(&mut self) {
        self.leave();
    }
}
