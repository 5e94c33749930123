//! A timing wheel that gives out deadlines in exact order.
//!
//! Time is cut into grains. A timer waits in the bucket for the highest digit in which its grain
//! differs from the cursor's, and moves down when that bucket's earliest timer is due. Only the
//! timers of a due grain are sorted. Nothing is ever searched for: a cancelled timer stays until it
//! is due or the stage rebuilds the wheel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::step::{NEVER, Nanos};

/// A grain is about a quarter of a millisecond.
const GRAIN_BITS: u32 = 18;
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = (Nanos::BITS - GRAIN_BITS).div_ceil(DIGIT_BITS) as usize;
/// How many due timers are lined up at once, so that the stage can prefetch their behaviors.
const BATCH: usize = 1024;
const CHUNK_LEN: usize = 15;
const NO_CHUNK: u32 = u32::MAX;

/// Ordered by deadline, then by slot, which is spawn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Timer {
    pub(super) deadline: Nanos,
    pub(super) slot: usize,
}

impl Timer {
    const NONE: Self = Self { deadline: NEVER, slot: usize::MAX };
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
    occupied: [u64; LEVELS],
    buckets: Vec<Bucket>,
    chunks: Vec<Chunk>,
    free_chunk: u32,
    /// Timers up to the cursor, in order. The first `taken` are gone.
    ready: Vec<Timer>,
    taken: usize,
    /// Timers up to the cursor that came after `ready` was sorted.
    late: BinaryHeap<Reverse<Timer>>,
    /// No timer is earlier than this.
    bound: Nanos,
    len: usize,
}

