//! The hooks for parts that have a `Begin` entry, and for those with passes of their own.

use std::num::NonZeroU64;
use std::task::Poll;

use smallvec::SmallVec;

use super::current::{Journal, is_recorded, is_replaying, with_journal, with_log, with_replay};
use super::entry::{Number, Op};
use super::log::Log;
use super::marks;
use super::order::Trail;
use super::place::Place;
use crate::state::{Kind, Mode, Outcome, Site};
use crate::step;

/// Which `Begin` entry is a part's own. It has none before its first poll, or if nothing is recorded.
#[derive(Default)]
pub(crate) struct EntryId(Option<NonZeroU64>);

impl EntryId {
    #[inline]
    pub(super) fn number(&self) -> Option<Number> {
        self.0.map(|number| number.get() - 1)
    }

    pub(super) fn place(&self, log: &Log) -> Place {
        Place::of(std::ptr::from_ref(self).addr(), &log.home)
    }

    /// Call this at the top of every poll. Returns whether it is a recorded part's first.
    #[inline]
    pub(crate) fn begin(&mut self, kind: Kind, site: Site) -> bool {
        is_recorded() && self.0.is_none() && self.issue(kind, 0, site)
    }

    #[cold]
    pub(super) fn issue(&mut self, kind: Kind, argument: u64, site: Site) -> bool {
        let begin = |journal: &mut Journal| {
            let number = journal.begin(kind, argument, site)?;
            let log = &mut journal.log;
            let place = self.place(log);
            // A section that has given up keeps no entry.
            if let Some(entry) = log.sections[log.current].entries.last_mut()
                && entry.number == number
            {
                entry.place = place;
            }
            Some(number)
        };
        let number = with_journal(begin).flatten();
        self.0 = number.and_then(|number| NonZeroU64::new(number + 1));
        self.0.is_some()
    }

    /// Notes that the part's body begins now. In a replay, returns whether its time has come.
    pub(crate) fn open(&self, in_first_poll: bool) -> bool {
        let Some(of) = self.number() else { return !is_recorded() };
        if is_replaying() {
            return self.take_end(in_first_poll).is_some();
        }
        with_log(|log| {
            let site = log.find(of)?.site;
            Some(log.write(site, Op::End { of, in_first_poll, outcome: Outcome::Nothing }))
        });
        true
    }

    /// Whether the part ends now, which outside a replay `ends` says.
    #[inline]
    pub(crate) fn ends_if(&self, in_first_poll: bool, ends: bool) -> bool {
        if is_replaying() {
            return self.take_end(in_first_poll).is_some();
        }
        if ends {
            self.open(in_first_poll);
        }
        ends
    }

    pub(super) fn take_end(&self, is_first_poll: bool) -> Option<Outcome> {
        let number = self.number()?;
        with_replay(|replay, log| {
            let site = log.find(number)?.site;
            replay.take_if_due(log, (number, site), |head| match *head {
                Op::End { of, in_first_poll, outcome } => {
                    (of == number && in_first_poll == is_first_poll).then_some(outcome)
                }
                _ => None,
            })
        })
    }

    /// Keeps the part's latest state in its entry.
    #[inline]
    pub(crate) fn store<A: AsRef<[u64]>>(&self, words: impl FnOnce() -> A) {
        self.store_timed(|| (words(), 0));
    }

    /// Like [`store`](Self::store), with the word of a clock, unless that is 0.
    #[inline]
    pub(crate) fn store_timed<A: AsRef<[u64]>>(&self, state: impl FnOnce() -> (A, u64)) {
        if self.0.is_some() {
            let (words, clock) = state();
            self.store_words(words.as_ref(), clock);
        }
    }

    #[cold]
    fn store_words(&self, words: &[u64], clock: u64) {
        self.with_state(|state| {
            state.clear();
            state.extend_from_slice(words);
            state.extend(Some(clock).filter(|&word| word != 0));
        });
    }

    /// The state that was stored last, padded with zeros.
    pub(crate) fn load<A: AsMut<[u64]> + Default>(&self) -> A {
        self.load_timed().0
    }

    /// The state, and the word of its clock.
    pub(crate) fn load_timed<A: AsMut<[u64]> + Default>(&self) -> (A, u64) {
        let (mut words, mut clock) = (A::default(), 0);
        self.with_state(|state| {
            let slots = words.as_mut().iter_mut().chain([&mut clock]);
            slots.zip(&*state).for_each(|(word, saved)| *word = *saved);
        });
        (words, clock)
    }

    fn with_state(&self, access: impl FnOnce(&mut SmallVec<[u64; 2]>)) {
        with_log(|log| {
            if let Op::Begin { state, .. } = &mut log.find(self.number()?)?.op {
                access(state);
            }
            Some(())
        });
    }

    /// Runs `poll`, in which each `during` is one that this part can freeze.
    #[inline]
    pub(crate) fn around_states<R>(&self, poll: impl FnOnce() -> R) -> R {
        let _pop = self.number().and_then(|number| Pop::after(|log| &mut log.pausables, number));
        poll()
    }
}

impl Drop for EntryId {
    #[inline]
    fn drop(&mut self) {
        if let Some(number) = self.number() {
            note_dropped(number);
        }
    }
}

/// Nothing else shows that a foreign race has ended.
#[cold]
#[inline(never)]
fn note_dropped(part: Number) {
    if is_recorded() && !step::mode().contains(Mode::CANCELLING) {
        with_journal(|Journal { log, replay, order }| match replay {
            Some(replay) => replay.note_dropped(log, part),
            None if part >= order.step_began_at => marks::mark_if_lost(log, part),
            None => {}
        });
    }
}

/// Takes a number off one of the log's stacks again, also on unwinding.
struct Pop(fn(&mut Log) -> &mut Vec<u64>);

impl Pop {
    #[cold]
    fn after(stack: fn(&mut Log) -> &mut Vec<u64>, pushed: u64) -> Option<Self> {
        with_log(|log| stack(log).push(pushed)).map(|()| Self(stack))
    }
}

impl Drop for Pop {
    #[cold]
    fn drop(&mut self) {
        with_log(|log| self.0(log).pop());
    }
}

/// Runs `poll`, which polls a body once or more, with [`next_pass`] in between.
#[inline]
pub(crate) fn in_passes<R>(poll: impl FnOnce() -> R) -> R {
    let pass = if is_recorded() { with_log(Log::new_pass) } else { None };
    let _pop = pass.and_then(|pass| Pop::after(|log| &mut log.inner_passes, pass));
    poll()
}

#[inline]
pub(crate) fn next_pass() {
    if is_recorded() {
        Trail::None.set();
        with_log(|log| {
            let pass = log.new_pass();
            log.inner_passes.last_mut().map(|innermost| *innermost = pass)
        });
    }
}

/// Stands for [`in_passes`] in a replay: polls the body for as long as that takes entries.
#[cold]
pub(crate) fn replay_passes<T>(mut poll: impl FnMut() -> Poll<T>) -> Poll<T> {
    let position = || with_log(|log| log.next);
    loop {
        let before = position();
        let result = in_passes(&mut poll);
        if result.is_ready() || position() == before {
            return result;
        }
        step::note_progress();
    }
}
