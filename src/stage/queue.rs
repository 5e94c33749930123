//! The requests that handles have made and the stage has yet to carry out.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::flavor::Flavor;
use super::inbox::Inbox;
use super::roster::Slot;
use crate::step::{self, BUDGET, BehaviorId, lock};

/// Takes the oldest event from its mailbox and lends it out.
pub(super) type Unpack<F> = fn(&Queue<F>, &mut dyn FnMut(&<F as Flavor>::Event));

pub(super) enum Request<F: Flavor> {
    Start(BehaviorId),
    Cancel(BehaviorId),
    Post { to: Option<BehaviorId>, unpack: Unpack<F> },
}

/// A broadcast counts against the budget once more for this many steps that it causes.
const STEPS_PER_REQUEST: usize = 64;

pub(super) struct Queue<F: Flavor> {
    has_requests: AtomicBool,
    /// The latest behavior that this stage stepped. One of another stage must not halt itself here.
    stepping: AtomicU64,
    state: Mutex<State<F>>,
    inbox: Arc<Inbox>,
    /// The behavior in whose step the stage was made.
    pub(super) maker: Option<BehaviorId>,
}

pub(super) struct State<F: Flavor> {
    requests: VecDeque<Request<F>>,
    /// Behaviors that have an id but no slot yet, in the order of their ids.
    pub(super) newcomers: Vec<Slot<F>>,
    /// One queue for each type of posted event, so that posting boxes nothing.
    mailboxes: Vec<Box<F::Mailbox>>,
    /// Whether a request is being carried out, which makes any new one a link of a chain.
    is_chaining: bool,
    chained: usize,
}

impl<F: Flavor> State<F> {
    fn new() -> Self {
        let (requests, newcomers, mailboxes) = Default::default();
        Self { requests, newcomers, mailboxes, is_chaining: false, chained: 0 }
    }

    fn mailbox<B: 'static>(&mut self) -> Option<&mut VecDeque<B>> {
        self.mailboxes.iter_mut().find_map(|mailbox| F::open(mailbox).downcast_mut())
    }
}

impl<F: Flavor> Queue<F> {
    pub(super) fn new(inbox: Arc<Inbox>) -> Self {
        let (has_requests, stepping) = Default::default();
        Self {
            has_requests,
            stepping,
            state: Mutex::new(State::new()),
            inbox,
            maker: step::current_id(),
        }
    }

    #[inline]
    pub(super) fn note_step(&self, id: BehaviorId) {
        self.stepping.store(id.number(), Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn has_requests(&self) -> bool {
        self.has_requests.load(Ordering::Acquire)
    }

    pub(super) fn len(&self) -> usize {
        self.lock().requests.len()
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State<F>> {
        lock(&self.state)
    }

    #[track_caller]
    pub(super) fn spawn(&self, task: Pin<Box<F::Task>>) -> BehaviorId {
        let mut state = self.admit();
        // The id is taken under the lock, so that ids rise in the order of arrival.
        let slot = Slot::new(task);
        let id = slot.head.id();
        state.newcomers.push(slot);
        self.push(state, Request::Start(id));
        id
    }

    /// A cancellation cannot prolong a chain for ever, so the budget does not refuse it.
    pub(super) fn cancel(&self, id: BehaviorId) {
        if self.stepping.load(Ordering::Relaxed) == id.number() {
            step::halt_if_stepping(id);
        }
        self.push(self.lock(), Request::Cancel(id));
    }

    #[track_caller]
    pub(super) fn post<B: Borrow<F::Event> + 'static>(
        &self,
        to: Option<BehaviorId>,
        event: B,
        erase: fn(Box<VecDeque<B>>) -> Box<F::Mailbox>,
    ) {
        let mut state = self.admit();
        match state.mailbox() {
            Some(mailbox) => mailbox.push_back(event),
            None => state.mailboxes.push(erase(Box::new(VecDeque::from([event])))),
        }
        let unpack: Unpack<F> = |queue, deliver| {
            let event = queue.lock().mailbox::<B>().and_then(VecDeque::pop_front);
            deliver(event.expect("each post has its event").borrow());
        };
        self.push(state, Request::Post { to, unpack });
    }

    /// Locks the queue for a new request, unless that would be one link too many.
    #[track_caller]
    fn admit(&self) -> MutexGuard<'_, State<F>> {
        let mut state = self.lock();
        if state.is_chaining && step::current_id().is_some() {
            state.chained += 1;
            if state.chained > BUDGET as usize {
                drop(state);
                panic!(
                    "runaway stage at {}: spawns and posts caused one another {BUDGET} times in one \
                     instant. Make the chain wait for a frame or a sleep somewhere",
                    std::panic::Location::caller()
                );
            }
        }
        state
    }

    fn push(&self, mut state: MutexGuard<'_, State<F>>, request: Request<F>) {
        state.requests.push_back(request);
        let was_idle = !self.has_requests.swap(true, Ordering::AcqRel);
        drop(state);
        if was_idle {
            self.inbox.host.wake();
        }
    }

    /// Takes the next request, unless it is a post and `posts` is false. `steps` is how many the
    /// last request caused.
    pub(super) fn pop(
        &self,
        state: &mut State<F>,
        posts: bool,
        steps: usize,
    ) -> Option<Request<F>> {
        state.chained += steps / STEPS_PER_REQUEST;
        let request =
            state.requests.pop_front_if(|it| posts || !matches!(it, Request::Post { .. }));
        state.is_chaining = request.is_some();
        if request.is_none() && state.requests.is_empty() {
            state.chained = 0;
            self.has_requests.store(false, Ordering::Release);
        }
        request
    }

    /// Gives back the memory of a burst of requests.
    pub(super) fn shrink(&self) {
        let mut state = self.lock();
        state.requests.shrink_to(64);
        state.newcomers.shrink_to(64);
    }

    /// Forgets all requests. What they hold is dropped by the caller, outside the lock.
    pub(super) fn reset(&self) -> State<F> {
        let mut state = self.lock();
        self.has_requests.store(false, Ordering::Release);
        std::mem::replace(&mut state, State::new())
    }
}