impl Timers {
    pub(super) fn new() -> Self {
        Self {
            cursor: 0,
            occupied: [0; LEVELS],
            buckets: Vec::new(),
            chunks: Vec::new(),
            free_chunk: NO_CHUNK,
            ready: Vec::new(),
            taken: 0,
            late: BinaryHeap::new(),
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
        self.occupied = [0; LEVELS];
        self.buckets.fill(Bucket::EMPTY);
        self.chunks.clear();
        self.ready.clear();
        self.late.clear();
        (self.free_chunk, self.taken, self.bound, self.len) = (NO_CHUNK, 0, NEVER, 0);
    }

    #[inline]
    pub(super) fn insert(&mut self, timer: Timer) {
        self.len += 1;
        self.bound = self.bound.min(timer.deadline);
        if timer.deadline >> GRAIN_BITS <= self.cursor {
            self.late.push(Reverse(timer));
            return;
        }
        if self.buckets.is_empty() {
            self.buckets.resize(LEVELS * DIGITS, Bucket::EMPTY);
        }
        self.file(timer);
    }

    /// Whether a timer may be due at `limit`. This is all that an idle tick costs.
    #[inline]
    pub(super) fn may_be_due(&self, limit: Nanos) -> bool {
        self.bound <= limit
    }

    /// Takes the earliest timer, if it is due at `limit`.
    #[inline]
    pub(super) fn pop(&mut self, limit: Nanos) -> Option<Timer> {
        if self.taken == self.ready.len() && self.late.is_empty() {
            self.refill(limit);
        }
        let ready = self.ready.get(self.taken).copied().unwrap_or(Timer::NONE);
        let late = self.late.peek().map_or(Timer::NONE, |timer| timer.0);
        let timer = ready.min(late);
        if timer.deadline > limit {
            let in_buckets =
                self.first_bucket().map_or(NEVER, |it| self.buckets[it].earliest.deadline);
            self.bound = timer.deadline.min(in_buckets);
            return None;
        }
        if ready <= late {
            self.taken += 1;
        } else {
            self.late.pop();
        }
        self.len -= 1;
        Some(timer)
    }

    /// The slot of a timer that will probably be taken `ahead` pops from now.
    #[inline]
    pub(super) fn upcoming(&self, ahead: usize) -> Option<usize> {
        self.ready.get(self.taken + ahead).map(|timer| timer.slot)
    }

    /// The earliest deadline among the timers that `is_live` accepts.
    pub(super) fn earliest(&self, is_live: impl Fn(&Timer) -> bool) -> Nanos {
        let ready = self.ready[self.taken..].iter().copied().find(&is_live);
        let late = match self.late.peek() {
            Some(Reverse(top)) if is_live(top) => Some(*top),
            _ => self.late.iter().map(|timer| timer.0).filter(&is_live).min(),
        };
        let in_buckets = || {
            self.occupied_buckets().map(|index| self.buckets[index]).find_map(|bucket| {
                let scan = || self.timers_of(bucket).filter(&is_live).min();
                Some(bucket.earliest).filter(&is_live).or_else(scan)
            })
        };
        ready
            .into_iter()
            .chain(late)
            .min()
            .or_else(in_buckets)
            .map_or(NEVER, |timer| timer.deadline)
    }

    /// In time order.
    fn occupied_buckets(&self) -> impl Iterator<Item = usize> {
        self.occupied.iter().enumerate().flat_map(|(level, &bits)| {
            let remaining =
                std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining
                .take_while(|&bits| bits != 0)
                .map(move |bits| level * DIGITS + bits.trailing_zeros() as usize)
        })
    }

    fn first_bucket(&self) -> Option<usize> {
        let level = self.occupied.iter().position(|&bits| bits != 0)?;
        Some(level * DIGITS + self.occupied[level].trailing_zeros() as usize)
    }

    fn timers_of(&self, bucket: Bucket) -> impl Iterator<Item = Timer> {
        let chunk = |index: u32| self.chunks.get(index as usize);
        let chunks = std::iter::successors(chunk(bucket.head), move |it| chunk(it.next));
        let lens = std::iter::once(bucket.head_len as usize).chain(std::iter::repeat(CHUNK_LEN));
        chunks.zip(lens).flat_map(|(chunk, len)| chunk.timers[..len].iter().copied())
    }

    /// Puts a timer that is past the cursor into its bucket.
    #[inline(always)]
    fn file(&mut self, timer: Timer) {
        let grain = timer.deadline >> GRAIN_BITS;
        let level = ((grain ^ self.cursor) | 1).ilog2() / DIGIT_BITS;
        let digit = (grain >> (level * DIGIT_BITS)) as usize % DIGITS;
        let index = level as usize * DIGITS + digit;
        if self.buckets[index].head_len == CHUNK_LEN as u32 {
            self.occupied[level as usize] |= 1 << digit;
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
            let sorted = self.ready.len();
            self.empty_bucket(index);
            self.ready[sorted..]
                .sort_unstable_by_key(|it| u128::from(it.deadline) << 64 | it.slot as u128);
        }
    }

    /// Moves the cursor to a bucket's earliest grain. That grain's timers become ready, and the
    /// others move to lower levels.
    fn empty_bucket(&mut self, index: usize) {
        let bucket = std::mem::replace(&mut self.buckets[index], Bucket::EMPTY);
        self.occupied[index / DIGITS] &= !(1 << (index % DIGITS));
        self.cursor = bucket.earliest.deadline >> GRAIN_BITS;
        let (mut chunk, mut len) = (bucket.head, bucket.head_len as usize);
        while chunk != NO_CHUNK {
            for position in 0..len {
                let timer = self.chunks[chunk as usize].timers[position];
                if timer.deadline >> GRAIN_BITS == self.cursor {
                    self.ready.push(timer);
                } else {
                    self.file(timer);
                }
            }
            let next = std::mem::replace(&mut self.chunks[chunk as usize].next, self.free_chunk);
            (self.free_chunk, chunk, len) = (chunk, next, CHUNK_LEN);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{NEVER, Timer, Timers};
    use crate::step::advance;

    #[test]
    fn agrees_with_a_sorted_list_at_every_scale() {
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
                        slot: random.usize(..9),
                    };
                    wheel.insert(timer);
                    model.push(timer);
                }
                model.sort_by(|a, b| b.cmp(a));
                let is_live = |timer: &Timer| timer.slot.is_multiple_of(3);
                let earliest = model.iter().copied().rfind(is_live).map_or(NEVER, |it| it.deadline);
                assert_eq!(wheel.earliest(is_live), earliest);

                let limit = advance(now, span(&mut random));
                // Stopping early leaves a half-taken batch for later inserts to merge with.
                for _ in 0..random.usize(..80) {
                    let expected = model.pop_if(|timer| timer.deadline <= limit);
                    assert!(expected.is_none() || wheel.may_be_due(limit));
                    assert_eq!(wheel.pop(limit), expected);
                    now = expected.map_or(limit, |timer| timer.deadline);
                }
                assert_eq!(wheel.len(), model.len());
                if random.u8(..50) == 0 {
                    wheel.clear();
                    model.clear();
                }
            }
        }
    }
}
