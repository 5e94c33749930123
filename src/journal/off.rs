//! The journal without the feature `save`: its types have no size, and its hooks do nothing.

use std::task::{Context, Poll};

use crate::raw::Scope;
use crate::state::{BehaviorId, Carry, ForkKind, Kind, Nanos, Outcome, Site};
use crate::stubs::stubs;

stubs! {
    fn is_recorded() -> bool = false;
    fn is_replaying() -> bool = false;
    fn is_journalled() -> bool = false;
    fn has_part<E: ?Sized, W: ?Sized>(_: Scope<E, W>, _: Site) -> bool = unreachable!();
    fn diverge(_: Site, _: &str);
    fn refuse(_: Site, _: &'static str);
    fn on_event_alone<R>(_: Site, run: impl FnOnce() -> R) -> R = run();
    fn unrecorded<R>(run: impl FnOnce() -> R) -> R = run();
    fn with<E: ?Sized, W: ?Sized, R>(_: Scope<E, W>, _: Site, _: impl FnOnce(&mut W) -> R) -> R = unreachable!();
    fn get<E: ?Sized, W: ?Sized, R>(_: Scope<E, W>, _: Site, _: impl FnOnce(&W) -> R) -> R = unreachable!();
    fn now(_: Site) -> Nanos = unreachable!();
    fn keep_event(_: Site) -> Outcome = unreachable!();
    fn kept_event<E: ?Sized>(_: BehaviorId, _: Outcome) -> Option<Box<E>> = None;
    fn poll_wait<M, T>(
        _: (&mut EntryId, Kind, Site),
        _: &mut M,
        _: impl Fn(&mut M) -> Poll<T>,
        _: (impl Fn(&T, Site) -> Outcome, impl Fn(Outcome) -> Option<T>)
    ) -> Poll<T> = unreachable!();
    fn follows_closely<M>(_: &EntryId, _: Kind, _: &M) -> bool = false;
    fn note_plain_end(_: &EntryId, _: &Site);
    fn begin_fork();
    fn keep_fork();
    fn begin_branch();
    fn end_fork(_: ForkKind, _: Site);
    fn retries() -> bool = false;
    fn in_passes<R>(poll: impl FnOnce() -> R) -> R = poll();
    fn next_pass();
    fn replay_passes<T>(_: impl FnMut() -> Poll<T>) -> Poll<T> = unreachable!();
}

#[derive(Default)]
pub(crate) struct EntryId {}

impl EntryId {
    stubs! {
        fn begin(&mut self, _: Kind, _: Site) -> bool = false;
        fn open(&self, _: bool) -> bool = true;
        fn ends_if(&self, _: bool, ends: bool) -> bool = ends;
        fn store<A>(&self, _: impl FnOnce() -> A);
        fn store_timed<A>(&self, _: impl FnOnce() -> (A, u64));
        fn load<A>(&self) -> A = unreachable!();
        fn load_timed<A>(&self) -> (A, u64) = unreachable!();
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
pub(crate) struct Latest {}

impl Latest {
    stubs! {
        fn with<E: ?Sized, W: ?Sized, R>(&mut self, _: Scope<E, W>, _: Site, _: impl FnOnce(&mut W) -> R) -> Option<R> = unreachable!();
    }
}

#[derive(Default)]
pub(crate) struct Obstacle {}

impl Obstacle {
    stubs! {
        fn set(&mut self, _: bool, _: Site, _: &'static str);
    }
}

pub(crate) struct Arrival {}

impl Arrival {
    stubs! {
        fn write(_: &EntryId, _: Site) -> Self = Self {};
        fn replay(_: &EntryId) -> Option<(Self, Outcome)> = None;
        fn take(self) -> Outcome = Outcome::Nothing;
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

    #[inline]
    pub(crate) fn poll<R>(
        &mut self,
        _: Option<&Site>,
        context: &mut Context<'_>,
        poll: impl FnOnce(&Self, &mut RoundContext<'_, '_>) -> R,
    ) -> R {
        poll(self, &mut RoundContext { context })
    }

    #[inline]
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
