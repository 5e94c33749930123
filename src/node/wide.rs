//! The branches of a `Vec`. If they are many, a pass polls only those that it concerns.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::pin::Pin;
use std::task::Context;

use super::child::stay_reachable;
use super::key_index::KeyIndex;
use crate::journal::{self, Routes};
use crate::opaque::opaque_debug;
use crate::raw::{self, pinned_range};
use crate::state::{Alerts, Asks, ClockId, Key, Mode, Nanos, Wants};
use crate::step;

/// From this many branches on, there is an index.
pub(super) const WIDE: usize = 32;
/// How many branches share an entry of the index, and how many entries share one above them.
const GROUP: usize = 8;

/// It is `pub` only because sealed traits mention it.
pub struct Many<B> {
    branches: Pin<Box<[B]>>,
    index: Option<Box<Index>>,
}

opaque_debug!(Many<B>);

impl<B> FromIterator<B> for Many<B> {
    fn from_iter<I: IntoIterator<Item = B>>(branches: I) -> Self {
        let branches = Box::into_pin(branches.into_iter().collect::<Box<[B]>>());
        let index = (branches.len() >= WIDE).then(|| Box::new(Index::new(branches.len())));
        Self { branches, index }
    }
}

impl<B> Many<B> {
    pub(crate) fn branches(&mut self) -> Pin<&mut [B]> {
        self.branches.as_mut()
    }

    /// Gives `poll` runs of branches in written order, each with the position of its first, until it
    /// breaks. It says whether all of a run have ended, and this says whether all of them have.
    #[inline]
    pub(crate) fn poll<T>(
        &mut self,
        context: &mut Context<'_>,
        mut poll: impl FnMut(usize, Pin<&mut [B]>, &mut Context<'_>) -> ControlFlow<T, bool>,
    ) -> ControlFlow<T, bool> {
        let mut branches = self.branches.as_mut();
        // On a plain executor, nothing says what a poll is for.
        let Some(index) = self.index.as_mut().filter(|_| raw::is_busy()) else {
            return poll(0, branches, context);
        };
        let is_foreign = stay_reachable(context);
        index.poll(is_foreign, &mut |group| {
            let run = members(group, branches.len());
            poll(run.start, pinned_range(branches.as_mut(), run), context)
        })
    }
}

pub(super) fn members(group: usize, count: usize) -> Range<usize> {
    group * GROUP..count.min((group + 1) * GROUP)
}

/// What some branches asked for when they were last polled.
#[derive(Clone, Copy)]
struct Summary {
    asks: Asks,
    /// What is wanted by those whose keys are not in the index.
    unlisted: Wants,
    /// Some asked for nothing, as a future does that relies on being polled in every step.
    has_silent: bool,
    have_ended: bool,
}

impl Summary {
    const OF_NONE: Self =
        Self { asks: Asks::NOTHING, unlisted: Wants::empty(), has_silent: false, have_ended: true };

    fn and(self, other: Self) -> Self {
        Self {
            asks: self.asks.and(other.asks),
            unlisted: self.unlisted | other.unlisted,
            has_silent: self.has_silent | other.has_silent,
            have_ended: self.have_ended & other.have_ended,
        }
    }
}

/// Which branches a pass concerns.
struct Concern {
    is_all: bool,
    /// The count of wakes when it began.
    wakes: u64,
    wants: Wants,
    /// Of those who want this, it concerns only the ones on its key.
    by_key: Wants,
    has_key: bool,
    now: Nanos,
}

impl Concern {
    fn of_pass(is_all: bool, has_key: bool) -> Self {
        let mode = step::mode();
        let mut by_key = Wants::empty();
        by_key.set(Wants::EVENTS, mode.contains(Mode::KEYED));
        by_key.set(Wants::SIGNALS, mode.contains(Mode::SIGNAL));
        let mut wants = Wants::CONDITIONS;
        wants.set(Wants::EVENTS, mode.intersects(Mode::EVENT | Mode::HAS_MAIL));
        wants.set(Wants::SIGNALS, mode.contains(Mode::LOOKING));
        wants.set(Wants::FRAMES, mode.contains(Mode::FRAME));
        if !has_key {
            wants |= by_key;
        }
        Self { is_all, wakes: step::wakes(), wants, by_key, has_key, now: step::now() }
    }

