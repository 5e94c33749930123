//! What a stage shares with its behaviors' parts and with other threads, whatever its types are.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, Weak};
use std::task::Waker;

use super::id::{BehaviorId, Site};
use super::key::{Key, Listeners};
use super::wake::{WakerSlot, lock};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// Made during a host call and on its thread. That call carries it out.
    Inside,
    /// Waits for the start of the next call, so that no other thread can keep one from returning.
    Outside,
}

const NO_THREAD: usize = 0;

/// A number that no other living thread has. It is cheaper to get than a `ThreadId`.
#[inline]
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

#[derive(Default)]
pub(crate) struct Board {
    /// Indexed by origin, as is `rung`. A ring counts as a request.
    has_requests: [AtomicBool; 2],
    rung: Mutex<[VecDeque<(BehaviorId, Key)>; 2]>,
    /// The thread that is in a host call. Only that thread can find itself here, so no order is needed.
    host_thread: AtomicUsize,
    pub(crate) host: WakerSlot,
    pub(crate) listeners: Mutex<Listeners<BehaviorId>>,
    /// The keys of the parts that have been polled under `Mode::NOTING_KEYS`.
    pub(crate) noted: Mutex<Vec<Key>>,
    /// What the step in progress is for, if it has a signal or a keyed event.
    signal: AtomicU64,
    /// Whether rings have caused one another for too long.
    pub(crate) has_run_away: AtomicBool,
    /// While set, rings stay queued.
    holds_rings: AtomicBool,
    /// The conditions that an audit has found changed.
    pub(crate) missed: Mutex<Vec<(BehaviorId, Site)>>,
}

impl Board {
    #[inline]
    pub(crate) fn begin_call(&self) {
        self.host_thread.store(this_thread(), Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn end_call(&self) {
        self.host_thread.store(NO_THREAD, Ordering::Relaxed);
    }

    pub(crate) fn origin(&self) -> Origin {
        let is_host = self.host_thread.load(Ordering::Relaxed) == this_thread();
        if is_host { Origin::Inside } else { Origin::Outside }
    }

    #[inline]
    pub(crate) fn has_requests(&self, origin: Origin) -> bool {
        self.has_requests[origin as usize].load(Ordering::Acquire)
    }

    #[inline]
    pub(crate) fn has_any_requests(&self) -> bool {
        self.has_requests(Origin::Outside) || self.has_requests(Origin::Inside)
    }

    /// Returns whether it had any before.
    #[inline]
    pub(crate) fn set_has_requests(&self, origin: Origin, has_any: bool) -> bool {
        self.has_requests[origin as usize].swap(has_any, Ordering::AcqRel)
    }

    #[inline]
    pub(crate) fn signal(&self) -> Key {
        Key(self.signal.load(Ordering::Relaxed))
    }

    pub(crate) fn set_signal(&self, key: Key) {
        self.signal.store(key.0, Ordering::Relaxed);
    }

    fn ring(&self, id: BehaviorId, key: Key) {
        let origin = self.origin();
        lock(&self.rung)[origin as usize].push_back((id, key));
        if !self.set_has_requests(origin, true) && origin == Origin::Outside {
            self.host.wake();
        }
    }

    /// Makes the rings from outside due, and returns how many they are.
    pub(crate) fn accept_rings(&self) -> usize {
        let [inside, outside] = &mut *lock(&self.rung);
        let count = outside.len();
        inside.append(outside);
        count
    }

    pub(crate) fn hold_rings(&self, holds: bool) {
        self.holds_rings.store(holds, Ordering::Relaxed);
        if self.has_rings() {
            self.set_has_requests(Origin::Inside, true);
        }
    }

    pub(crate) fn has_rings(&self) -> bool {
        if self.holds_rings.load(Ordering::Relaxed) {
            return false;
        }
        !lock(&self.rung)[Origin::Inside as usize].is_empty()
    }

    pub(crate) fn pop_ring(&self) -> Option<(BehaviorId, Key)> {
        lock(&self.rung)[Origin::Inside as usize].pop_front()
    }
}

/// Gets a waiting part polled again. On a stage that happens within the same host call.
pub(crate) enum Bell {
    Staged(Weak<Board>, BehaviorId, Key),
    Plain(Waker),
}

impl Bell {
    pub(crate) fn ring(self) {
        match self {
            Self::Staged(board, id, key) => board.upgrade().map_or((), |board| board.ring(id, key)),
            Self::Plain(waker) => waker.wake(),
        }
    }
}
