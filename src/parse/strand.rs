//! One line of reading through the input: the grammar's own, or that of one alternative.

use std::collections::VecDeque;

use super::furthest::Furthest;
use super::{Error, Source};

/// A strand that makes this many moves without advancing is in an endless loop.
pub(super) const IDLE_MOVES: u32 = 1 << 16;

/// Nothing in a strand depends on any other that runs beside it, or on how the input is cut.
pub(super) struct Strand<I: Source + ?Sized, Item> {
    /// Its cursor and its moves left while it is parked. The state has them while it is polled.
    pub(super) at: u64,
    pub(super) moves: u32,
    pub(super) checkpoint: Option<u64>,
    pub(super) start: u64,
    /// The furthest that any of its alternatives, or of its failed moves, has read.
    pub(super) reach: u64,
    /// What its failed moves, and its failed and beaten alternatives, have read.
    pub(super) wasted: u64,
    pub(super) is_committed: bool,
    pub(super) furthest: Furthest<I>,
    /// An error that no grammar can catch. The strand's future is pending and is not polled again.
    pub(super) abort: Option<Error>,
    /// Items and recovered errors. Those of the outermost strand are the host's to take.
    pub(super) output: VecDeque<Result<Item, Error>>,
    /// Where the first of `output` was made.
    output_since: u64,
}

impl<I: Source + ?Sized, Item> Strand<I, Item> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            at: 0,
            moves: IDLE_MOVES,
            checkpoint: None,
            start: 0,
            reach: 0,
            wasted: 0,
            is_committed: false,
            furthest: Furthest::new(),
            abort: None,
            output: VecDeque::new(),
            output_since: u64::MAX,
        })
    }

    /// Makes it as new, but for the capacity of its lists.
    #[inline]
    pub(super) fn restart(&mut self, start: u64) {
        (self.at, self.start, self.reach, self.wasted) = (start, start, start, 0);
        (self.moves, self.checkpoint, self.is_committed) = (IDLE_MOVES, None, false);
        self.furthest.restart(start);
    }

    /// Drops what a loser has made.
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.output.is_empty() {
            self.output.clear();
            self.output_since = u64::MAX;
        }
    }

    pub(super) fn put_out(&mut self, at: u64, output: Result<Item, Error>) {
        self.output_since = self.output_since.min(at);
        self.output.push_back(output);
    }

    /// Output that is held back counts as retained input, so that one limit bounds both.
    #[inline]
    pub(super) fn output_since(&self) -> u64 {
        self.output_since
    }

    /// Takes over the output of an alternative that can no longer lose.
    #[inline]
    pub(super) fn adopt_output(&mut self, winner: &mut Self) {
        if !winner.output.is_empty() {
            self.output_since = self.output_since.min(winner.output_since);
            self.output.append(&mut winner.output);
            winner.output_since = u64::MAX;
        }
    }

    /// Takes over what an alternative has learnt and spent, whether it won or not.
    #[inline]
    pub(super) fn absorb(&mut self, ended: &mut Self) {
        self.furthest.merge(&mut ended.furthest);
        self.reach = self.reach.max(ended.reach).max(ended.at);
        self.wasted += ended.wasted;
    }
}
