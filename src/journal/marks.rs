//! Waits that began and ended in one step, which a `select!` polls or not, by chance.
//!
//! Their `Begin` is marked. A replay may pass a loser by, and doubts a winner whose line differs. The first release
//! marked nothing, so what it saved is replayed in the order in which the waits come, as it did.

use super::entry::{Number, Op};
use super::log::Log;
use crate::state::Kind;

/// It is the word of the state after the time. The first release reads no further than that.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// It was dropped by a foreign race.
    Lost = 1,
    EndedAtOnce = 2,
}

impl Mark {
    pub(super) fn state(self) -> [u64; 2] {
        [0, self as u64]
    }

    pub(super) fn is_on(self, op: &Op) -> bool {
        matches!(op, Op::Begin { kind, state, .. } if is_wait(*kind) && state.get(1) == Some(&(self as u64)))
    }
}

fn is_wait(kind: Kind) -> bool {
    use Kind::{Each, EachFrame, Event, EventIf, Frame, Never, Next, Sleep, Tween, Until, Wait};
    matches!(
        kind,
        Wait | Event | EventIf | Each | Until | Sleep | Frame | EachFrame | Tween | Never | Next
    )
}

/// For a part that began in this step and is dropped, though not by a fork of ours.
pub(super) fn mark_if_lost(log: &mut Log, part: Number) {
    let mut follows = None;
    for entry in log.sections[log.current].entries.iter_mut().rev() {
        match &mut entry.op {
            Op::End { of, .. } if *of == part => return,
            // With a `Won` next, it was borrowed by a race of ours.
            Op::Begin { kind, state, .. } if entry.number == part => {
                if is_wait(*kind) && follows != Some(&Op::Won) {
                    state.resize(1, 0);
                    state.push(Mark::Lost as u64);
                }
                return;
            }
            Op::Begin { .. } => {}
            other => follows = Some(other),
        }
    }
}
