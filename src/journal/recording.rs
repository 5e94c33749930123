//! A task's journal between steps.

use std::any::{Any, TypeId};

use super::copies::{Copies, Indexes};
use super::current::{JOURNAL, Journal, KEPT, with_journal};
use super::entry::{Op, SavedEntry};
use super::kept::{AnyKept, Kept};
use super::log::{Log, Unsavable};
use super::order::{Order, Trail};
use super::passes::Passes;
use super::replay::{Divergence, Replay};
use super::states;
use crate::raw::{Scope, pass};
use crate::state::{Mode, Outcome};

/// Forgotten copies that are kept for reuse, beyond as many as are in use.
const SPARE_COPIES: usize = 16;

/// It is `Send` if the event and the world are.
pub(crate) struct Recording<E, W> {
    // Both are `None` while they are lent, and once the task has finished.
    journal: Option<Box<Journal>>,
    kept: Option<Box<Kept<E, W>>>,
    pub(crate) version: u64,
    pub(crate) digest: Option<fn(&W) -> u64>,
    /// The type of the future, if that tells which code it runs.
    pub(crate) code: Option<TypeId>,
}

/// Entries, and the events and worlds that they refer to in turn.
pub(crate) type History<E, W> = (Vec<SavedEntry>, Vec<E>, Vec<W>);

impl<E: Clone, W: Clone> Recording<E, W> {
    pub(crate) fn new(limit: usize, version: u64, digest: Option<fn(&W) -> u64>) -> Self {
        let journal = Journal { log: Log::new(limit), replay: None, order: Order::default() };
        Self {
            journal: Some(Box::new(journal)),
            kept: Some(Kept::of(&[], &[])),
            version,
            digest,
            code: None,
        }
    }

    /// Readies a new recording to replay a [`History`]. Returns whether its parts fit together.
    pub(crate) fn begin_replay(
        &mut self,
        entries: &[SavedEntry],
        events: &[E],
        worlds: &[W],
        code: Option<TypeId>,
    ) -> bool {
        let (mut next_event, mut next_world) = (0.., 0..);
        let in_turn = entries.iter().all(|entry| match entry.op {
            Op::With { world } | Op::Get { world } | Op::ReadAgain { world } => {
                next_world.next() == Some(world)
            }
            Op::End { outcome: Outcome::Event(event), .. } => next_event.next() == Some(event),
            _ => true,
        });
        if !in_turn || (next_event.start, next_world.start) != (events.len(), worlds.len()) {
            return false;
        }
        let is_same_code = code.is_some() && code == self.code;
        let Journal { log, replay, .. } = self.journal();
        log.events = Indexes::all_taken(events.len());
        log.worlds = Indexes::all_taken(worlds.len());
        (log.may_outgrow_limit, *replay) = (true, Some(Replay::of(entries, is_same_code)));
        self.kept = Some(Kept::of(events, worlds));
        true
    }

    /// Copies the live entries, renumbered so that equal runs give equal histories.
    pub(crate) fn history(&self) -> Result<History<E, W>, Unsavable> {
        let (Some(journal), Some(kept)) = (&self.journal, &self.kept) else {
            unreachable!("the task is between steps")
        };
        if let Some(why) = journal.log.unsavable() {
            return Err(why);
        }
        let (live, mut events, mut worlds) = (journal.log.entries(), Vec::new(), Vec::new());
        let mut earlier = &Passes::default();
        let saved = live.iter().map(|entry| {
            let mut op = entry.op.clone();
            if let Some(owner) = op.owner() {
                *owner = live.partition_point(|it| it.number < *owner) as u64;
            }
            copy_out(op.event(), &kept.events, &mut events);
            copy_out(op.world(), &kept.worlds, &mut worlds);
            let new_pass = entry.passes.begun_since(std::mem::replace(&mut earlier, &entry.passes));
            SavedEntry { line: entry.site.line(), new_pass, op, place: entry.place }
        });
        Ok((saved.chain(states::unusual(&journal.log, &live)).collect(), events, worlds))
    }
}

