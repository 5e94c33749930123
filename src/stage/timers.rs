//! A timing wheel that gives out deadlines in exact order.
//!
//! Time is cut into grains. A timer waits in the bucket for the highest digit in which its grain
//! differs from the cursor's, and moves down when that bucket's earliest timer is due. Only the
//! timers of a due grain are sorted. Nothing is ever searched for: a cancelled timer stays until it
//! is due, stands in the way of the earliest live one, or the stage rebuilds the wheel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bitset::BitSet;
use crate::raw::prefetch;
use crate::state::{NEVER, Nanos};

/// A grain is about a millisecond.
const GRAIN_BITS: u32 = 20;
const DIGIT_BITS: u32 = 8;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = (Nanos::BITS - GRAIN_BITS).div_ceil(DIGIT_BITS) as usize;
/// How many due timers are lined up at once, so that the stage can prefetch their behaviors.
const BATCH: usize = 1024;
const CHUNK_LEN: usize = 15;
const NO_CHUNK: u32 = u32::MAX;

/// Ordered by deadline, then by member, which is spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Timer {
    pub(super) deadline: Nanos,
    /// Its index in the roster.
    pub(super) member: usize,
}

impl Timer {
    const NONE: Self = Self { deadline: NEVER, member: usize::MAX };
    const MEMBER_BITS: u32 = u64::BITS - GRAIN_BITS;

    /// Orders timers within one grain. Plain words sort without branches.
    fn key(self) -> u64 {
        self.deadline << Self::MEMBER_BITS | self.member as u64
    }

    fn from_key(grain: u64, key: u64) -> Self {
        let member = (key % (1 << Self::MEMBER_BITS)) as usize;
        Self { deadline: grain << GRAIN_BITS | key >> Self::MEMBER_BITS, member }
    }
}

/// Buckets are lists of chunks from one pool, so memory follows the timers from bucket to bucket.
#[derive(Clone, Copy)]
struct Chunk {
    timers: [Timer; CHUNK_LEN],
    next: u32,
}

#[derive(Clone, Copy)]
struct Bucket {
    earliest: Timer,
    head: u32,
    /// How many timers the head chunk holds. The others are full.
    head_len: u32,
}

impl Bucket {
    const EMPTY: Self = Self { earliest: Timer::NONE, head: NO_CHUNK, head_len: CHUNK_LEN as u32 };
}

pub(super) struct Timers {
    /// The latest grain whose timers have left the buckets.
    cursor: u64,
    occupied: BitSet,
    /// Level after level, up to the highest in use. So they are in time order.
    buckets: Vec<Bucket>,
    chunks: Vec<Chunk>,
    free_chunk: u32,
    /// Timers up to the cursor, in order. The first `taken` are gone.
    ready: Vec<Timer>,
    taken: usize,
    /// Room for sorting a grain.
    keys: Vec<u64>,
    /// Timers up to the cursor that came after `ready` was sorted, and those that `earliest` took
    /// out of their buckets.
    heap: BinaryHeap<Reverse<Timer>>,
    /// No timer is earlier than this.
    bound: Nanos,
    len: usize,
}

impl Timers {
    pub(super) fn new() -> Self {
        Self {
            cursor: 0,
            occupied: BitSet::default(),
            buckets: Vec::new(),
            chunks: Vec::new(),
            free_chunk: NO_CHUNK,
            ready: Vec::new(),
            taken: 0,
            keys: Vec::new(),
            heap: BinaryHeap::new(),
            bound: NEVER,
            len: 0,
        }
    }

    /// How many timers it holds, cancelled ones included.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Forgets every timer and keeps the memory.
    pub(super) fn clear(&mut self) {
        while let Some(index) = self.first_bucket() {
            self.take_bucket(index);
        }
        self.chunks.clear();
        self.ready.clear();
        self.heap.clear();
        (self.free_chunk, self.taken, self.bound, self.len) = (NO_CHUNK, 0, NEVER, 0);
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, timer: Timer) {
        self.len += 1;
        self.bound = self.bound.min(timer.deadline);
        if timer.deadline >> GRAIN_BITS <= self.cursor {
            self.heap.push(Reverse(timer));
        } else {
            self.file(timer);
        }
    }

    /// Whether a timer may be due at `limit`. This is all that an idle tick costs.
    #[inline]
    pub(super) fn may_be_due(&self, limit: Nanos) -> bool {
        self.bound <= limit
    }

    /// Takes the earliest timer, if it is due at `limit`.
    #[inline]
    pub(super) fn pop(&mut self, limit: Nanos) -> Option<Timer> {
        match self.ready.get(self.taken) {
            Some(&timer)
                if timer.deadline <= limit && self.heap.peek().is_none_or(|top| timer < top.0) =>
            {
                (self.taken, self.len) = (self.taken + 1, self.len - 1);
                Some(timer)
            }
            _ => self.pop_from_anywhere(limit),
        }
    }

