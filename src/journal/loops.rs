//! The hooks for loops, each of which writes its current round in a section of its own.

use std::num::NonZeroU32;
use std::task::{Context, Waker};

use super::current::{
    Journal, diverge, is_recorded, is_replaying, with_journal, with_log, with_replay,
};
use super::entry::Op;
use super::log::{Log, Section, Unsavable};
use super::replay::Replay;
use crate::raw::real_waker_of;
use crate::state::{Carry, Kind, Site};

/// A loop's claim on its section. Dropping it forgets the section.
#[derive(Default)]
pub(crate) struct LoopLog {
    /// Section 0 is the top level's.
    section: Option<NonZeroU32>,
    serial: u32,
}

impl LoopLog {
    #[inline]
    pub(crate) fn is_journalled(&self) -> bool {
        self.section.is_some()
    }

    #[inline]
    fn with_section<R>(&self, access: impl FnOnce(&mut Log, usize) -> R) -> Option<R> {
        let section = self.section?.get() as usize;
        with_log(|log| (log.serial == self.serial).then(|| access(log, section)))?
    }

    /// Call this at the top of every poll.
    #[inline]
    pub(crate) fn begin(&mut self, site: &Site) {
        if is_recorded() {
            self.begin_recorded(site, false);
        }
    }

    /// [`begin`](Self::begin) and [`poll_inside`](Self::poll_inside) for the price of one test, for a
    /// poll that is all in rounds. A loop that could never forget any gives no `site`, and gets no section.
    #[inline]
    pub(crate) fn poll<R>(
        &mut self,
        site: Option<&Site>,
        context: &mut Context<'_>,
        poll: impl FnOnce(&Self, &mut RoundContext<'_, '_>) -> R,
    ) -> R {
        let mut context = RoundContext { context, lent: None };
        if let Some(site) = site.filter(|_| is_recorded())
            && self.begin_recorded(site, true)
        {
            context.use_real_waker();
        }
        let _leave = Leave(self);
        poll(self, &mut context)
    }

    #[inline]
    pub(crate) fn poll_inside<R>(
        &self,
        context: &mut Context<'_>,
        poll: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        let mut context = RoundContext { context, lent: None };
        if self.is_journalled() && self.enter() {
            context.use_real_waker();
        }
        let _leave = Leave(self);
        poll(context.context)
    }

    /// Returns whether it has entered a round that cannot be saved.
    #[cold]
    #[inline(never)]
    fn begin_recorded(&mut self, site: &Site, enters: bool) -> bool {
        let in_first_poll = !self.is_journalled();
        if in_first_poll {
            with_journal(|journal| *self = open_section(journal, site));
        }
        let begin = |log: &mut Log, section: usize| {
            log.sections[section].in_first_poll = in_first_poll;
            enters && log.enter(section)
        };
        self.with_section(begin) == Some(true)
    }

    /// Runs part of a round, so that what it writes goes into the loop's section.
    #[inline]
    pub(crate) fn inside<R>(&self, run: impl FnOnce() -> R) -> R {
        if self.is_journalled() {
            self.enter();
        }
        let _leave = Leave(self);
        run()
    }

    #[cold]
    #[inline(never)]
    fn enter(&self) -> bool {
        self.with_section(Log::enter) == Some(true)
    }

    #[cold]
    #[inline(never)]
    fn leave(&self) {
        self.with_section(|log, section| log.current = log.sections[section].outer);
    }

    /// Forgets the last round and notes a new one. In a replay, returns whether its time has come,
    /// and if so replaces `state` with the saved one. Call this [`inside`](Self::inside).
    #[inline]
    pub(crate) fn begin_round<S, C: Carry<S>>(&self, state: &mut S) -> bool {
        !self.is_journalled() || self.begin_recorded_round::<S, C>(state)
    }

    #[cold]
    fn begin_recorded_round<S, C: Carry<S>>(&self, state: &mut S) -> bool {
        if !is_replaying() {
            let carried = C::encode(state);
            self.with_section(|log, section| log.write_round(section, carried));
            return true;
        }
        let section = self.with_section(|_, section| section);
        let Some((site, carried)) = with_replay(|replay, log| take_round(replay, log, section?))
        else {
            return false;
        };
        let fits = carried.is_none_or(|carried| C::decode(&carried, state));
        if !fits {
            diverge(site, "this loop carries another type than the saved one");
        }
        fits
    }

    /// Gives the last round of a loop that has ended with a value to the section around it.
    #[inline]
    pub(crate) fn hand_over(&self) {
        if self.is_journalled() {
            self.with_section(Log::hand_over);
        }
    }

