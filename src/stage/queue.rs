//! The requests that handles have made and the stage has yet to carry out.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::panic::Location;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::chain::Chain;
use super::kind::StageKind;
use super::roster::Member;
use crate::state::{BUDGET, BehaviorId, Board, Key, Origin, Site, lock};
use crate::{raw, step};

/// Takes the oldest event from its queue and lends it out.
pub(super) type Unpack<K> = fn(&Queue<K>, Origin, &mut dyn FnMut(&<K as StageKind>::Event));

pub(super) enum Request<K: StageKind> {
    Start(BehaviorId),
    Cancel(BehaviorId),
    Post { to: Audience, unpack: Unpack<K>, is_chained: bool },
    Touch(Key),
    Ring(BehaviorId, Key),
}

#[derive(Clone, Copy)]
pub(super) enum Audience {
    Everyone,
    One(BehaviorId),
    Listeners(Key),
}

/// The requests of one origin.
struct Requests<K: StageKind> {
    in_order: VecDeque<Request<K>>,
    /// One queue for each type of posted event, so that posting boxes nothing.
    event_queues: Vec<Box<K::EventQueue>>,
}

impl<K: StageKind> Requests<K> {
    fn events<B: 'static>(&mut self) -> Option<&mut VecDeque<B>> {
        self.event_queues.iter_mut().find_map(|events| K::as_any(events).downcast_mut())
    }
}

pub(super) struct QueueState<K: StageKind> {
    /// Indexed by origin.
    requests: [Requests<K>; 2],
    /// How many of the outside requests were there when this host call began.
    outside_due: usize,
    /// Behaviors that have an id but no place in the roster yet, in the order of their ids.
    pub(super) newcomers: Vec<Member<K>>,
    pub(super) chain: Chain,
}

pub(super) struct Queue<K: StageKind> {
    pub(super) board: Arc<Board>,
    /// The latest behavior that this stage stepped. One of another stage must not halt itself here.
    stepping: AtomicU64,
    state: Mutex<QueueState<K>>,
    /// The behavior in whose step the stage was made.
    pub(super) maker: Option<BehaviorId>,
}

impl<K: StageKind> Queue<K> {
    pub(super) fn new(board: Arc<Board>) -> Self {
        let requests =
            [(); 2].map(|()| Requests { in_order: VecDeque::new(), event_queues: Vec::new() });
        let (stepping, newcomers, chain) = Default::default();
        Self {
            board,
            stepping,
            state: Mutex::new(QueueState { requests, outside_due: 0, newcomers, chain }),
            maker: raw::current_id(),
        }
    }

    #[inline]
    pub(super) fn note_step(&self, id: BehaviorId) {
        self.stepping.store(id.number(), Ordering::Relaxed);
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, QueueState<K>> {
        lock(&self.state)
    }

    /// `announce` gets the id before the stage can step the task.
    #[track_caller]
    pub(super) fn spawn(
        &self,
        task: Pin<Box<K::Task>>,
        announce: impl FnOnce(BehaviorId),
    ) -> BehaviorId {
        let (mut state, origin) = self.admit(Location::caller());
        // The id is taken under the lock, so that ids rise in the order of arrival.
        let member = Member::new(task);
        let id = member.header.id();
        announce(id);
        state.newcomers.push(member);
        self.push(state, origin, Request::Start(id));
        id
    }

    /// A cancellation cannot prolong a chain for ever, so the budget does not refuse it.
    pub(super) fn cancel(&self, id: BehaviorId) {
        if self.stepping.load(Ordering::Relaxed) == id.number() {
            step::halt_if_stepping(id);
        }
        self.push(self.lock(), self.board.origin(), Request::Cancel(id));
    }

    pub(super) fn post<B: Borrow<K::Event> + 'static>(
        &self,
        to: Audience,
        event: B,
        erase: fn(Box<VecDeque<B>>) -> Box<K::EventQueue>,
        site: Site,
    ) {
        let (mut state, origin) = self.admit(site);
        let requests = &mut state.requests[origin as usize];
        match requests.events() {
            Some(events) => events.push_back(event),
            None => requests.event_queues.push(erase(Box::new(VecDeque::from([event])))),
        }
        let unpack: Unpack<K> = |queue, origin, deliver| {
            let event =
                queue.lock().requests[origin as usize].events::<B>().and_then(VecDeque::pop_front);
            deliver(event.expect("each post has its event").borrow());
        };
        let is_chained = origin == Origin::Inside && state.chain.is_under_way();
        self.push(state, origin, Request::Post { to, unpack, is_chained });
    }

