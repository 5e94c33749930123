//! What the part being polled is shown of the step, and ways to show a child something else.
//!
//! Each change is undone by a guard, because user code may catch a child's panic and go on.

use crate::raw::{current_id, pass};
use crate::state::{Alerts, BehaviorId, ClockId, Mode, NEVER, Nanos};

#[inline]
pub(crate) fn now() -> Nanos {
    pass(|pass| pass.now.get())
}

/// The clock that shows [`now`].
#[inline]
pub(crate) fn clock() -> ClockId {
    pass(|pass| pass.clock.get())
}

#[inline]
pub(crate) fn mode() -> Mode {
    pass(|pass| pass.mode.get())
}

#[inline]
pub(crate) fn pass_number() -> u64 {
    pass(|pass| pass.number.get())
}

/// A number that changes when an item is taken from an inbox, or a step from a save.
#[inline]
pub(crate) fn takings() -> u32 {
    pass(|pass| pass.takings.get())
}

pub(crate) fn note_taking() {
    pass(|pass| pass.takings.update(|count| count.wrapping_add(1)));
}

/// A number that changes with each write to a world.
#[inline]
pub(crate) fn writes() -> u64 {
    pass(|pass| pass.writes.get())
}

#[inline]
pub(crate) fn has_alert(alerts: Alerts) -> bool {
    pass(|pass| pass.alerts.get().intersects(alerts))
}

#[inline]
pub(crate) fn is_freezing() -> bool {
    mode().contains(Mode::FREEZING)
}

/// Whether a wait whose condition holds, or whose deadline has come, may end in this poll.
#[inline]
pub(crate) fn may_end() -> bool {
    !is_freezing() && !has_alert(Alerts::NO_WAIT_ENDS)
}

/// If `id` is stepping, lets none of its waits end any more.
pub(crate) fn halt_if_stepping(id: BehaviorId) {
    if current_id() == Some(id) {
        pass(|pass| {
            pass.alert(Alerts::HALTED);
            pass.show(pass.mode.get());
        });
    }
}

/// While this lives, parts are polled on another clock.
pub(crate) struct ShownTime {
    clock: ClockId,
    now: Nanos,
    deadline: Nanos,
}

impl ShownTime {
    #[inline]
    pub(crate) fn new(clock: ClockId, now: Nanos) -> Self {
        pass(|pass| Self {
            clock: pass.clock.replace(clock),
            now: pass.now.replace(now),
            deadline: pass.deadline.replace(NEVER),
        })
    }

    /// Their earliest deadline is on that clock, so it is returned to be translated, and not asked for.
    #[inline]
    pub(crate) fn end(self) -> Nanos {
        pass(|pass| pass.deadline.get())
    }
}

impl Drop for ShownTime {
    #[inline]
    fn drop(&mut self) {
        pass(|pass| {
            pass.clock.set(self.clock);
            pass.now.set(self.now);
            pass.deadline.set(self.deadline);
        });
    }
}

/// Runs `poll`, without the step's input if that `is_hidden`.
#[inline]
pub(crate) fn hiding_input<R>(is_hidden: bool, poll: impl FnOnce() -> R) -> R {
    in_mode(if is_hidden { mode() - Mode::INPUT } else { mode() }, poll)
}

pub(crate) fn freezing<R>(poll: impl FnOnce() -> R) -> R {
    in_mode((mode() - Mode::INPUT) | Mode::FREEZING, poll)
}

/// Runs `poll` with the step's keyed event if that `is_shown`.
#[inline]
pub(crate) fn showing_keyed<R>(is_shown: bool, poll: impl FnOnce() -> R) -> R {
    in_mode(if is_shown { mode() | Mode::EVENT } else { mode() }, poll)
}

/// Runs `run` with those of `flags` set that are in `set`, and the others cleared.
#[inline]
pub(crate) fn with_flags<R>(flags: Mode, set: Mode, run: impl FnOnce() -> R) -> R {
    struct Restore(Mode, Mode);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            pass(|pass| pass.mode.update(|mode| (mode - self.0) | self.1));
        }
    }

    let _restore = Restore(flags, mode() & flags);
    pass(|pass| pass.mode.update(|mode| (mode - flags) | (set & flags)));
    run()
}

#[inline]
fn in_mode<R>(shown: Mode, poll: impl FnOnce() -> R) -> R {
    struct Restore(Mode);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            pass(|pass| pass.show(self.0));
        }
    }

    let _restore = Restore(pass(|pass| pass.mode.replace(shown)));
    poll()
}
