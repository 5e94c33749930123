//! A stage's behaviors in spawn order, indexed by what they wait for.
//!
//! Members are only appended, and are compacted once most have finished. So their order is spawn
//! order and id order, and no list ever needs sorting.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use sync_wrapper::SyncWrapper;

use super::bitset::BitSet;
use super::fault::Faults;
use super::kind::StageKind;
use super::timers::{Timer, Timers};
use super::wakes::Wakes;
use crate::raw::prefetch;
use crate::state::{BehaviorId, NEVER, Nanos, TaskFlags, lock};
use crate::step::TaskHeader;

pub(super) type HeaderOf<K> = TaskHeader<<K as StageKind>::Event, <K as StageKind>::World>;

#[repr(align(64))] // One cache line.
pub(super) struct Member<K: StageKind> {
    task: Option<SyncWrapper<Pin<Box<K::Task>>>>,
    pub(super) header: HeaderOf<K>,
}

impl<K: StageKind> Member<K> {
    pub(super) fn new(task: Pin<Box<K::Task>>) -> Self {
        Self { task: Some(SyncWrapper::new(task)), header: TaskHeader::new() }
    }

    /// A poll goes from each future to the one inside it, and would miss the cache once for each.
    #[inline]
    fn prefetch_task(&mut self) {
        const SMALL: usize = 128;
        const MOST: usize = 2048;
        if let Some(task) = &mut self.task {
            let task: &K::Task = task.get_mut();
            let start = std::ptr::from_ref(task).cast();
            // A constant length needs no loop.
            match size_of_val(task) {
                ..=SMALL => prefetch(start, SMALL),
                size => prefetch(start, size.min(MOST)),
            }
        }
    }
}

/// The kinds of wait that have a set of their own.
const INDEXED: [TaskFlags; 4] =
    [TaskFlags::EVENTS, TaskFlags::FRAMES, TaskFlags::CONDITIONS, TaskFlags::DUE];
/// Finished members and cancelled timers that are not worth a clean-up.
const SLACK: usize = 64;

pub(super) struct Roster<K: StageKind> {
    members: Vec<Member<K>>,
    live: usize,
    waiting: [BitSet; INDEXED.len()],
    /// Locked only by `next_deadline`, which tidies them behind a shared reference.
    timers: Mutex<Timers>,
    pub(super) wakes: Arc<Wakes>,
    pub(super) faults: Faults,
}

impl<K: StageKind> Roster<K> {
    pub(super) fn new() -> Self {
        let (waiting, wakes, faults) = Default::default();
        Self {
            members: Vec::new(),
            live: 0,
            waiting,
            timers: Mutex::new(Timers::new()),
            wakes,
            faults,
        }
    }

    pub(super) fn live(&self) -> usize {
        self.live
    }

    /// One past the last member.
    pub(super) fn end(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub(super) fn header(&self, index: usize) -> &HeaderOf<K> {
        &self.members[index].header
    }

    /// For a member that is about to be polled, if there is one at `index`.
    #[inline]
    pub(super) fn prefetch(&mut self, index: usize) {
        if let Some(member) = self.members.get_mut(index) {
            member.prefetch_task();
        }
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
        let high = gap(self.header(0).id(), id)?.min(last);
        let low = last.saturating_sub(gap(id, self.header(last).id())?);
        let index = low
            + self.members.get(low..=high)?.binary_search_by_key(&id, |it| it.header.id()).ok()?;
        self.members[index].task.is_some().then_some(index)
    }

    /// What any behavior waits for.
    #[inline]
    pub(super) fn wants(&self) -> TaskFlags {
        let present = INDEXED.into_iter().zip(&self.waiting).filter(|(_, set)| !set.is_empty());
        present.fold(TaskFlags::empty(), |all, (wants, _)| all | wants)
    }

    #[inline]
    pub(super) fn has_watchers(&self) -> bool {
        let [_, _, watchers, _] = &self.waiting;
        !watchers.is_empty()
    }

    /// Whether any other member waits for a condition.
    #[inline(always)]
    pub(super) fn has_watchers_besides(&self, index: usize) -> bool {
        let [_, _, watchers, _] = &self.waiting;
        watchers.len() > usize::from(self.header(index).has(TaskFlags::CONDITIONS))
    }

    /// The first member from `from` on that waits for any of `wanted`, and as bits those that do so
    /// from there to the next multiple of 64.
    pub(super) fn next_waiting(&self, wanted: TaskFlags, from: usize) -> Option<(usize, u64)> {
        let sets = INDEXED.into_iter().zip(&self.waiting);
        let sets = sets.filter(|(flag, _)| wanted.contains(*flag)).map(|(_, set)| set);
        let first = sets.clone().filter_map(|set| set.next(from)).min()?;
        Some((first, sets.fold(0, |bits, set| bits | set.word(first / 64)) >> (first % 64)))
    }

    /// The one way to change a behavior, so that the sets, timers and faults follow. It does nothing to a
    /// finished member.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        index: usize,
        change: impl FnOnce(Pin<&mut K::Task>, &mut HeaderOf<K>),
    ) {
        let Member { task: Some(task), header } = &mut self.members[index] else { return };
        let (old_flags, old_deadline) = (header.schedule.flags, header.deadline());
        let change = AssertUnwindSafe(|| change(task.get_mut().as_mut(), header));
        if let Err(panic) = catch_unwind(change) {
            self.faults.record(header, panic);
        }
        let (flags, deadline) = (header.schedule.flags, header.deadline());
        if flags != old_flags {
            self.refile(index, old_flags);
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
    fn refile(&mut self, index: usize, old: TaskFlags) {
        let Member { task, header } = &mut self.members[index];
        for (flag, set) in INDEXED.into_iter().zip(&mut self.waiting) {
            if old.contains(flag) != header.has(flag) {
                set.set(index, header.has(flag));
            }
        }
        if header.has(TaskFlags::FINISHED) {
            *task = None;
            self.live -= 1;
            if let Some(held_back) = header.take_held_panic() {
                self.faults.record(header, held_back);
            }
            header.drop_extras();
        } else if header.has(TaskFlags::HAS_EXTRAS) && !old.contains(TaskFlags::HAS_EXTRAS) {
            header.forward_wakes(self.wakes.waker_for(header.id()));
        }
    }

    #[cold]
    fn rebuild_timers(&mut self) {
        let timers = unlocked(&mut self.timers);
        timers.clear();
        let deadlines = self.members.iter().map(|member| member.header.deadline());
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
            let matching =
                self.members.iter().enumerate().filter(|(_, member)| member.header.has(wants));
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
    members[timer.member].header.deadline() == timer.deadline
}

/// In a crowd, each wake is two cache misses in a row: the member, then the task that it points to.
#[inline(always)]
fn prefetch_upcoming<K: StageKind>(members: &mut [Member<K>], timers: &Timers) {
    if let Some(index) = timers.upcoming(16) {
        prefetch(members.as_ptr().wrapping_add(index).cast(), size_of::<Member<K>>());
    }
    if let Some(index) = timers.upcoming(8) {
        members[index].prefetch_task();
    }
}
