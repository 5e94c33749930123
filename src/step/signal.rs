//! Where wakes from other threads land.

use std::sync::atomic::{AtomicU8, Ordering};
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
pub(super) struct Signal {
    state: AtomicU8,
    driver: WakerSlot,
}

impl Signal {
    pub(super) fn is_woken(&self) -> bool {
        self.state.load(Ordering::Acquire) & WOKEN != 0
    }

    /// Forgets earlier wakes, which the coming poll answers, and holds back later ones.
    pub(super) fn begin_poll(&self) {
        self.state.swap(STEPPING, Ordering::AcqRel);
    }

    pub(super) fn end_step(&self) {
        if self.state.fetch_and(!STEPPING, Ordering::AcqRel) == STEPPING | WOKEN {
            self.driver.wake();
        }
    }

    /// Passes wakes on to `waker` from now on, including one that has already come.
    pub(super) fn forward_to(&self, waker: Option<Waker>) {
        self.driver.set(waker);
        if self.is_woken() {
            self.driver.wake();
        }
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if self.state.fetch_or(WOKEN, Ordering::AcqRel) == 0 {
            self.driver.wake();
        }
    }
}
