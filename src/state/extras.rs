//! What most behaviors never need: a real waker, foreign wakers, an observer and a held-back panic.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Waker;

use super::note::{Note, Observer, Opened};
use super::wake::{WakeState, lock};

/// Made when a future first clones its waker, which may happen on any thread.
pub(crate) type LazyExtras = OnceLock<Box<Extras>>;

pub(crate) type Panic = Box<dyn Any + Send>;

pub(crate) struct Extras {
    pub(crate) wakes: Arc<WakeState>,
    pub(crate) waker: Waker,
    /// Whether a foreign future has ever cloned or woken the lent waker.
    pub(crate) has_met_foreign: AtomicBool,
    pub(crate) parked: Mutex<Parked>,
    pub(crate) observer: Mutex<Option<Box<dyn Observer>>>,
    pub(crate) exit_panic: Mutex<Option<ExitPanic>>,
}

pub(crate) struct ExitPanic {
    pub(crate) panic: Panic,
    /// Whether the thread was unwinding already.
    pub(crate) is_second: bool,
}

/// The wakers with which foreign combinators have polled our waits.
#[derive(Default)]
pub(crate) struct Parked {
    pub(crate) wakers: Vec<Waker>,
    /// How many have ever been parked or woken.
    pub(crate) traffic: u64,
    /// How often all have been woken, and how often that was for a change of view.
    pub(crate) sweeps: u64,
    pub(crate) view_changes: u64,
    /// Those of the whole pass.
    pub(crate) repolls: Repolls,
}

/// Counts the polls that follow a first one, and the counts of [`Parked`] from before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repolls {
    pub(crate) made: u64,
    pub(crate) traffic: u64,
    pub(crate) view_changes: u64,
}

impl Default for Extras {
    fn default() -> Self {
        let wakes = Arc::new(WakeState::default());
        let waker = Waker::from(Arc::clone(&wakes));
        let (has_met_foreign, parked, observer, exit_panic) = Default::default();
        Self { wakes, waker, has_met_foreign, parked, observer, exit_panic }
    }
}

impl Extras {
    /// How many clones of the waker are held by others.
    pub(crate) fn held_wakers(&self) -> usize {
        Arc::strong_count(&self.wakes) - 2
    }

    /// `None` unless the behavior is inspected.
    pub(crate) fn tell(&self, note: Note<'_>) -> Option<Opened> {
        lock(&self.observer).as_mut().map(|observer| observer.hear(note))
    }
}
