//! Where wakes from other threads land.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Wake, Waker};

/// Locks without regard to poison: no lock of ours guards a half-made change across user code.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A waker that, unlike an `AtomicWaker`, stays registered after it is woken.
#[derive(Default)]
pub(crate) struct WakerSlot(Mutex<Option<Waker>>);

impl WakerSlot {
    pub(crate) fn set(&self, waker: Option<Waker>) {
        // Wakers are user code, so they are dropped and woken outside the lock.
        let old = std::mem::replace(&mut *lock(&self.0), waker);
        drop(old);
    }

    pub(crate) fn wake(&self) {
        let waker = lock(&self.0).clone();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

const WOKEN: u8 = 1;
/// Wakes are held back during a step, which may well deal with them itself.
const STEPPING: u8 = 2;

#[derive(Default)]
pub(crate) struct WakeState {
    state: AtomicU8,
    count: AtomicU64,
    driver: WakerSlot,
}

impl WakeState {
    /// How many wakes there have ever been.
    pub(crate) fn count(&self) -> u64 {
        self.count.load(Ordering::Acquire)
    }

    pub(crate) fn is_woken(&self) -> bool {
        self.state.load(Ordering::Acquire) & WOKEN != 0
    }

    /// Takes the wakes that the coming poll answers, if there were any, and holds back later ones.
    pub(crate) fn begin_poll(&self) -> bool {
        self.state.swap(STEPPING, Ordering::AcqRel) & WOKEN != 0
    }

    pub(crate) fn end_step(&self) {
        if self.state.fetch_and(!STEPPING, Ordering::AcqRel) == STEPPING | WOKEN {
            self.driver.wake();
        }
    }

    /// Passes wakes on to `waker` from now on, including one that has already come.
    pub(crate) fn forward_to(&self, waker: Option<Waker>) {
        self.driver.set(waker);
        if self.is_woken() {
            self.driver.wake();
        }
    }
}

impl Wake for WakeState {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.count.fetch_add(1, Ordering::AcqRel);
        if self.state.fetch_or(WOKEN, Ordering::AcqRel) == 0 {
            self.driver.wake();
        }
    }
}
