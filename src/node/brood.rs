//! Children that come and go while a body runs.

use std::cell::RefCell;
use std::ops::ControlFlow::Continue;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Context;

use super::child::stay_reachable;
use super::fork::Fork;
use super::wide::{Index, WIDE, members};
use crate::endless::Never;
use crate::journal::{self, Obstacle};
use crate::state::{Alerts, Asks, ClockId, Mode, Site, Wants};
use crate::{keeper, step};

/// Names one child of [`Cx::children`](crate::Cx::children) for good, so a stale id does nothing.
///
/// See [`Children::cancel`](crate::actor::Children::cancel) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChildId(u64);

struct Child<B: ?Sized> {
    id: ChildId,
    site: Site,
    future: Option<Pin<Box<B>>>,
}

/// What the holders of a handle have asked for since the brood last looked.
pub(crate) struct Requests<B: ?Sized> {
    spawned: Vec<Child<B>>,
    cancelled: Vec<ChildId>,
}

impl<B: ?Sized> Requests<B> {
    pub(crate) fn new() -> RefCell<Self> {
        RefCell::new(Self { spawned: Vec::new(), cancelled: Vec::new() })
    }

    /// Gives `future` back in a replay: a behavior is saved only when all its children have ended.
    pub(crate) fn spawn(
        &mut self,
        future: Pin<Box<B>>,
        site: Site,
    ) -> (ChildId, Option<Pin<Box<B>>>) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = ChildId(NEXT.fetch_add(1, Ordering::Relaxed));
        if journal::is_replaying() {
            return (id, Some(future));
        }
        keeper::note_write(site);
        self.spawned.push(Child { id, site, future: Some(future) });
        (id, None)
    }

    pub(crate) fn cancel(&mut self, id: ChildId) {
        self.cancelled.push(id);
    }
}

pub(crate) struct Brood<B: ?Sized> {
    family: Family<B>,
    index: Option<Box<Index>>,
    /// Without an index: what the children last asked for, if nothing else can move them.
    rest: Option<Rest>,
    obstacle: Obstacle,
}

#[derive(Clone, Copy)]
struct Rest {
    asks: Asks,
    clock: ClockId,
}

impl Rest {
    /// Freezes, journals, inspection, foreign futures and indexes of keys need every poll.
    #[inline]
    fn is_possible() -> bool {
        !step::mode()
            .intersects(Mode::FREEZING | Mode::RECORDED | Mode::HAS_EXTRAS | Mode::NOTING_KEYS)
            && !step::has_alert(Alerts::FOREIGN | Alerts::NO_WAIT_ENDS)
    }

    /// Whether this pass could move none of them.
    #[inline]
    fn lasts(self) -> bool {
        let is_called = step::mode().intersects(Mode::INPUT | Mode::LOOKING | Mode::HAS_MAIL);
        let concerns = if is_called { Wants::all() } else { Wants::CONDITIONS };
        !self.asks.wants.intersects(concerns)
            && step::now() < self.asks.deadline
            && step::clock() == self.clock
            && Self::is_possible()
    }
}

struct Family<B: ?Sized> {
    /// In spawn order, which is that of their ids.
    children: Vec<Child<B>>,
    live: usize,
    /// Those that have come or gone since the index was last told.
    changed: Vec<usize>,
}

impl<B: ?Sized> Brood<B> {
    pub(crate) fn new() -> Self {
        let family = Family { children: Vec::new(), live: 0, changed: Vec::new() };
        Self { family, index: None, rest: None, obstacle: Obstacle::default() }
    }

    /// Drops all children, in spawn order.
    pub(crate) fn clear(&mut self) {
        self.obstacle = Obstacle::default();
        apart(|| self.family.children.clear());
    }
}

impl<B: ?Sized + Future<Output = ()>> Brood<B> {
    /// Polls the children that this pass concerns. Returns whether they have spawned or cancelled any,
    /// so that another poll must follow.
    #[inline]
    pub(crate) fn poll(
        &mut self,
        requests: &RefCell<Requests<B>>,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        let is_idle = |it: &Requests<B>| it.spawned.is_empty() && it.cancelled.is_empty();
        if is_idle(&requests.borrow()) {
            if self.family.live == 0 {
                return false;
            }
            if let Some(rest) =
                self.rest.filter(|it| it.lasts() && step::has_plain_context(context))
            {
                step::ask(rest.asks);
                return false;
            }
        }
        self.stir(requests, fork, context)
    }

