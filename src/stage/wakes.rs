//! Where a stage learns which of its behaviors were woken.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Wake, Waker};

use crate::state::{BehaviorId, Board, lock};

#[derive(Default)]
pub(super) struct Wakes {
    has_woken: AtomicBool,
    woken: Mutex<Vec<BehaviorId>>,
    pub(super) board: Arc<Board>,
}

impl Wakes {
    #[inline]
    pub(super) fn has_woken(&self) -> bool {
        self.has_woken.load(Ordering::Acquire)
    }

    pub(super) fn take_woken(&self, each: impl FnMut(BehaviorId)) {
        let mut woken = lock(&self.woken);
        self.has_woken.store(false, Ordering::Release);
        woken.drain(..).for_each(each);
    }

    pub(super) fn waker_for(self: &Arc<Self>, id: BehaviorId) -> Waker {
        Waker::from(Arc::new(MemberWaker { wakes: Arc::clone(self), id }))
    }
}

struct MemberWaker {
    wakes: Arc<Wakes>,
    id: BehaviorId,
}

impl Wake for MemberWaker {
    fn wake(self: Arc<Self>) {
        let mut woken = lock(&self.wakes.woken);
        woken.push(self.id);
        self.wakes.has_woken.store(true, Ordering::Release);
        drop(woken);
        self.wakes.board.host.wake();
    }
}