    fn covers(&self, Summary { asks, unlisted, has_silent, .. }: Summary) -> bool {
        let is_wanted = asks.wants.intersects(self.wants) || unlisted.intersects(self.by_key);
        self.is_all || has_silent || is_wanted || asks.deadline <= self.now
    }
}

/// A tree of summaries, the groups' first.
pub(super) struct Index {
    levels: Vec<Vec<Summary>>,
    /// The clock and the count of wakes for which the summaries hold, if they hold at all.
    holds_for: Option<(ClockId, u64)>,
    /// Set from the first poll of a replay on.
    routes: Option<Routes>,
    /// It learns only in passes that have a key, so that other passes pay nothing for it.
    keys: KeyIndex,
    /// The groups on the key of this pass.
    found: Vec<usize>,
}

type PollGroup<'a, T> = &'a mut dyn FnMut(usize) -> ControlFlow<T, bool>;

impl Index {
    pub(super) fn new(branches: usize) -> Self {
        let above = |&count: &usize| (count > 1).then(|| count.div_ceil(GROUP));
        let counts = std::iter::successors(above(&branches), above);
        let levels = counts.map(|count| vec![Summary::OF_NONE; count]).collect();
        Self { levels, holds_for: None, routes: None, keys: KeyIndex::default(), found: Vec::new() }
    }

    pub(super) fn capacity(&self) -> usize {
        self.levels[0].len() * GROUP
    }

    /// Makes the next poll reach `branch`, whatever that has asked for.
    pub(super) fn stir(&mut self, mut branch: usize) {
        for level in &mut self.levels {
            branch /= GROUP;
            level[branch].has_silent = true;
        }
    }

    fn stir_those_on(&mut self, key: Key) {
        self.keys.find(key, &mut self.found);
        while let Some(group) = self.found.pop() {
            self.stir(group * GROUP);
        }
    }

    /// Makes the next poll reach all branches.
    pub(super) fn forget(&mut self) {
        self.holds_for = None;
    }

    pub(super) fn poll<T>(
        &mut self,
        is_foreign: bool,
        poll: PollGroup<'_, T>,
    ) -> ControlFlow<T, bool> {
        if journal::is_replaying() {
            return self.replay(poll);
        }
        self.routes = None;
        // Waits under a foreign combinator ask only in some polls, and a freeze changes the states.
        let is_plain = || !is_foreign && !step::has_alert(Alerts::FOREIGN) && step::may_end();
        let (mode, moment) = (step::mode(), Some((step::clock(), step::wakes())));
        // `run` is showing every foreign future another waker.
        let is_probed = mode.contains(Mode::NEEDS_LENT_WAKER) && !journal::is_recorded();
        let is_watched = mode.contains(Mode::INSPECTED) || is_probed || Routes::needs_all();
        let is_all = self.holds_for.take() != moment || !is_plain() || is_watched;
        let key = KeyIndex::key_of_pass();
        key.into_iter().for_each(|key| self.stir_those_on(key));
        KeyIndex::note_any_key();
        let concern = &mut Concern::of_pass(is_all, key.is_some());
        let whole = self.visit(self.levels.len() - 1, 0, concern, poll)?;
        self.holds_for = moment.filter(|_| is_plain());
        step::ask(whole.asks);
        Continue(whole.have_ended)
    }

    /// Brings the entries in one group of `level` up to date, and returns their sum.
    fn visit<T>(
        &mut self,
        level: usize,
        group: usize,
        concern: &mut Concern,
        poll: PollGroup<'_, T>,
    ) -> ControlFlow<T, Summary> {
        let mut sum = Summary::OF_NONE;
        for entry in members(group, self.levels[level].len()) {
            if concern.covers(self.levels[level][entry]) {
                self.levels[level][entry] = match level.checked_sub(1) {
                    Some(below) => self.visit(below, entry, concern, poll)?,
                    None => {
                        let summary = self.poll_group(entry, concern.has_key, poll)?;
                        // It may have woken a foreign future in a later branch.
                        concern.is_all = concern.is_all || step::wakes() != concern.wakes;
                        summary
                    }
                };
            }
            sum = sum.and(self.levels[level][entry]);
        }
        Continue(sum)
    }

    fn poll_group<T>(
        &mut self,
        group: usize,
        has_key: bool,
        poll: PollGroup<'_, T>,
    ) -> ControlFlow<T, Summary> {
        let (flow, asks) =
            step::apart(
                || if has_key { self.keys.learn(group, || poll(group)) } else { poll(group) },
            );
        // At once, so that a later branch's write finds this one's conditions.
        step::ask(asks);
        let (have_ended, unlisted) = (flow?, if has_key { Wants::empty() } else { asks.wants });
        let has_silent = !have_ended && asks == Asks::NOTHING;
        Continue(Summary { asks, unlisted, has_silent, have_ended })
    }

    fn replay<T>(&mut self, poll: PollGroup<'_, T>) -> ControlFlow<T, bool> {
        let (groups, is_first_poll) = (&mut self.levels[0], self.routes.is_none());
        let routes = self.routes.get_or_insert_default();
        let (mut from, mut has_any_ended) = (0, false);
        while let Some(group) = if is_first_poll { Some(from) } else { routes.next(from) }
            && let Some(summary) = groups.get_mut(group)
        {
            summary.have_ended = routes.visit(group, || poll(group))?;
            (from, has_any_ended) = (group + 1, has_any_ended || summary.have_ended);
        }
        Continue(has_any_ended && groups.iter().all(|it| it.have_ended))
    }
}