fn copy_out<T: Clone>(index: Option<&mut usize>, from: &Copies<T>, into: &mut Vec<T>) {
    if let Some(index) = index {
        into.push(from.get(*index).clone());
        *index = into.len() - 1;
    }
}

impl<E, W> Recording<E, W> {
    fn journal(&mut self) -> &mut Journal {
        self.journal.as_mut().expect("the task is between steps")
    }

    pub(crate) fn set_home<K>(&mut self, task: &K) {
        let start = std::ptr::from_ref(task).addr();
        self.journal().log.home = start..start + size_of::<K>();
    }

    /// Whether the replay needs another poll.
    pub(crate) fn replay_goes_on(&mut self) -> bool {
        let Journal { log, replay, .. } = self.journal();
        replay.as_mut().is_some_and(|replay| replay.goes_on(log))
    }

    /// Goes over to recording.
    pub(crate) fn end_replay(&mut self, ended: bool, panicked: bool) -> Result<(), Divergence> {
        let Journal { log, replay, .. } = self.journal();
        log.may_outgrow_limit = false;
        replay.take().map_or(Ok(()), |replay| replay.end(log, ended, panicked))
    }

    /// Tidies up after a pending step. Returns whether an idle one must follow.
    #[inline]
    pub(crate) fn end_step(&mut self) -> bool {
        let (Some(journal), Some(kept)) = (&mut self.journal, &mut self.kept) else { return false };
        let Journal { log, order, .. } = &mut **journal;
        let spare = if std::mem::take(&mut log.has_given_up) { 0 } else { SPARE_COPIES };
        kept.events.trim(&mut log.events, spare);
        kept.worlds.trim(&mut log.worlds, spare);
        order.calls_roll(log)
    }

    /// Frees all that it holds, unless a replay has yet to say why the task has finished.
    pub(crate) fn finish(&mut self) {
        if self.journal.as_ref().is_some_and(|journal| journal.replay.is_none()) {
            (self.journal, self.kept) = (None, None);
        }
    }
}

impl<E: Clone + 'static, W: Clone + 'static> Recording<E, W> {
    /// Lends the journal to the hooks while `step` runs, and gives that the mode to run in. Any
    /// other step must have been set aside.
    pub(crate) fn lend<R>(&mut self, root: Scope<E, W>, step: impl FnOnce(Mode) -> R) -> R {
        struct Return<'a, E: 'static, W: 'static> {
            recording: &'a mut Recording<E, W>,
            outer_journal: Option<Box<Journal>>,
            outer_kept: Option<Box<dyn AnyKept>>,
            has_returned: bool,
        }

        impl<E, W> Drop for Return<'_, E, W> {
            fn drop(&mut self) {
                // It may have yet to hear of a foreign future.
                with_journal(|_| ());
                self.recording.journal = JOURNAL.with(|it| it.replace(self.outer_journal.take()));
                let kept = KEPT.with(|it| it.replace(self.outer_kept.take()));
                self.recording.kept = kept.and_then(|kept| (kept as Box<dyn Any>).downcast().ok());
                Trail::None.set();
                if !self.has_returned {
                    self.recording.finish();
                }
                // The record outlasts the step, and our combinators also run on plain executors.
                pass(|pass| pass.mode.set(Mode::empty()));
            }
        }

        let mut mode = Mode::RECORDED;
        mode.set(Mode::NEEDS_LENT_WAKER, self.journal().log.is_listening());
        mode.set(Mode::SURVEYED, self.journal().order.is_calling());
        mode.set(Mode::REPLAYING, self.journal().replay.is_some());
        pass(|pass| pass.waker_was_used.set(false));
        self.kept.iter_mut().for_each(|kept| kept.root = Some(root));
        let outer_journal = JOURNAL.with(|it| it.replace(self.journal.take()));
        let outer_kept = KEPT.with(|it| it.replace(self.kept.take().map(|kept| kept as _)));
        let mut guard = Return { recording: self, outer_journal, outer_kept, has_returned: false };
        let result = step(mode);
        guard.has_returned = true;
        result
    }
}
