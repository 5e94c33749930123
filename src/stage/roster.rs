//! A stage's behaviors in spawn order, indexed by what they wait for.
//!
//! Slots are only appended, and are compacted once most are empty. So slot order is spawn order is
//! id order, and no list ever needs sorting.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use super::bitset::BitSet;
use super::flavor::Flavor;
use super::inbox::Inbox;
use super::timers::{Timer, Timers};
use crate::step::{self, BehaviorId, Exclusive, Head, NEVER, Nanos, Wants, lock};

pub(super) type HeadOf<F> = Head<<F as Flavor>::Event, <F as Flavor>::World>;

#[repr(align(64))] // One cache line.
pub(super) struct Slot<F: Flavor> {
    task: Option<Exclusive<F::Task>>,
    pub(super) head: HeadOf<F>,
}

impl<F: Flavor> Slot<F> {
    pub(super) fn new(task: Pin<Box<F::Task>>) -> Self {
        Self { task: Some(Exclusive::new(task)), head: Head::new() }
    }
}

/// The kinds of wait that have a set of their own.
const INDEXED: [Wants; 4] = [Wants::EVENTS, Wants::FRAMES, Wants::CONDITIONS, Wants::DUE];
/// Empty slots and cancelled timers that are not worth a clean-up.
const SLACK: usize = 64;

pub(super) struct Roster<F: Flavor> {
    slots: Vec<Slot<F>>,
    live: usize,
    waiting: [BitSet; INDEXED.len()],
    /// Locked only by `next_deadline`, which tidies them behind a shared reference.
    timers: Mutex<Timers>,
    pub(super) inbox: Arc<Inbox>,
}

impl<F: Flavor> Roster<F> {
    pub(super) fn new() -> Self {
        let (waiting, inbox) = Default::default();
        Self { slots: Vec::new(), live: 0, waiting, timers: Mutex::new(Timers::new()), inbox }
    }

    pub(super) fn live(&self) -> usize {
        self.live
    }

    /// One past the last slot.
    pub(super) fn end(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(super) fn head(&self, index: usize) -> &HeadOf<F> {
        &self.slots[index].head
    }

    /// Adds a behavior that waits for nothing. Its id must be the greatest so far.
    pub(super) fn push(&mut self, slot: Slot<F>) -> usize {
        if self.slots.len() == self.slots.capacity() {
            // Doubling would waste up to a third of a crowd's memory.
            self.slots.reserve_exact(self.slots.len() / 4 + 4);
        }
        self.slots.push(slot);
        self.live += 1;
        self.waiting.iter_mut().for_each(|set| set.grow(self.slots.len()));
        self.slots.len() - 1
    }

    pub(super) fn find(&self, id: BehaviorId) -> Option<usize> {
        // Ids rise by at least one from slot to slot, so a crowd spawned in one go needs no search.
        let gap = |from: BehaviorId, to: BehaviorId| {
            to.number()
                .checked_sub(from.number())
                .map(|gap| usize::try_from(gap).unwrap_or(usize::MAX))
        };
        let last = self.slots.len().checked_sub(1)?;
        let high = gap(self.head(0).id(), id)?.min(last);
        let low = last.saturating_sub(gap(id, self.head(last).id())?);
        let index =
            low + self.slots.get(low..=high)?.binary_search_by_key(&id, |it| it.head.id()).ok()?;
        self.slots[index].task.is_some().then_some(index)
    }

    /// What any behavior waits for.
    #[inline]
    pub(super) fn wants(&self) -> Wants {
        let present = INDEXED.into_iter().zip(&self.waiting).filter(|(_, set)| !set.is_empty());
        present.fold(Wants::NONE, |all, (wants, _)| all | wants)
    }

    /// Whether any other slot waits for a condition.
    #[inline(always)]
    pub(super) fn has_watchers_besides(&self, index: usize) -> bool {
        let [_, _, watchers, _] = &self.waiting;
        !watchers.is_empty()
            && watchers.len() > usize::from(self.head(index).wants().has(Wants::CONDITIONS))
    }

    /// The first slot from `from` on that waits for any of `wanted`.
    #[inline(always)]
    pub(super) fn next_waiting(&self, wanted: Wants, from: usize) -> Option<usize> {
        let mut next = usize::MAX;
        for (wants, set) in INDEXED.into_iter().zip(&self.waiting) {
            if wanted.has(wants) {
                next = next.min(set.next(from).unwrap_or(usize::MAX));
            }
        }
        (next != usize::MAX).then_some(next)
    }

    /// The one way to change a behavior, so that the sets and timers follow. It does nothing to an
    /// empty slot.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        index: usize,
        change: impl FnOnce(Pin<&mut F::Task>, &mut HeadOf<F>),
    ) {
        let Slot { task: Some(task), head } = &mut self.slots[index] else { return };
        let (old_wants, old_deadline) = (head.wants(), head.deadline());
        change(task.get(), head);
        let (wants, deadline) = (head.wants(), head.deadline());
        if wants != old_wants {
            self.refile(index, old_wants);
        }
        if deadline != old_deadline && deadline != NEVER {
            let timers = unlocked(&mut self.timers);
            timers.insert(Timer { deadline, slot: index });
            if timers.len() > self.slots.len() + self.slots.len() / 2 + SLACK {
                self.rebuild_timers();
            }
        }
    }