    #[inline(never)]
    fn stir(
        &mut self,
        requests: &RefCell<Requests<B>>,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        self.rest = None;
        apart(|| self.poll_children(requests, fork, context));
        if let Some(latest) = self.family.children.last() {
            self.obstacle.set(self.family.live > 0, latest.site, "a child is running");
        }
        !self.family.changed.is_empty()
    }

    fn poll_children(
        &mut self,
        requests: &RefCell<Requests<B>>,
        fork: Fork,
        context: &mut Context<'_>,
    ) {
        self.family.carry_out(requests);
        self.renew_index();
        let family = &mut self.family;
        let count = family.children.len();
        let Some(index) = &mut self.index else {
            self.rest = family.poll_few(requests, fork, context);
            return;
        };
        let mut poll = |places: std::ops::Range<usize>, context: &mut Context<'_>| {
            places.fold(true, |ended, place| family.poll(place, requests, fork, context) & ended)
        };
        let is_foreign = stay_reachable(context);
        _ = index
            .poll::<Never>(is_foreign, &mut |group| Continue(poll(members(group, count), context)));
    }

    fn renew_index(&mut self) {
        let Family { children, live, changed } = &mut self.family;
        let is_sparse = children.len() > 2 * *live + 4;
        if is_sparse {
            children.retain(|child| child.future.is_some());
        }
        match &mut self.index {
            Some(index)
                if children.len() <= index.capacity() && children.len() >= index.capacity() / 8 =>
            {
                match is_sparse {
                    true => index.forget(),
                    false => changed.iter().for_each(|&place| index.stir(place)),
                }
            }
            index => {
                *index = (children.len() >= WIDE).then(|| Box::new(Index::new(2 * children.len())))
            }
        }
        changed.clear();
    }
}

impl<B: ?Sized + Future<Output = ()>> Family<B> {
    fn poll_few(
        &mut self,
        requests: &RefCell<Requests<B>>,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> Option<Rest> {
        let (mut all, mut has_silent) = (Asks::NOTHING, false);
        for place in 0..self.children.len() {
            let (has_ended, asks) = step::apart(|| self.poll(place, requests, fork, context));
            // At once, so that a later child's write finds this one's conditions.
            step::ask(asks);
            all = all.and(asks);
            // One that asks for nothing may rely on being polled in every step.
            has_silent |= !has_ended && asks == Asks::NOTHING;
        }
        let may_rest = !has_silent && self.changed.is_empty() && Rest::is_possible();
        may_rest.then(|| Rest { asks: all, clock: step::clock() })
    }

    /// Returns whether the child has ended.
    fn poll(
        &mut self,
        place: usize,
        requests: &RefCell<Requests<B>>,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        let Some(future) = &mut self.children[place].future else { return true };
        let has_ended = fork.poll_beside(place + 1, Pin::new(future), context);
        if has_ended {
            self.live -= 1;
            self.children[place].future = None;
        }
        self.carry_out(requests);
        has_ended
    }

    #[inline]
    fn carry_out(&mut self, requests: &RefCell<Requests<B>>) {
        let mut done = 0;
        loop {
            let mut requests = requests.borrow_mut();
            if !requests.spawned.is_empty() {
                self.live += requests.spawned.len();
                let first = self.children.len();
                self.children.append(&mut requests.spawned);
                self.changed.extend(first..self.children.len());
            }
            let Some(&id) = requests.cancelled.get(done) else { return requests.cancelled.clear() };
            // Exit actions may make requests.
            drop(requests);
            self.cancel(id);
            done += 1;
        }
    }

    fn cancel(&mut self, id: ChildId) {
        if let Ok(place) = self.children.binary_search_by_key(&id, |child| child.id)
            && let Some(future) = self.children[place].future.take()
        {
            self.live -= 1;
            self.changed.push(place);
            step::cancelling(|| drop(future));
        }
    }
}

/// Children are in no snapshot and keep no progress.
fn apart(run: impl FnOnce()) {
    journal::unrecorded(|| keeper::outside(run));
}
