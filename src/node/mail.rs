//! Items that are picked from events and kept until a body takes them.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{Break, Continue};
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use smallvec::SmallVec;

use super::child::stay_reachable;
use super::leaf::Leaf;
use super::memory::Stamp;
use super::view::{end, picked, retelling};
use crate::journal::{self, Arrival, EntryId};
use crate::raw::{ForJournal, Loan, Scope};
use crate::state::{Asks, Kind, Memory, Mode, Outcome, Site, misuse};
use crate::step::{self, Lazy};

/// Half the budget of a step, so that a full inbox can be emptied in one.
const CAPACITY: usize = 500_000;

/// A queue whose first few items need no allocation.
struct Fifo<T> {
    items: SmallVec<[Option<T>; 2]>,
    taken: usize,
}

impl<T> Fifo<T> {
    fn pop(&mut self) -> Option<T> {
        let item = self.items.get_mut(self.taken)?.take();
        self.taken += 1;
        if 2 * self.taken >= self.items.len() {
            self.items.drain(..std::mem::take(&mut self.taken));
        }
        item
    }
}

type Queue<T> = RefCell<Fifo<(T, Arrival)>>;

/// Names the queue of a [`Mailbox`].
pub(crate) struct Mail<T>(Loan<Queue<T>>);

impl<T> Clone for Mail<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Mail<T> {}

impl<T: 'static> Mail<T> {
    /// The wait for the oldest item.
    pub(crate) fn poll_next(self, leaf: &mut Leaf<()>, context: &Context<'_>) -> Poll<T> {
        let outcome = Cell::new(Outcome::Nothing);
        let take = |queue: &Queue<T>| step::may_end().then(|| queue.borrow_mut().pop())?;
        leaf.poll_with_ending::<(), T>(
            Kind::Next,
            context,
            |(), site| {
                let Some((item, arrival)) = self.0.with(site, take) else {
                    return Continue(Asks::EVENTS);
                };
                outcome.set(arrival.take());
                step::note_taking();
                Break(item)
            },
            (|_: &T, _| outcome.get(), |outcome| self.kept_item(outcome)),
        )
    }

    fn kept_item(self, outcome: Outcome) -> Option<T> {
        journal::kept_event(self.0.id(), outcome).map(|item| *item)
    }
}

pub(crate) struct Mailbox<E: ?Sized, W: ?Sized, T> {
    scope: Scope<E, W>,
    site: Site,
    mail: Mail<T>,
    stamp: Stamp,
    entry: EntryId,
    queue: Queue<T>,
}

impl<E: ?Sized + 'static, W: ?Sized, T: 'static> Mailbox<E, W, T> {
    #[track_caller]
    pub(crate) fn new(scope: Scope<E, W>) -> Self {
        Self {
            scope,
            site: Location::caller(),
            mail: Mail(Loan::fresh()),
            stamp: Stamp::NOT_BEGUN,
            entry: EntryId::default(),
            queue: RefCell::new(Fifo { items: SmallVec::new(), taken: 0 }),
        }
    }

    /// Takes in what this pass brings, and then polls the body.
    #[inline]
    pub(crate) fn poll<M, F: Future>(
        &mut self,
        pick: &impl Fn(&E) -> Option<T>,
        mut body: Pin<&mut Lazy<M, F>>,
        call: impl Fn(M, Mail<T>) -> F + Copy,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        let (site, mail) = (&self.site, self.mail);
        if self.entry.begin(Kind::Inbox, site) && journal::is_replaying() {
            self.stamp.resume(0, step::clock());
        }
        let item = self.stamp.brings(Mode::EVENT, site).then(|| picked(self.scope, site, pick));
        let mut news = Mode::empty();
        if let Some(item) = item.flatten() {
            self.push(item, Arrival::write(&self.entry, site));
            news = Mode::HAS_MAIL;
        }
        let retell = retelling(pick);
        self.scope.lend((mail.0, site), &self.queue, Some(ForJournal::Events(&retell)), || {
            while let Some((arrival, outcome)) = Arrival::replay(&self.entry) {
                match mail.kept_item(outcome) {
                    Some(item) => self.push(item, arrival),
                    None => journal::diverge(site, "this `inbox` does not accept a saved item"),
                }
            }
            let poll = || body.as_mut().poll(move |make| call(make, mail), context);
            let result = step::with_flags(news, news, poll);
            if result.is_ready() {
                end(body, site);
            } else {
                step::ask(Asks::EVENTS);
                stay_reachable(context);
            }
            result
        })
    }

    fn push(&self, item: T, arrival: Arrival) {
        let mut queue = self.queue.borrow_mut();
        if queue.items.len() - queue.taken == CAPACITY {
            misuse::inbox_is_full(self.site, CAPACITY);
        }
        queue.items.push(Some((item, arrival)));
    }

    /// Drops what was never taken, so that those who wait for a reply learn of it.
    pub(crate) fn clear(&mut self) {
        *self.queue.get_mut() = Fifo { items: SmallVec::new(), taken: 0 };
    }
}
