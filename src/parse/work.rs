//! Charging for input that was read in vain.

use std::task::Poll;

use super::state::State;
use super::strand::Strand;
use super::{ErrorKind, Source};

/// Each of these is `Pending` if the charge was too much, and has aborted the strand.
impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Charges what `loser` has read to the strand around it.
    #[inline]
    pub(super) fn charge_for_loser(&mut self, loser: Box<Strand<I, Item>>) -> Poll<()> {
        let charged = self.charge(1 + loser.at - loser.start, loser.at);
        self.recycle(loser);
        charged
    }

    /// Charges for the input from the cursor to `end`, which a move has looked at and left unread.
    pub(super) fn charge_for_unread(&self, end: u64) -> Poll<()> {
        match end - self.at.get() {
            0 => Poll::Ready(()),
            length => self.charge(length, end),
        }
    }

    #[inline]
    fn charge(&self, units: u64, end: u64) -> Poll<()> {
        let mut strand = self.strand.borrow_mut();
        strand.wasted += units;
        strand.reach = strand.reach.max(end);
        if strand.wasted <= self.limits.work_allowed(strand.reach - strand.start) {
            return Poll::Ready(());
        }
        strand.abort = Some(self.error_at(strand.reach, ErrorKind::WorkLimit(self.limits.work)));
        Poll::Pending
    }
}
