//! The hooks for loops, each of which writes its current round in a chapter of its own.

use std::num::NonZeroU32;

use super::book::{Book, Chapter, Unsavable};
use super::entry::Op;
use super::lending::{is_recorded, is_replaying, with_book};
use super::ticket::Operation;
use super::{Carry, Kind};
use crate::step::Site;

/// A loop's claim on its chapter. Dropping it forgets the chapter.
pub(crate) struct Lap {
    /// Chapter 0 is the top level's.
    chapter: Option<NonZeroU32>,
    serial: u32,
}

impl Lap {
    pub(crate) const NEW: Self = Self { chapter: None, serial: 0 };

    #[inline(always)]
    pub(crate) fn is_journalled(&self) -> bool {
        self.chapter.is_some()
    }

    #[inline]
    fn with_chapter<R>(&self, access: impl FnOnce(&mut Book, usize) -> R) -> Option<R> {
        let chapter = self.chapter?.get() as usize;
        with_book(|book| (book.serial == self.serial).then(|| access(book, chapter)))?
    }

    /// Call this at the top of every poll.
    #[inline(always)]
    pub(crate) fn begin(&mut self, site: &Site) {
        if is_recorded() {
            self.begin_recorded(site, false);
        }
    }

    /// [`begin`](Self::begin) and [`inside`](Self::inside) for the price of one test, for a poll
    /// that is all in the round. A loop that cannot forget its rounds gets no chapter.
    #[inline(always)]
    pub(crate) fn poll<R>(
        &mut self,
        forgets: bool,
        site: &Site,
        run: impl FnOnce(&Self) -> R,
    ) -> R {
        if forgets && is_recorded() {
            self.begin_recorded(site, true);
        }
        let _leave = Leave(self);
        run(self)
    }

    #[cold]
    #[inline(never)]
    fn begin_recorded(&mut self, site: Site, enters: bool) {
        let in_first_poll = !self.is_journalled();
        if in_first_poll {
            with_book(|book| *self = book.open_chapter(site));
        }
        self.with_chapter(|book, chapter| {
            book.chapters[chapter].in_first_poll = in_first_poll;
            if enters {
                book.enter(chapter);
            }
        });
    }

    /// Runs part of a round, so that what it writes goes into the loop's chapter.
    #[inline(always)]
    pub(crate) fn inside<R>(&self, run: impl FnOnce() -> R) -> R {
        if self.is_journalled() {
            self.enter();
        }
        let _leave = Leave(self);
        run()
    }

    #[cold]
    #[inline(never)]
    fn enter(&self) {
        self.with_chapter(Book::enter);
    }

    #[cold]
    #[inline(never)]
    fn leave(&self) {
        self.with_chapter(|book, chapter| book.current = book.chapters[chapter].outer);
    }

    /// Forgets the last round and notes a new one. In a replay, returns whether its time has come,
    /// and if so replaces `state` with the saved one. Call this [`inside`](Self::inside).
    #[inline(always)]
    pub(crate) fn begin_round<S, C: Carry<S>>(&self, state: &mut S) -> bool {
        !self.is_journalled() || self.begin_recorded_round::<S, C>(state)
    }

    #[cold]
    fn begin_recorded_round<S, C: Carry<S>>(&self, state: &mut S) -> bool {
        if !is_replaying() {
            let carried = C::encode(state);
            self.with_chapter(|book, chapter| book.write_round(chapter, carried));
            return true;
        }
        let Some((site, carried)) = self.with_chapter(Book::take_round).flatten() else {
            return false;
        };
        let fits = C::decode(&carried, state);
        if !fits {
            with_book(|book| {
                book.diverge(Some(site), "this loop carries another type than the saved one")
            });
        }
        fits
    }

    /// Gives the last round of a loop that has ended with a value to the chapter around it.
    #[inline(always)]
    pub(crate) fn hand_over(&self) {
        if self.is_journalled() {
            self.with_chapter(Book::hand_over);
        }
    }

    #[cold]
    fn release(&mut self) {
        self.with_chapter(|book, index| {
            book.clear_chapter(index);
            book.chapters[index].owner = None;
            book.unused_chapters.push(index);
        });
    }
}

impl Drop for Lap {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_journalled() {
            self.release();
        }
    }
}

/// Turns back to the chapter around a loop's, also on unwinding.
struct Leave<'a>(&'a Lap);

impl Drop for Leave<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.is_journalled() {
            self.0.leave();
        }
    }
}

impl Book {
    fn open_chapter(&mut self, site: Site) -> Lap {
        // After a divergence there is no entry, but the chapter still keeps the loop dormant.
        let number = self.begin(Operation { kind: Kind::Loop, argument: 0, site }).unwrap_or(0);
        let index = self.unused_chapters.pop().unwrap_or_else(|| {
            self.chapters.push(Chapter::default());
            self.chapters.len() - 1
        });
        self.chapters[index].owner = Some((number, site));
        Lap { chapter: u32::try_from(index).ok().and_then(NonZeroU32::new), serial: self.serial }
    }

    fn enter(&mut self, index: usize) {
        self.chapters[index].outer = std::mem::replace(&mut self.current, index);
    }

    fn clear_chapter(&mut self, index: usize) {
        self.forget(index, 0);
        (self.chapters[index].unsavable, self.chapters[index].has_round) = (None, false);
    }

    fn write_round(&mut self, index: usize, carried: Result<Vec<u8>, String>) {
        let Chapter { owner: Some((of, site)), in_first_poll, .. } = self.chapters[index] else {
            return;
        };
        self.clear_chapter(index);
        self.chapters[index].has_round = true;
        match carried {
            Ok(carried) => _ = self.write(site, Op::Round { of, in_first_poll, carried }),
            Err(reason) => self.give_up(index, Unsavable::Unserializable { site, reason }),
        }
    }

    fn take_round(&mut self, index: usize) -> Option<(Site, Vec<u8>)> {
        let (number, site) = self.chapters[index].owner?;
        let is_first_poll = self.chapters[index].in_first_poll;
        if self.chapters[index].has_round {
            self.diverge(
                Some(site),
                "a round of this loop ends, where the saved one was still running",
            );
        }
        let carried = self.take_if_due(site, |head| match head {
            Op::Round { of, in_first_poll, carried } => {
                (*of == number && *in_first_poll == is_first_poll).then(|| carried.clone())
            }
            _ => None,
        })?;
        self.chapters[index].has_round = true;
        Some((site, carried))
    }

    fn hand_over(&mut self, index: usize) {
        let outer = self.current;
        let Ok([from, to]) = self.chapters.get_disjoint_mut([index, outer]) else { return };
        // Only what other branches wrote during this round needs sorting in.
        let first = from.entries.first().map_or(0, |entry| entry.number);
        let settled = to.entries.partition_point(|entry| entry.number < first);
        to.entries.append(&mut from.entries);
        to.entries[settled..].sort_by_key(|entry| entry.number);
        if let Some(why) = to.unsavable.clone().or(from.unsavable.take()) {
            self.give_up(outer, why);
        }
    }
}