    #[track_caller]
    pub(super) fn touch(&self, key: Key) {
        let (state, origin) = self.admit(Location::caller());
        self.push(state, origin, Request::Touch(key));
    }

    /// Locks the queue for a new request, unless that would be one link too many.
    #[track_caller]
    fn admit(&self, site: Site) -> (MutexGuard<'_, QueueState<K>>, Origin) {
        let (mut state, origin) = (self.lock(), self.board.origin());
        let is_link = origin == Origin::Inside && state.chain.is_under_way();
        if is_link && raw::current_id().is_some() && !state.chain.try_lengthen() {
            drop(state);
            panic!(
                "runaway stage at {site}: spawns and posts caused one another {BUDGET} times in one \
                 instant. Make the chain wait for a frame or a sleep somewhere"
            );
        }
        (state, origin)
    }

    fn push(&self, mut state: MutexGuard<'_, QueueState<K>>, origin: Origin, request: Request<K>) {
        if origin == Origin::Inside {
            state.chain.widen();
        }
        state.requests[origin as usize].in_order.push_back(request);
        let was_idle = !self.board.set_has_requests(origin, true);
        drop(state);
        if was_idle {
            self.board.host.wake();
        }
    }

    /// Puts the outside requests that have come so far at the front of the queue.
    pub(super) fn accept_outside(&self) {
        let mut state = self.lock();
        let count = state.requests[Origin::Outside as usize].in_order.len();
        state.outside_due = count;
        // Now, so that the next one wakes the host again.
        self.board.set_has_requests(Origin::Outside, false);
        self.board.set_has_requests(Origin::Inside, true);
        state.chain.add_roots(count + self.board.accept_rings());
    }

    /// Takes the next request, unless it is more than a start or a cancellation and `posts` is false.
    /// Rings come last.
    pub(super) fn pop(
        &self,
        state: &mut QueueState<K>,
        posts: bool,
    ) -> Option<(Request<K>, Origin)> {
        let origin = if state.outside_due > 0 { Origin::Outside } else { Origin::Inside };
        let in_order = &mut state.requests[origin as usize].in_order;
        if in_order.is_empty() && !self.board.has_rings() {
            state.chain = Chain::default();
            self.board.set_has_requests(Origin::Inside, false);
            return None;
        }
        let request = match in_order.front() {
            Some(Request::Start(_) | Request::Cancel(_)) => in_order.pop_front()?,
            _ if !posts => return None,
            Some(_) => in_order.pop_front()?,
            None => self.board.pop_ring().map(|(id, key)| Request::Ring(id, key))?,
        };
        state.outside_due = state.outside_due.saturating_sub(1);
        state.chain.begin_request();
        Some((request, origin))
    }

    #[cfg(feature = "save")]
    pub(super) fn queued_cancellations(&self) -> Vec<BehaviorId> {
        let state = self.lock();
        let requests = state.requests.iter().flat_map(|requests| &requests.in_order);
        requests
            .filter_map(|it| if let Request::Cancel(id) = *it { Some(id) } else { None })
            .collect()
    }

    /// Gives back the memory of a burst of requests.
    pub(super) fn shrink(&self) {
        let mut state = self.lock();
        state.requests.iter_mut().for_each(|requests| requests.in_order.shrink_to(64));
        state.newcomers.shrink_to(64);
    }
}
