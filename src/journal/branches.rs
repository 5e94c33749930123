//! The hooks for forks.

use std::collections::BTreeMap;

use super::access::replayed;
use super::current::{is_recorded, is_replaying, with_journal, with_log, with_replay};
use super::entry::{Number, Op};
use super::order::Trail;
use crate::state::{ForkKind, Site};

pub(crate) fn begin_fork() {
    Trail::Behind.turn_into(Trail::Beside);
}

pub(crate) fn begin_branch() {
    Trail::Behind.turn_into(Trail::InOurFork);
}

pub(crate) fn keep_fork() {
    Trail::InOurFork.turn_into(Trail::Behind);
}

pub(crate) fn end_fork(kind: ForkKind, site: Site) {
    Trail::None.set();
    // The others leave a child pending only if a wait has ended since, which has its own entry.
    if !matches!(kind, ForkKind::First | ForkKind::Unless | ForkKind::FastForwardOn) {
        return;
    }
    if is_replaying() {
        replayed(site, &Op::Won, |head| (*head == Op::Won).then_some(()));
    } else {
        with_log(|log| log.write(site, Op::Won));
    }
}

/// Whether the branch that was just left pending must be polled again, before any other.
#[inline]
pub(crate) fn retries() -> bool {
    #[cold]
    #[inline(never)]
    fn ask_replay() -> bool {
        with_replay(|replay, _| Some(replay.retries())) == Some(true)
    }

    is_replaying() && ask_replay()
}

/// In which group of a wide fork's branches each part waits, so that a replay polls only that one.
#[derive(Default)]
pub(crate) struct Routes(BTreeMap<Number, usize>);

impl Routes {
    /// Whether the journal must see every wait in this pass.
    pub(crate) fn needs_all() -> bool {
        is_recorded() && with_journal(|journal| journal.order.is_calling()) == Some(true)
    }

    /// Polls a group in a replay.
    pub(crate) fn visit<R>(&mut self, group: usize, poll: impl FnOnce() -> R) -> R {
        let before = with_replay(|replay, _| Some(replay.waiting.len())).unwrap_or(0);
        let result = poll();
        with_replay(|replay, _| {
            self.0.extend(replay.waiting.iter().skip(before).map(|&part| (part, group)));
            Some(())
        });
        result
    }

    /// The first group from `from` on that could take the entry at the head.
    pub(crate) fn next(&self, from: usize) -> Option<usize> {
        with_replay(|replay, _| match replay.head()?.op {
            Op::End { of, .. } | Op::Round { of, .. } | Op::NextRound { of, .. } => {
                self.0.get(&of).copied().filter(|&group| group >= from)
            }
            _ => Some(from),
        })
    }
}
