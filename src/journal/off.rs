//! The journal without the feature `save`: its types have no size, and its hooks do nothing.

use std::task::{Context, Poll};

use crate::raw::Scope;
use crate::state::{Carry, ForkKind, Kind, Nanos, Outcome, Site};

/// Declares functions that give a constant, or that only a recorded behavior would call.
macro_rules! stubs {
    ($(fn $name:ident $(<$($T:ident $(: ?$Sized:ident)?),*>)? ($($arguments:tt)*) $(-> $Out:ty = $value:expr)?;)*) => {$(
        #[inline]
        pub(crate) fn $name $(<$($T $(: ?$Sized)?),*>)? ($($arguments)*) $(-> $Out)? { $($value)? }
    )*};
}

stubs! {
    fn is_recorded() -> bool = false;
    fn is_replaying() -> bool = false;
    fn is_journalled<E: ?Sized, W: ?Sized>(_: Scope<E, W>) -> bool = false;
    fn with<E: ?Sized, W: ?Sized, R>(_: Scope<E, W>, _: Site, _: impl FnOnce(&mut W) -> R) -> R = unreachable!();
    fn get<E: ?Sized, W: ?Sized, R>(_: Scope<E, W>, _: Site, _: impl FnOnce(&W) -> R) -> R = unreachable!();
    fn now(_: Site) -> Nanos = unreachable!();
    fn keep_event<E: ?Sized, W: ?Sized>(_: Scope<E, W>, _: Site) -> Outcome = unreachable!();
    fn pick_kept_event<E: ?Sized, W: ?Sized, T>(_: Scope<E, W>, _: Outcome, _: impl Fn(&E) -> Option<T>) -> Option<T> = None;
    fn poll_wait<M, T>(
        _: (&mut EntryId, Kind, Site),
        _: &mut M,
        _: impl Fn(&mut M) -> Poll<T>,
        _: (impl Fn(&T, Site) -> Outcome, impl Fn(Outcome) -> Option<T>)
    ) -> Poll<T> = unreachable!();
    fn follows_closely(_: &EntryId, _: Kind) -> bool = false;
    fn note_plain_end(_: &EntryId, _: &Site);
    fn begin_fork();
    fn keep_fork();
    fn begin_branch();
    fn end_fork(_: ForkKind, _: Site);
    fn retries() -> bool = false;
    fn in_passes<R>(poll: impl FnOnce() -> R) -> R = poll();
    fn next_pass();
    fn has_arrived() -> bool = false;
    fn replay_passes<T>(_: impl FnMut() -> Poll<T>) -> Poll<T> = unreachable!();
}

#[derive(Default)]
pub(crate) struct EntryId {}

impl EntryId {
    stubs! {
        fn begin(&mut self, _: Kind, _: Site) -> bool = false;
        fn open(&self, _: bool) -> bool = true;
        fn store<A>(&self, _: impl FnOnce() -> A);
        fn load<A>(&self) -> A = unreachable!();
        fn around_states<R>(&self, poll: impl FnOnce() -> R) -> R = poll();
    }
}

#[derive(Default)]
pub(crate) struct StateId {}

impl StateId {
    stubs! {
        fn note(&mut self, is_set: bool) -> bool = is_set;
        fn release(&mut self);
    }
}

#[derive(Default)]
pub(crate) struct Routes {}

impl Routes {
    stubs! {
        fn needs_all() -> bool = false;
        fn visit<R>(&mut self, _: usize, poll: impl FnOnce() -> R) -> R = poll();
        fn next(&self, from: usize) -> Option<usize> = Some(from);
    }
}

pub(crate) struct RoundContext<'a, 'w> {
    pub(crate) context: &'a mut Context<'w>,
}

impl RoundContext<'_, '_> {
    #[inline]
    pub(crate) fn end_round(&mut self) {}
}

#[derive(Default)]
pub(crate) struct LoopLog {}

impl LoopLog {
    stubs! {
        fn is_journalled(&self) -> bool = false;
        fn begin(&mut self, _: &Site);
        fn inside<R>(&self, run: impl FnOnce() -> R) -> R = run();
        fn hand_over(&self);
    }

    #[inline(always)]
    pub(crate) fn poll<R>(
        &mut self,
        _: Option<&Site>,
        context: &mut Context<'_>,
        poll: impl FnOnce(&Self, &mut RoundContext<'_, '_>) -> R,
    ) -> R {
        poll(self, &mut RoundContext { context })
    }

    #[inline(always)]
    pub(crate) fn poll_inside<R>(
        &self,
        context: &mut Context<'_>,
        poll: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        poll(context)
    }

    #[inline]
    pub(crate) fn begin_round<S, C: Carry<S>>(&self, _: &mut S) -> bool {
        true
    }
}
