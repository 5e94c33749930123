//! A stage's behaviors in spawn order, indexed by what they wait for.
//!
//! Members are only appended, and are compacted once most have finished. So their order is spawn
//! order and id order, and no list ever needs sorting.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use super::bitset::BitSet;
use super::kind::StageKind;
use super::timers::{Timer, Timers};
use super::wakes::Wakes;
use crate::step::{self, BehaviorId, Exclusive, Head, NEVER, Nanos, Wants, lock};

pub(super) type HeadOf<K> = Head<<K as StageKind>::Event, <K as StageKind>::World>;

#[repr(align(64))] // One cache line.
pub(super) struct Member<K: StageKind> {
    task: Option<Exclusive<K::Task>>,
    pub(super) head: HeadOf<K>,
}

impl<K: StageKind> Member<K> {
    pub(super) fn new(task: Pin<Box<K::Task>>) -> Self {
        Self { task: Some(Exclusive::new(task)), head: Head::new() }
    }
}

/// The kinds of wait that have a set of their own.
const INDEXED: [Wants; 4] = [Wants::EVENTS, Wants::FRAMES, Wants::CONDITIONS, Wants::DUE];
/// Finished members and cancelled timers that are not worth a clean-up.
const SLACK: usize = 64;

pub(super) struct Roster<K: StageKind> {
    members: Vec<Member<K>>,
    live: usize,
    waiting: [BitSet; INDEXED.len()],
    /// Locked only by `next_deadline`, which tidies them behind a shared reference.
    timers: Mutex<Timers>,
    pub(super) wakes: Arc<Wakes>,
}

impl<K: StageKind> Roster<K> {
    pub(super) fn new() -> Self {
        let (waiting, wakes) = Default::default();
        Self { members: Vec::new(), live: 0, waiting, timers: Mutex::new(Timers::new()), wakes }
    }

    pub(super) fn live(&self) -> usize {
        self.live
    }

    /// One past the last member.
    pub(super) fn end(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub(super) fn head(&self, index: usize) -> &HeadOf<K> {
        &self.members[index].head
    }

    /// Adds a behavior that waits for nothing. Its id must be the greatest so far.
    pub(super) fn push(&mut self, member: Member<K>) -> usize {
        if self.members.len() == self.members.capacity() {
            // Doubling would waste up to a third of a crowd's memory.
            self.members.reserve_exact(self.members.len() / 4 + 4);
        }
        self.members.push(member);
        self.live += 1;
        self.waiting.iter_mut().for_each(|set| set.grow(self.members.len()));
        self.members.len() - 1
    }

    pub(super) fn find(&self, id: BehaviorId) -> Option<usize> {
        // Each id is at least one above the last, so a crowd spawned in one go needs no search.
        let gap = |from: BehaviorId, to: BehaviorId| {
            to.number()
                .checked_sub(from.number())
                .map(|gap| usize::try_from(gap).unwrap_or(usize::MAX))
        };
        let last = self.members.len().checked_sub(1)?;
        let high = gap(self.head(0).id(), id)?.min(last);
        let low = last.saturating_sub(gap(id, self.head(last).id())?);
        let index = low
            + self.members.get(low..=high)?.binary_search_by_key(&id, |it| it.head.id()).ok()?;
        self.members[index].task.is_some().then_some(index)
    }

    /// What any behavior waits for.
    #[inline]
    pub(super) fn wants(&self) -> Wants {
        let present = INDEXED.into_iter().zip(&self.waiting).filter(|(_, set)| !set.is_empty());
        present.fold(Wants::NONE, |all, (wants, _)| all | wants)
    }

    /// Whether any other member waits for a condition.
    #[inline(always)]
    pub(super) fn has_watchers_besides(&self, index: usize) -> bool {
        let [_, _, watchers, _] = &self.waiting;
        !watchers.is_empty()
            && watchers.len() > usize::from(self.head(index).wants().has(Wants::CONDITIONS))
    }

    /// The first member from `from` on that waits for any of `wanted`.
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

    /// The one way to change a behavior, so that the sets and timers follow. It does nothing to a
    /// finished member.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        index: usize,
        change: impl FnOnce(Pin<&mut K::Task>, &mut HeadOf<K>),
    ) {
        let Member { task: Some(task), head } = &mut self.members[index] else { return };
        let (old_wants, old_deadline) = (head.wants(), head.deadline());
        change(task.get(), head);
        let (wants, deadline) = (head.wants(), head.deadline());
        if wants != old_wants {
            self.refile(index, old_wants);
        }
        if deadline != old_deadline && deadline != NEVER {
            let timers = unlocked(&mut self.timers);
            timers.insert(Timer { deadline, member: index });
            if timers.len() > self.members.len() + self.members.len() / 2 + SLACK {
                self.rebuild_timers();
            }
        }
    }