    #[cold]
    fn release(&mut self) {
        self.with_section(|log, index| {
            log.clear_section(index);
            log.sections[index].owner = None;
            log.unused_sections.push(index);
        });
    }
}

impl Drop for LoopLog {
    #[inline]
    fn drop(&mut self) {
        if self.is_journalled() {
            self.release();
        }
    }
}

/// A round that cannot be saved anyway has no use for the lent waker, on which a reactor would spin.
pub(crate) struct RoundContext<'a, 'w> {
    pub(crate) context: &'a mut Context<'w>,
    lent: Option<&'w Waker>,
}

impl RoundContext<'_, '_> {
    #[inline]
    fn use_real_waker(&mut self) {
        if let Some(real) = real_waker_of(self.context.waker()) {
            self.lent = Some(std::mem::replace(self.context, Context::from_waker(real)).waker());
        }
    }

    #[inline]
    pub(crate) fn end_round(&mut self) {
        if let Some(lent) = self.lent.take() {
            *self.context = Context::from_waker(lent);
        }
    }
}

impl Drop for RoundContext<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        self.end_round();
    }
}

/// Turns back to the section around a loop's, also on unwinding.
struct Leave<'a>(&'a LoopLog);

impl Drop for Leave<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.is_journalled() {
            self.0.leave();
        }
    }
}

fn open_section(journal: &mut Journal, site: Site) -> LoopLog {
    // After a divergence there is no entry, but the section still keeps the loop dormant.
    let number = journal.begin(Kind::Loop, 0, site).unwrap_or(0);
    let log = &mut journal.log;
    let index = log.unused_sections.pop().unwrap_or_else(|| {
        log.sections.push(Section::default());
        log.sections.len() - 1
    });
    log.sections[index].owner = Some((number, site));
    LoopLog { section: u32::try_from(index).ok().and_then(NonZeroU32::new), serial: log.serial }
}

/// Gives the loop's site, and the round's state if that was stored.
fn take_round(replay: &mut Replay, log: &mut Log, index: usize) -> Option<(Site, Option<Vec<u8>>)> {
    let Section { owner, in_first_poll: is_first_poll, has_round, .. } = log.sections[index];
    let (number, site) = owner?;
    if has_round && !matches!(replay.head().map(|it| &it.op), Some(Op::NextRound { .. })) {
        replay.diverge(
            Some(site),
            "a round of this loop ends, where the saved one was still running",
        );
    }
    let carried = replay.take_if_due(log, (number, site), |head| {
        let (of, in_first_poll, carried) = match *head {
            Op::Round { of, in_first_poll, ref carried } => (of, in_first_poll, Some(carried)),
            Op::NextRound { of, in_first_poll } => (of, in_first_poll, None),
            _ => return None,
        };
        (of == number && in_first_poll == is_first_poll).then(|| carried.cloned())
    })?;
    log.sections[index].has_round = true;
    Some((site, carried))
}

impl Log {
    /// Returns whether the section has given up.
    #[inline]
    fn enter(&mut self, index: usize) -> bool {
        let section = &mut self.sections[index];
        section.outer = std::mem::replace(&mut self.current, index);
        section.unsavable.is_some()
    }

    fn clear_section(&mut self, index: usize) {
        self.forget(index, 0);
        self.sections[index].states.clear();
        (self.sections[index].unsavable, self.sections[index].has_round) = (None, false);
    }

    fn write_round(&mut self, index: usize, carried: Result<Option<Vec<u8>>, String>) {
        let Section { owner: Some((of, site)), in_first_poll, .. } = self.sections[index] else {
            return;
        };
        if carried != Ok(None) {
            self.clear_section(index);
        }
        self.sections[index].has_round = true;
        match carried {
            Ok(Some(carried)) => _ = self.write(site, Op::Round { of, in_first_poll, carried }),
            Ok(None) => _ = self.write(site, Op::NextRound { of, in_first_poll }),
            Err(reason) => self.give_up(index, Unsavable::Unserializable { site, reason }),
        }
    }

    fn hand_over(&mut self, index: usize) {
        let outer = self.current;
        let Ok([from, to]) = self.sections.get_disjoint_mut([index, outer]) else { return };
        // Only what other branches wrote during this round needs sorting in.
        let first = from.entries.first().map_or(0, |entry| entry.number);
        let settled = to.entries.partition_point(|entry| entry.number < first);
        to.entries.append(&mut from.entries);
        to.states.append(&mut from.states);
        to.entries[settled..].sort_by_key(|entry| entry.number);
        if let Some(why) = to.unsavable.clone().or(from.unsavable.take()) {
            self.give_up(outer, why);
        }
    }
}
