//! One line of reading through the input: the grammar's own, or that of one alternative.

use std::collections::VecDeque;

use crate::parse::error::{Error, Furthest};
use crate::parse::input::Source;

/// A branch that makes this many moves without advancing is in an endless loop.
pub(crate) const IDLE_MOVES: u32 = 1 << 16;
pub(super) const NO_CHECKPOINT: u64 = u64::MAX;

/// Which of the alternatives around a point can no longer be given up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Commitment {
    None,
    Innermost,
    All,
}

/// Nothing in a branch depends on any other that runs beside it, or on how the input is cut.
pub(crate) struct Branch<I: Source + ?Sized, Item> {
    /// Its cursor and its moves left while it is parked. The state has them while it is polled.
    pub(crate) at: u64,
    pub(crate) moves: u32,
    pub(crate) checkpoint: u64,
    pub(crate) start: u64,
    /// The furthest that any of its alternatives, or of its failed moves, has read.
    pub(crate) reach: u64,
    /// What its failed moves, and its failed and beaten alternatives, have read.
    pub(crate) wasted: u64,
    pub(crate) commitment: Commitment,
    pub(crate) furthest: Furthest<I>,
    /// An error that no grammar can catch. The branch's future is pending and is not polled again.
    pub(crate) abort: Option<Error>,
    /// Items and recovered errors. Those of the outermost branch are the host's to take.
    pub(crate) output: VecDeque<Result<Item, Error>>,
    /// Where the first of `output` was made.
    pub(super) output_since: u64,
}

impl<I: Source + ?Sized, Item> Branch<I, Item> {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            at: 0,
            moves: IDLE_MOVES,
            checkpoint: NO_CHECKPOINT,
            start: 0,
            reach: 0,
            wasted: 0,
            commitment: Commitment::None,
            furthest: Furthest::new(),
            abort: None,
            output: VecDeque::new(),
            output_since: u64::MAX,
        })
    }

    /// Makes it as new, but for the capacity of its lists.
    #[inline]
    pub(crate) fn restart(&mut self, start: u64) {
        (self.at, self.start, self.reach, self.wasted) = (start, start, start, 0);
        (self.moves, self.checkpoint, self.commitment) =
            (IDLE_MOVES, NO_CHECKPOINT, Commitment::None);
        self.furthest.forget();
    }

    #[inline]
    pub(crate) fn is_committed(&self) -> bool {
        self.commitment != Commitment::None
    }

    /// Drops what a loser has made.
    #[inline]
    pub(crate) fn drop_output_from(&mut self, index: usize) {
        if self.output.len() != index {
            self.truncate_output(index);
        }
    }

    #[inline(never)]
    fn truncate_output(&mut self, length: usize) {
        self.output.truncate(length);
        self.output_since = u64::MAX;
    }

    pub(crate) fn emit(&mut self, at: u64, output: Result<Item, Error>) {
        self.output_since = self.output_since.min(at);
        self.output.push_back(output);
    }

    /// Output that is held back counts as retained input, so that one limit bounds both.
    #[inline]
    pub(crate) fn output_since(&self) -> u64 {
        self.output_since
    }

    /// Takes over the output of an alternative that can no longer lose, and a commit that reaches here.
    #[inline]
    pub(crate) fn adopt(&mut self, winner: &mut Self) {
        if winner.commitment == Commitment::All {
            self.commitment = Commitment::All;
        }
        if !winner.output.is_empty() {
            self.take_output(winner);
        }
    }

    #[inline(never)]
    fn take_output(&mut self, winner: &mut Self) {
        self.output_since = self.output_since.min(winner.output_since);
        self.output.append(&mut winner.output);
        winner.output_since = u64::MAX;
    }

    /// Takes over what an alternative has learnt and spent, whether it won or not.
    #[inline]
    pub(crate) fn absorb(&mut self, ended: &mut Self) {
        self.furthest.merge(&mut ended.furthest);
        self.absorb_work(ended);
    }

    #[inline]
    pub(crate) fn absorb_work(&mut self, ended: &Self) {
        self.reach = self.reach.max(ended.reach).max(ended.at);
        self.wasted += ended.wasted;
    }
}
