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

    fn with_chapter<R>(&self, access: impl FnOnce(&mut Book, usize) -> R) -> Option<R> {
        let chapter = self.chapter?.get() as usize;
        with_book(|book| (book.serial == self.serial).then(|| access(book, chapter)))?
    }

    /// Call this at the top of every poll. Returns whether it is a recorded loop's first.
    #[inline(always)]
    pub(crate) fn begin(&mut self, site: Site) -> bool {
        is_recorded() && !self.is_journalled() && self.claim(site)
    }

    #[cold]
    fn claim(&mut self, site: Site) -> bool {
        with_book(|book| {
            // After a divergence there is no entry, but the chapter still keeps the loop dormant.
            let number = book.begin(Operation { kind: Kind::Loop, argument: 0, site }).unwrap_or(0);
            let index = book.unused_chapters.pop().unwrap_or_else(|| {
                book.chapters.push(Chapter::default());
                book.chapters.len() - 1
            });
            book.chapters[index].owner = Some((number, site));
            self.chapter = u32::try_from(index).ok().and_then(NonZeroU32::new);
            self.serial = book.serial;
        });
        self.is_journalled()
    }

    /// Runs part of a round, so that what it writes goes into the loop's chapter.
    #[inline(always)]
    pub(crate) fn inside<R>(&self, run: impl FnOnce() -> R) -> R {
        struct Leave(Option<usize>);

        impl Drop for Leave {
            #[inline(always)]
            fn drop(&mut self) {
                if let Some(outer) = self.0 {
                    turn_to(outer);
                }
            }
        }

        let _leave = Leave(if self.is_journalled() { self.enter() } else { None });
        run()
    }

    #[cold]
    fn enter(&self) -> Option<usize> {
        self.with_chapter(|book, chapter| std::mem::replace(&mut book.current, chapter))
    }

    /// Forgets the last round and notes a new one. In a replay, returns whether its time has come,
    /// and if so replaces `state` with the saved one. Call this [`inside`](Self::inside).
    #[inline(always)]
    pub(crate) fn begin_round<S, C: Carry<S>>(&self, state: &mut S, is_first_poll: bool) -> bool {
        !self.is_journalled() || self.begin_recorded_round::<S, C>(state, is_first_poll)
    }

    #[cold]
    fn begin_recorded_round<S, C: Carry<S>>(&self, state: &mut S, is_first_poll: bool) -> bool {
        if !is_replaying() {
            let carried = C::encode(state);
            self.with_chapter(|book, chapter| book.write_round(chapter, carried, is_first_poll));
            return true;
        }
        let carried = self.with_chapter(|book, chapter| book.take_round(chapter, is_first_poll));
        let Some((site, carried)) = carried.flatten() else { return false };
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

#[cold]
fn turn_to(chapter: usize) {
    with_book(|book| book.current = chapter);
}

impl Book {
    fn clear_chapter(&mut self, index: usize) {
        self.forget(index, 0);
        (self.chapters[index].unsavable, self.chapters[index].has_round) = (None, false);
    }

    fn write_round(&mut self, index: usize, carried: Result<Vec<u8>, String>, in_first_poll: bool) {
        let Some((of, site)) = self.chapters[index].owner else { return };
        self.clear_chapter(index);
        self.chapters[index].has_round = true;
        match carried {
            Ok(carried) => _ = self.write(site, Op::Round { of, in_first_poll, carried }),
            Err(reason) => self.give_up(index, Unsavable::Unserializable { site, reason }),
        }
    }

    fn take_round(&mut self, index: usize, is_first_poll: bool) -> Option<(Site, Vec<u8>)> {
        let (number, site) = self.chapters[index].owner?;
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
