//! The state that most behaviors never need: a real waker, foreign wakers and a probe.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::task::Waker;

use super::Wants;
use super::probe::{Listener, Note, Opened};
use super::record::ledger;
use super::signal::{Signal, lock};

/// Made when a future first clones its waker, which may happen on any thread.
pub(crate) type LazyAnnex = OnceLock<Box<Annex>>;

/// The most times that one step polls again for foreign combinators that woke themselves.
const MAX_REPOLLS: usize = 10_000;
/// Re-polls allowed beyond one for each foreign waker.
const SPARE_REPOLLS: usize = 4;

pub(crate) struct Annex {
    pub(super) signal: Arc<Signal>,
    waker: Waker,
    parked: Mutex<Parked>,
    probe: Mutex<Option<Box<dyn Listener>>>,
}

/// The wakers with which foreign combinators polled our waits. Every step wakes them all first, so
/// that those waits see its input and ask for the next, like any other wait.
#[derive(Default)]
struct Parked {
    wakers: Vec<Waker>,
    roused: usize,
    repolls: usize,
}

impl Default for Annex {
    fn default() -> Self {
        let signal = Arc::new(Signal::default());
        let waker = Waker::from(Arc::clone(&signal));
        Self { signal, waker, parked: Mutex::default(), probe: Mutex::default() }
    }
}

impl Annex {
    pub(super) fn waker(&self) -> &Waker {
        &self.waker
    }

    pub(super) fn probe(&self) -> MutexGuard<'_, Option<Box<dyn Listener>>> {
        lock(&self.probe)
    }

    /// `None` unless the behavior is inspected.
    pub(super) fn tell(&self, note: Note<'_>) -> Option<Opened> {
        self.probe().as_mut().map(|probe| probe.hear(note))
    }

    pub(super) fn park(&self, waker: &Waker) {
        let waker = waker.clone();
        let mut parked = lock(&self.parked);
        if !parked.wakers.last().is_some_and(|last| last.will_wake(&waker)) {
            parked.wakers.push(waker);
        }
    }

    pub(super) fn rouse(&self) {
        let mut wakers = std::mem::take(&mut lock(&self.parked).wakers);
        let count = wakers.len();
        wakers.iter().for_each(Waker::wake_by_ref);
        wakers.clear();
        let mut parked = lock(&self.parked);
        parked.roused += count;
        // Keeps the capacity, so that a warm step allocates nothing.
        wakers.append(&mut parked.wakers);
        parked.wakers = wakers;
    }

    pub(super) fn begin_step(&self) {
        self.signal.begin_poll();
        let mut parked = lock(&self.parked);
        (parked.roused, parked.repolls) = (0, 0);
        if !parked.wakers.is_empty() {
            drop(parked);
            self.rouse();
            self.signal.begin_poll();
        }
    }

    /// `FuturesUnordered` may stop half way through its children and wake itself.
    pub(super) fn foreign_progress(&self) -> ForeignProgress {
        let wants =
            ledger(|ledger| ledger.wants.replace(ledger.wants.get() - Wants::MUST_ASK_AGAIN));
        if wants.has(Wants::MUST_ASK_AGAIN) {
            self.rouse();
        }
        let mut parked = lock(&self.parked);
        let wakers = parked.roused + parked.wakers.len();
        if wakers == 0 || !self.signal.is_woken() {
            ForeignProgress::Complete
        } else if parked.repolls < MAX_REPOLLS.min(wakers + SPARE_REPOLLS) {
            parked.repolls += 1;
            self.signal.begin_poll();
            ForeignProgress::PollAgain
        } else {
            ForeignProgress::GaveUp
        }
    }
}

pub(super) enum ForeignProgress {
    Complete,
    PollAgain,
    GaveUp,
}