    #[inline(never)]
    fn pop_from_anywhere(&mut self, limit: Nanos) -> Option<Timer> {
        if self.taken == self.ready.len() {
            self.refill(limit);
        }
        let (ready, in_heap) = (self.next_ready(), self.top_of_heap());
        let timer = ready.min(in_heap);
        if timer.deadline > limit {
            let in_buckets =
                self.first_bucket().map_or(NEVER, |it| self.buckets[it].earliest.deadline);
            self.bound = timer.deadline.min(in_buckets);
            return None;
        }
        if ready <= in_heap {
            self.taken += 1;
        } else {
            self.heap.pop();
        }
        self.len -= 1;
        Some(timer)
    }

    /// The member of a timer that will probably be taken `ahead` pops from now.
    #[inline]
    pub(super) fn upcoming(&self, ahead: usize) -> Option<usize> {
        self.ready.get(self.taken + ahead).map(|timer| timer.member)
    }

    /// The earliest deadline among the timers that `is_live` accepts. It forgets the others that it
    /// meets, and opens a bucket only once, so that asking again and again stays cheap.
    pub(super) fn earliest(&mut self, is_live: impl Fn(&Timer) -> bool) -> Nanos {
        while self.ready.get(self.taken).is_some_and(|timer| !is_live(timer)) {
            (self.taken, self.len) = (self.taken + 1, self.len - 1);
        }
        while self.heap.peek().is_some_and(|top| !is_live(&top.0)) {
            self.heap.pop();
            self.len -= 1;
        }
        loop {
            let sorted = self.next_ready().min(self.top_of_heap()).deadline;
            let Some(index) = self.first_bucket() else { return sorted };
            let unsorted = self.buckets[index].earliest;
            if sorted <= unsorted.deadline || is_live(&unsorted) {
                return sorted.min(unsorted.deadline);
            }
            self.drain_bucket(index, |wheel, timers| {
                for &timer in timers {
                    match is_live(&timer) {
                        true => wheel.heap.push(Reverse(timer)),
                        false => wheel.len -= 1,
                    }
                }
            });
        }
    }

    fn next_ready(&self) -> Timer {
        self.ready.get(self.taken).copied().unwrap_or(Timer::NONE)
    }

    fn top_of_heap(&self) -> Timer {
        self.heap.peek().map_or(Timer::NONE, |top| top.0)
    }

    fn first_bucket(&self) -> Option<usize> {
        self.occupied.next(0)
    }

    fn take_bucket(&mut self, index: usize) -> Bucket {
        self.occupied.set(index, false);
        std::mem::replace(&mut self.buckets[index], Bucket::EMPTY)
    }

    /// Puts a timer that is past the cursor into its bucket.
    #[inline(always)]
    fn file(&mut self, timer: Timer) {
        let grain = timer.deadline >> GRAIN_BITS;
        let level = match grain ^ self.cursor {
            near if near >> DIGIT_BITS == 0 => 0,
            near if near >> (2 * DIGIT_BITS) == 0 => 1,
            far => far.ilog2() / DIGIT_BITS,
        };
        let index = level as usize * DIGITS + (grain >> (level * DIGIT_BITS)) as usize % DIGITS;
        if self.buckets.get(index).is_none_or(|bucket| bucket.head_len == CHUNK_LEN as u32) {
            self.add_chunk(index);
        }
        let bucket = &mut self.buckets[index];
        self.chunks[bucket.head as usize].timers[bucket.head_len as usize] = timer;
        bucket.head_len += 1;
        if timer.deadline < bucket.earliest.deadline {
            bucket.earliest = timer;
        }
    }

    fn add_chunk(&mut self, bucket: usize) {
        if bucket >= self.buckets.len() {
            // Reserving all levels now keeps a later carry of the clock from allocating.
            self.buckets.reserve_exact(LEVELS * DIGITS - self.buckets.len());
            self.buckets.resize((bucket / DIGITS + 1) * DIGITS, Bucket::EMPTY);
            self.occupied.grow(LEVELS * DIGITS);
        }
        self.occupied.set(bucket, true);
        if self.free_chunk == NO_CHUNK {
            self.free_chunk =
                u32::try_from(self.chunks.len()).expect("fewer than 60 billion timers");
            self.chunks.push(Chunk { timers: [Timer::NONE; CHUNK_LEN], next: NO_CHUNK });
        }
        let (index, bucket) = (self.free_chunk, &mut self.buckets[bucket]);
        self.free_chunk = std::mem::replace(&mut self.chunks[index as usize].next, bucket.head);
        (bucket.head, bucket.head_len) = (index, 0);
    }