    #[inline(never)]
    fn refile(&mut self, index: usize, old: Wants) {
        let member = &mut self.members[index];
        let new = member.head.wants();
        for (wants, set) in INDEXED.into_iter().zip(&mut self.waiting) {
            if old.has(wants) != new.has(wants) {
                set.set(index, new.has(wants));
            }
        }
        if new.has(Wants::FINISHED) {
            member.task = None;
            member.head.drop_annex();
            self.live -= 1;
        } else if new.has(Wants::ANNEXED) && !old.has(Wants::ANNEXED) {
            member.head.forward_wakes(self.wakes.waker_for(member.head.id()));
        }
    }

    #[cold]
    fn rebuild_timers(&mut self) {
        let timers = unlocked(&mut self.timers);
        timers.clear();
        let deadlines = self.members.iter().map(|member| member.head.deadline());
        for (member, deadline) in deadlines.enumerate().filter(|&(_, deadline)| deadline != NEVER) {
            timers.insert(Timer { deadline, member });
        }
    }

    pub(super) fn next_deadline(&self) -> Nanos {
        lock(&self.timers).earliest(|timer| is_live(&self.members, timer))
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
            prefetch_upcoming(&mut self.members, timers);
            if is_live(&self.members, &timer) {
                return Some(timer);
            }
        }
    }

    #[inline]
    pub(super) fn is_mostly_finished(&self) -> bool {
        self.members.len() > 2 * self.live + SLACK
    }

    /// Drops the finished members, which renumbers the others. Returns whether the stage has shrunk
    /// so far that it gave memory back.
    #[cold]
    pub(super) fn compact(&mut self) -> bool {
        self.members.retain(|member| member.task.is_some());
        let has_shrunk = self.members.capacity() > 4 * (self.live + SLACK);
        if has_shrunk {
            self.members.shrink_to(2 * self.live + SLACK);
            *unlocked(&mut self.timers) = Timers::new();
            self.waiting = Default::default();
        }
        for (wants, set) in INDEXED.into_iter().zip(&mut self.waiting) {
            set.clear();
            set.grow(self.live);
            let matching = self
                .members
                .iter()
                .enumerate()
                .filter(|(_, member)| member.head.wants().has(wants));
            matching.for_each(|(index, _)| set.set(index, true));
        }
        self.rebuild_timers();
        has_shrunk
    }
}

#[inline(always)]
fn unlocked(timers: &mut Mutex<Timers>) -> &mut Timers {
    timers.get_mut().unwrap_or_else(PoisonError::into_inner)
}

fn is_live<K: StageKind>(members: &[Member<K>], timer: &Timer) -> bool {
    members[timer.member].head.deadline() == timer.deadline
}

/// In a crowd, each wake is two cache misses in a row: the member, then the task that it points to.
#[inline(always)]
fn prefetch_upcoming<K: StageKind>(members: &mut [Member<K>], timers: &Timers) {
    if let Some(index) = timers.upcoming(16) {
        step::prefetch(members.as_ptr().wrapping_add(index).cast(), size_of::<Member<K>>());
    }
    if let Some(task) = timers.upcoming(8).and_then(|index| members[index].task.as_mut()) {
        step::prefetch(std::ptr::from_ref::<K::Task>(&task.get()).cast(), 128);
    }
}
