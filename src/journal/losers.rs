//! Waits that lost a foreign race in the step in which they began.
//!
//! A `select!` polls such a wait or not, by chance. So its `Begin` is marked, and a replay may pass it by.

use super::entry::{Number, Op};
use super::log::Log;
use crate::state::Kind;

/// The word of its state after its time. The first release reads no further than that.
const MARK: (usize, u64) = (1, 1);

fn is_wait(kind: Kind) -> bool {
    use Kind::{Each, EachFrame, Event, EventIf, Frame, Never, Next, Sleep, Tween, Until, Wait};
    matches!(
        kind,
        Wait | Event | EventIf | Each | Until | Sleep | Frame | EachFrame | Tween | Never | Next
    )
}

pub(super) fn is_marked(op: &Op) -> bool {
    matches!(op, Op::Begin { kind, state, .. } if is_wait(*kind) && state.get(MARK.0) == Some(&MARK.1))
}

/// For a part that began in this step and is dropped, though not by a fork of ours.
pub(super) fn mark(log: &mut Log, part: Number) {
    let mut follows = None;
    for entry in log.sections[log.current].entries.iter_mut().rev() {
        match &mut entry.op {
            Op::End { of, .. } if *of == part => return,
            // With a `Won` next, it was borrowed by a race of ours.
            Op::Begin { kind, state, .. } if entry.number == part => {
                if is_wait(*kind) && follows != Some(&Op::Won) {
                    state.resize(MARK.0, 0);
                    state.push(MARK.1);
                }
                return;
            }
            Op::Begin { .. } => {}
            other => follows = Some(other),
        }
    }
}
