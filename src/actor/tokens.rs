//! Something scarce, and the queue for it.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::state::{Bell, Key};

/// A number of like things, such as workbenches, that behaviors take turns at with
/// [`Cx::holding`](crate::Cx::holding), which has an example. It lives in the world.
///
/// A clone shows the same holders and queue, and wakes nobody. With the feature `save`, serde stores only
/// the count, because behaviors take their places again when they are loaded. The default is one token.
#[doc(alias("semaphore", "mutex", "lock"))]
pub struct Tokens {
    count: usize,
    holders: Line<()>,
    /// Off a stage there is no bell, and a waiter looks for itself.
    waiters: Line<Option<Bell>>,
}

/// A place at some [`Tokens`]. Later ones are greater, and no two in a process are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u64);

impl Ticket {
    pub(super) fn key(self) -> Key {
        Key::for_bell(self.0)
    }
}

impl Tokens {
    /// Makes `count` tokens that nobody holds.
    ///
    /// ```
    /// let benches = behaviors::actor::Tokens::new(3);
    /// assert_eq!((benches.count(), benches.free(), benches.waiting()), (3, 3, 0));
    /// ```
    pub const fn new(count: usize) -> Self {
        Self { count, holders: Line::NEW, waiters: Line::NEW }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many nobody holds.
    pub fn free(&self) -> usize {
        self.count.saturating_sub(self.holders.len)
    }

    /// How many are in the queue.
    pub fn waiting(&self) -> usize {
        self.waiters.len
    }

    /// Changes how many there are. New ones go to the queue at once. Nobody is made to give one up.
    ///
    /// ```
    /// # use behaviors::{actor::Tokens, prelude::*};
    /// let mut stage = Stage::<(), Tokens>::new();
    /// stage.spawn(|cx| cx.holding(|benches| benches, async {}));
    /// let mut benches = Tokens::new(0);
    /// stage.start(&mut benches);
    /// benches.set_count(1);
    /// stage.start(&mut benches);
    /// assert!(stage.is_empty());
    /// ```
    pub fn set_count(&mut self, count: usize) {
        self.count = count;
        self.pass_on();
    }

    /// Joins the queue unless `ticket` has a place, and returns whether it holds a token.
    pub(super) fn take(
        &mut self,
        ticket: &mut Option<Ticket>,
        bell: fn(Key) -> Option<Bell>,
    ) -> bool {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        if let Some(ticket) = *ticket {
            if self.holders.find(ticket).is_some() {
                return true;
            }
            if let Some(waiter) = self.waiters.find(ticket) {
                // The world may have been replaced by a clone.
                *waiter = waiter.take().or_else(|| bell(ticket.key()));
                return false;
            }
        }
        let ticket = *ticket.insert(Ticket(NEXT.fetch_add(1, Ordering::Relaxed)));
        let is_free = self.free() > 0;
        match is_free {
            true => self.holders.push(ticket, ()),
            false => self.waiters.push(ticket, bell(ticket.key())),
        }
        is_free
    }

    pub(super) fn leave(&mut self, ticket: Ticket) {
        if !self.holders.remove(ticket) {
            self.waiters.remove(ticket);
        }
        self.pass_on();
    }

    fn pass_on(&mut self) {
        while self.free() > 0
            && let Some((ticket, bell)) = self.waiters.pop()
        {
            self.holders.push(ticket, ());
            bell.into_iter().for_each(Bell::ring);
        }
    }
}

/// Those in the queue must find out what has taken its place.
impl Drop for Tokens {
    fn drop(&mut self) {
        self.waiters.places.drain(..).filter_map(|(_, bell)| bell?).for_each(Bell::ring);
    }
}

impl Clone for Tokens {
    fn clone(&self) -> Self {
        Self {
            count: self.count,
            holders: self.holders.map(|| ()),
            waiters: self.waiters.map(|| None),
        }
    }
}

impl Default for Tokens {
    fn default() -> Self {
        Self::new(1)
    }
}

/// Compares how many there are, how many are held and how many wait.
impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        let numbers = |it: &Self| (it.count, it.holders.len, it.waiters.len);
        numbers(self) == numbers(other)
    }
}

impl Eq for Tokens {}

impl fmt::Debug for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokens")
            .field("count", &self.count)
            .field("held", &self.holders.len)
            .field("waiting", &self.waiters.len)
            .finish()
    }
}

#[cfg(feature = "save")]
impl serde::Serialize for Tokens {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.count.serialize(serializer)
    }
}

#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for Tokens {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        usize::deserialize(deserializer).map(Self::new)
    }
}

/// Tickets in order. One that leaves from the middle leaves a gap, so that nobody has to move up.
struct Line<T> {
    places: VecDeque<(Ticket, Option<T>)>,
    len: usize,
}

impl<T> Line<T> {
    const NEW: Self = Self { places: VecDeque::new(), len: 0 };

    fn push(&mut self, ticket: Ticket, value: T) {
        self.places.push_back((ticket, Some(value)));
        self.len += 1;
    }

    fn place(&mut self, ticket: Ticket) -> Option<&mut Option<T>> {
        let index = self.places.binary_search_by_key(&ticket, |place| place.0).ok()?;
        Some(&mut self.places[index].1)
    }

    fn find(&mut self, ticket: Ticket) -> Option<&mut T> {
        self.place(ticket)?.as_mut()
    }

    fn remove(&mut self, ticket: Ticket) -> bool {
        let was_there = self.place(ticket).and_then(Option::take).is_some();
        self.len -= usize::from(was_there);
        if self.places.len() > 2 * self.len {
            self.places.retain(|place| place.1.is_some());
        }
        was_there
    }

    fn pop(&mut self) -> Option<(Ticket, T)> {
        let mut places = std::iter::from_fn(|| self.places.pop_front());
        let first = places.find_map(|(ticket, value)| Some((ticket, value?)))?;
        self.len -= 1;
        Some(first)
    }

    fn map(&self, value: impl Fn() -> T) -> Self {
        let taken = self.places.iter().filter(|place| place.1.is_some());
        Self { places: taken.map(|place| (place.0, Some(value()))).collect(), len: self.len }
    }
}
