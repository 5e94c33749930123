//! Charging for input that was read in vain.

use std::task::{Poll, ready};

use super::State;
use super::branch::Branch;
use crate::parse::error::{ErrorKind, Fail, Parsed};
use crate::parse::input::Source;

/// Each of these is `Pending` if the charge was too much, and has aborted the branch.
impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Charges what `loser` has read to the branch around it.
    #[inline]
    pub(crate) fn charge_for_loser(&mut self, loser: Box<Branch<I, Item>>) -> Poll<()> {
        let charged = self.charge(1 + loser.at - loser.start, loser.at);
        self.recycle(loser);
        charged
    }

    /// Charges for the input from the cursor to `end`, which a move has looked at and left unread.
    pub(crate) fn charge_for_unread(&self, end: u64) -> Poll<()> {
        match end - self.at.get() {
            0 => Poll::Ready(()),
            length => self.charge(length, end),
        }
    }

    #[inline]
    fn charge(&self, units: u64, end: u64) -> Poll<()> {
        let mut branch = self.branch.borrow_mut();
        branch.wasted += units;
        branch.reach = branch.reach.max(end);
        if branch.wasted <= self.limits.work_allowed(branch.reach - branch.start) {
            return Poll::Ready(());
        }
        branch.abort = Some(self.error_at(branch.reach, ErrorKind::WorkLimit(self.limits.work)));
        Poll::Pending
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Lends the input from the cursor `at` to `end`, and reads it unless it is a mismatch.
    #[inline(always)]
    pub(crate) fn convert<T>(
        &self,
        at: &mut u64,
        end: u64,
        convert: &mut impl FnMut(&I) -> Parsed<T>,
    ) -> Poll<Parsed<T>> {
        let converted = convert(self.window.slice(*at..end));
        if matches!(converted, Err(Fail(None))) {
            // An error shows all that was refused.
            self.branch.borrow_mut().furthest.move_up(*at, end.saturating_sub(1));
            ready!(self.charge_for_unread(end));
        } else {
            *at = end;
        }
        Poll::Ready(converted)
    }
}
