//! Alternatives that take turns on the branch around them, with its own counts set aside.
//!
//! All that a rule can observe is as on a branch of its own, because the cut decides which it gets.

use std::mem::{replace, swap};

use super::State;
use super::branch::{Branch, Commitment, IDLE_MOVES, NO_CHECKPOINT};
use super::role::Role;
use crate::parse::input::Source;

/// The counts of the branch around the alternatives. Their losses are added as they drop out.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    start: u64,
    reach: u64,
    wasted: u64,
    checkpoint: u64,
    moves: u32,
    commitment: Commitment,
    output: usize,
    output_since: u64,
    foreign: usize,
    /// The furthest cursor of those that dropped out.
    pub(crate) failed_at: u64,
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn may_take_turns(&mut self) -> bool {
        matches!(self.role, Role::Leader) && !self.has_failed_ahead(self.at.get())
    }

    /// A failure ahead would hide those of an alternative from a `recover` in it.
    #[inline]
    fn has_failed_ahead(&mut self, start: u64) -> bool {
        self.branch.get_mut().furthest.offset() > start
    }

    /// Gives the branch to the first alternative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn begin_turns(&mut self) -> Turns {
        let (branch, at) = (&mut **self.branch.get_mut(), self.at.get());
        Turns {
            start: replace(&mut branch.start, at),
            reach: replace(&mut branch.reach, at).max(at),
            wasted: replace(&mut branch.wasted, 0),
            checkpoint: replace(&mut branch.checkpoint, NO_CHECKPOINT),
            moves: self.moves.replace(IDLE_MOVES),
            commitment: replace(&mut branch.commitment, Commitment::None),
            output: branch.output.len(),
            output_since: replace(&mut branch.output_since, u64::MAX),
            foreign: branch.furthest.disown(at),
            failed_at: at,
        }
    }

    /// Charges for a mismatch, and gives the branch to the next alternative. False, with nothing
    /// changed, if this one has committed or has cost too much, or the next needs its own branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_turn(&mut self, turns: &mut Turns, is_last: bool) -> bool {
        let branch = &mut **self.branch.get_mut();
        // Most alternatives fail at their first token, and leave nothing to undo.
        let has_done_nothing = self.at.get() == branch.start
            && branch.furthest.offset() == branch.start
            && branch.wasted == 0
            && !branch.is_committed()
            && branch.output.len() == turns.output;
        if !has_done_nothing || turns.wasted >= self.limits.work_allowed(turns.reach - turns.start)
        {
            return self.undo_turn(turns, is_last);
        }
        turns.wasted += 1;
        branch.checkpoint = NO_CHECKPOINT;
        branch.furthest.disown(branch.start);
        self.moves.set(IDLE_MOVES);
        true
    }

    #[inline(never)]
    fn undo_turn(&mut self, turns: &mut Turns, is_last: bool) -> bool {
        let (start, at) = (self.branch.get_mut().start, self.at.get());
        if !is_last && self.has_failed_ahead(start) {
            return false;
        }
        let branch = &mut **self.branch.get_mut();
        let reach = turns.reach.max(branch.reach).max(at);
        let wasted = turns.wasted + branch.wasted + 1 + at - start;
        if branch.is_committed() || wasted > self.limits.work_allowed(reach - turns.start) {
            return false;
        }
        (turns.reach, turns.wasted, turns.failed_at) = (reach, wasted, turns.failed_at.max(at));
        (branch.reach, branch.wasted, branch.checkpoint) = (start, 0, NO_CHECKPOINT);
        branch.drop_output_from(turns.output);
        branch.furthest.disown(start);
        self.at.set(start);
        self.moves.set(IDLE_MOVES);
        true
    }

    /// Takes the branch back, with all that the alternative which has it has done.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end_turns(&mut self, mut turns: Turns) {
        let branch = &mut **self.branch.get_mut();
        turns.reach = turns.reach.max(branch.reach).max(self.at.get());
        turns.wasted += branch.wasted;
        turns.output_since = turns.output_since.min(branch.output_since);
        if branch.commitment == Commitment::All {
            turns.commitment = Commitment::All;
        }
        self.moves.set(turns.moves);
        turns.give_back(branch);
    }

    /// Takes the branch back, and gives the alternative one of its own as the one being polled.
    /// Returns the outer branch, parked.
    pub(crate) fn split_turn(&mut self, turns: Turns) -> Box<Branch<I, Item>> {
        let mut own = self.new_branch();
        let outer = &mut **self.branch.get_mut();
        (own.start, own.reach, own.wasted) = (outer.start, outer.reach, outer.wasted);
        (own.checkpoint, own.commitment) = (outer.checkpoint, outer.commitment);
        own.abort = outer.abort.take();
        own.output.extend(outer.output.drain(turns.output..));
        own.output_since = outer.output_since;
        // They come back, in the same order, when the alternative is settled.
        swap(&mut own.furthest, &mut outer.furthest);
        (outer.at, outer.moves) = (own.start, turns.moves);
        turns.give_back(outer);
        replace(self.branch.get_mut(), own)
    }
}

impl Turns {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn give_back<I: Source + ?Sized, Item>(self, branch: &mut Branch<I, Item>) {
        (branch.start, branch.reach, branch.wasted) = (self.start, self.reach, self.wasted);
        (branch.checkpoint, branch.commitment) = (self.checkpoint, self.commitment);
        (branch.output_since, branch.furthest.foreign) = (self.output_since, self.foreign);
    }
}