    /// Lines up the next grains that have a timer due at `limit`.
    #[inline(never)]
    fn refill(&mut self, limit: Nanos) {
        self.ready.clear();
        self.taken = 0;
        while self.ready.len() < BATCH
            && let Some(index) = self.first_bucket()
            && self.buckets[index].earliest.deadline <= limit
        {
            self.empty_bucket(index);
            self.keys.sort_unstable();
            let grain = self.cursor;
            self.ready.extend(self.keys.drain(..).map(|key| Timer::from_key(grain, key)));
        }
    }

    /// Moves the cursor to a bucket's earliest grain. That grain's timers go to `keys`, and the
    /// others move to lower levels.
    fn empty_bucket(&mut self, index: usize) {
        self.cursor = self.buckets[index].earliest.deadline >> GRAIN_BITS;
        self.drain_bucket(index, |wheel, timers| {
            if index < DIGITS {
                return wheel.keys.extend(timers.iter().map(|timer| timer.key()));
            }
            for &timer in timers {
                match timer.deadline >> GRAIN_BITS == wheel.cursor {
                    true => wheel.keys.push(timer.key()),
                    false => wheel.file(timer),
                }
            }
        });
    }

    /// Hands out a bucket's timers, a chunk at a time.
    #[inline(always)]
    fn drain_bucket(&mut self, index: usize, mut each: impl FnMut(&mut Self, &[Timer])) {
        let bucket = self.take_bucket(index);
        let (mut chunk, mut len) = (bucket.head, bucket.head_len as usize);
        while chunk != NO_CHUNK {
            let Chunk { timers, next } = self.chunks[chunk as usize];
            prefetch(self.chunks.as_ptr().wrapping_add(next as usize).cast(), size_of::<Chunk>());
            each(self, &timers[..len]);
            self.chunks[chunk as usize].next = self.free_chunk;
            (self.free_chunk, chunk, len) = (chunk, next, CHUNK_LEN);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::iter::from_fn;

    use super::{NEVER, Timer, Timers};
    use crate::state::advance;

    #[test]
    fn agrees_with_a_sorted_list_at_every_scale() {
        let is_live = |timer: &Timer| timer.member.is_multiple_of(3);
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut wheel, mut model, mut now) = (Timers::new(), Vec::<Timer>::new(), 0);
            let widest = random.u32(1..64);
            let span = |random: &mut fastrand::Rng| {
                let bits = random.u32(0..=widest);
                random.u64(..=1 << bits)
            };
            for _ in 0..100 {
                for _ in 0..random.usize(..40) {
                    let timer = Timer {
                        deadline: advance(now, span(&mut random)),
                        member: random.usize(..9),
                    };
                    wheel.insert(timer);
                    model.extend(Some(timer).filter(is_live));
                }
                model.sort_by(|a, b| b.cmp(a));
                if random.bool() {
                    assert_eq!(
                        wheel.earliest(is_live),
                        model.last().map_or(NEVER, |it| it.deadline)
                    );
                }

                let limit = advance(now, span(&mut random));
                // Stopping early leaves a half-taken batch for later inserts to merge with.
                for _ in 0..random.usize(..80) {
                    let expected = model.pop_if(|timer| timer.deadline <= limit);
                    assert!(expected.is_none() || wheel.may_be_due(limit));
                    assert_eq!(from_fn(|| wheel.pop(limit)).find(is_live), expected);
                    now = expected.map_or(limit, |timer| timer.deadline);
                }
                if random.u8(..50) == 0 {
                    wheel.clear();
                    model.clear();
                }
            }
            assert_eq!(wheel.len(), from_fn(|| wheel.pop(NEVER - 1)).count());
        }
    }

    #[test]
    fn asking_after_each_cancellation_looks_at_each_timer_a_few_times() {
        const COUNT: usize = 2_000;
        // In the heap, in one bucket, and in many.
        for (first, gap) in [(0, 1), (1 << 40, 1), (1 << 21, 1 << 20)] {
            let (mut wheel, looks) = (Timers::new(), Cell::new(0));
            let deadline = |member| first + gap * member as u64;
            (0..COUNT)
                .for_each(|member| wheel.insert(Timer { deadline: deadline(member), member }));
            for cancelled in 0..COUNT {
                let is_live = |timer: &Timer| {
                    looks.set(looks.get() + 1);
                    timer.member >= cancelled
                };
                assert_eq!(wheel.earliest(is_live), deadline(cancelled));
            }
            assert!(looks.get() < 5 * COUNT, "{}", looks.get());
        }
    }
}
