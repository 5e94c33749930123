//! The journal's hooks without the `save` feature.

use std::task::{Context, Poll};

use super::{Carry, Kind, Wait};
use crate::step::Site;

#[inline(always)]
pub(crate) fn poll_wait<W: Wait>(wait: &mut W, context: &Context<'_>) -> Poll<W::Output> {
    wait.advance(context)
}

#[inline(always)]
pub(crate) fn is_replaying() -> bool {
    false
}

#[inline(always)]
pub(crate) fn in_passes<R>(poll: impl FnOnce() -> R) -> R {
    poll()
}

#[inline(always)]
pub(crate) fn next_pass() {}

#[inline(always)]
pub(crate) fn replay_passes<T>(mut poll: impl FnMut() -> Poll<T>) -> Poll<T> {
    poll()
}

pub(crate) fn note_foreign() {}

#[inline(always)]
pub(crate) fn note_win(_: &Site) {}

pub(crate) struct Ticket;

impl Ticket {
    pub(crate) const NEW: Self = Self;

    #[inline(always)]
    pub(crate) fn begin(&mut self, _: Kind, _: Site) -> bool {
        false
    }

    #[inline(always)]
    pub(crate) fn open(&self, _: bool) -> bool {
        true
    }

    #[inline(always)]
    pub(crate) fn store<const N: usize>(&self, _: impl FnOnce() -> [u64; N]) {}

    #[inline(always)]
    pub(crate) fn load<const N: usize>(&self) -> [u64; N] {
        [0; N]
    }
}

pub(crate) struct Lap;

impl Lap {
    pub(crate) const NEW: Self = Self;

    #[inline(always)]
    pub(crate) fn is_journalled(&self) -> bool {
        false
    }

    #[inline(always)]
    pub(crate) fn begin(&mut self, _: &Site) {}

    #[inline(always)]
    pub(crate) fn poll<R>(&mut self, _: bool, _: &Site, run: impl FnOnce(&Self) -> R) -> R {
        run(self)
    }

    #[inline(always)]
    pub(crate) fn inside<R>(&self, run: impl FnOnce() -> R) -> R {
        run()
    }

    #[inline(always)]
    pub(crate) fn begin_round<S, C: Carry<S>>(&self, _: &mut S) -> bool {
        true
    }

    #[inline(always)]
    pub(crate) fn hand_over(&self) {}
}