    #[inline(never)]
    fn refile(&mut self, index: usize, old: Wants) {
        let slot = &mut self.slots[index];
        let new = slot.head.wants();
        for (wants, set) in INDEXED.into_iter().zip(&mut self.waiting) {
            if old.has(wants) != new.has(wants) {
                set.set(index, new.has(wants));
            }
        }
        if new.has(Wants::FINISHED) {
            slot.task = None;
            slot.head.drop_annex();
            self.live -= 1;
        } else if new.has(Wants::ANNEXED) && !old.has(Wants::ANNEXED) {
            slot.head.forward_wakes(self.inbox.waker_for(slot.head.id()));
        }
    }

    #[cold]
    fn rebuild_timers(&mut self) {
        let timers = unlocked(&mut self.timers);
        timers.clear();
        let deadlines = self.slots.iter().map(|slot| slot.head.deadline());
        for (slot, deadline) in deadlines.enumerate().filter(|&(_, deadline)| deadline != NEVER) {
            timers.insert(Timer { deadline, slot });
        }
    }

    pub(super) fn next_deadline(&self) -> Nanos {
        lock(&self.timers).earliest(|timer| is_live(&self.slots, timer))
    }

    #[inline]
    pub(super) fn may_have_due(&mut self, limit: Nanos) -> bool {
        unlocked(&mut self.timers).may_be_due(limit)
    }

    /// Takes the earliest live timer that is due at `limit`.
    #[inline]
    pub(super) fn pop_due(&mut self, limit: Nanos) -> Option<Timer> {
        let timers = unlocked(&mut self.timers);
        loop {
            let timer = timers.pop(limit)?;
            prefetch_upcoming(&mut self.slots, timers);
            if is_live(&self.slots, &timer) {
                return Some(timer);
            }
        }
    }

    #[inline]
    pub(super) fn is_mostly_empty(&self) -> bool {
        self.slots.len() > 2 * self.live + SLACK
    }

    /// Drops the empty slots, which renumbers the others. Returns whether the stage has shrunk so
    /// far that it gave memory back.
    #[cold]
    pub(super) fn compact(&mut self) -> bool {
        self.slots.retain(|slot| slot.task.is_some());
        let has_shrunk = self.slots.capacity() > 4 * (self.live + SLACK);
        if has_shrunk {
            self.slots.shrink_to(2 * self.live + SLACK);
            *unlocked(&mut self.timers) = Timers::new();
            self.waiting = Default::default();
        }
        for (wants, set) in INDEXED.into_iter().zip(&mut self.waiting) {
            set.clear();
            set.grow(self.live);
            let members =
                self.slots.iter().enumerate().filter(|(_, slot)| slot.head.wants().has(wants));
            members.for_each(|(index, _)| set.set(index, true));
        }
        self.rebuild_timers();
        has_shrunk
    }
}

#[inline(always)]
fn unlocked(timers: &mut Mutex<Timers>) -> &mut Timers {
    timers.get_mut().unwrap_or_else(PoisonError::into_inner)
}

fn is_live<F: Flavor>(slots: &[Slot<F>], timer: &Timer) -> bool {
    slots[timer.slot].head.deadline() == timer.deadline
}

/// In a crowd, each wake is two cache misses in a row: the slot, then the task that it points to.
#[inline(always)]
fn prefetch_upcoming<F: Flavor>(slots: &mut [Slot<F>], timers: &Timers) {
    if let Some(index) = timers.upcoming(16) {
        step::prefetch(slots.as_ptr().wrapping_add(index).cast(), size_of::<Slot<F>>());
    }
    if let Some(task) = timers.upcoming(8).and_then(|index| slots[index].task.as_mut()) {
        step::prefetch(std::ptr::from_ref::<F::Task>(&task.get()).cast(), 128);
    }
}
