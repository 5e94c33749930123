//! The live entries, kept by the round that wrote them so that a round can be forgotten at once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use super::entry::{Number, Op};
use super::pass::Passes;
use super::replay::Replay;
use super::shelf::Places;
use crate::step::Site;

pub(super) struct Entry {
    pub(super) number: Number,
    pub(super) site: Site,
    pub(super) op: Op,
    pub(super) passes: Passes,
}

/// Why a round cannot be replayed. It holds until that round is forgotten.
#[derive(Clone, Debug)]
pub(crate) enum Unsavable {
    Foreign { after: Option<Site> },
    TooLong { site: Site, limit: usize },
    Unserializable { site: Site, reason: String },
}

/// The entries of the behavior's top level, or of the current round of one loop.
#[derive(Default)]
pub(super) struct Chapter {
    /// In the order of their numbers.
    pub(super) entries: Vec<Entry>,
    pub(super) unsavable: Option<Unsavable>,
    /// The loop's `Begin`. The top level and unused chapters have none.
    pub(super) owner: Option<(Number, Site)>,
    pub(super) has_round: bool,
    /// Whether the loop's latest poll is its first.
    pub(super) in_first_poll: bool,
    /// While it is the current chapter, the one that was before.
    pub(super) outer: usize,
}

pub(super) struct Book {
    /// Tells this book's loops from those of a behavior that is dropped during its step.
    pub(super) serial: u32,
    pub(super) chapters: Vec<Chapter>,
    pub(super) unused_chapters: Vec<usize>,
    pub(super) current: usize,
    pub(super) next: Number,
    pub(super) inner_passes: Vec<u64>,
    pub(super) passes_begun: u64,
    pub(super) worlds: Places,
    pub(super) events: Places,
    pub(super) last_site: Option<Site>,
    pub(super) replay: Option<Replay>,
    len: usize,
    limit: usize,
}

impl Book {
    pub(super) fn new(limit: usize) -> Self {
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            chapters: vec![Chapter::default()],
            unused_chapters: Vec::new(),
            current: 0,
            next: 0,
            inner_passes: Vec::new(),
            passes_begun: 0,
            worlds: Places::default(),
            events: Places::default(),
            last_site: None,
            replay: None,
            len: 0,
            limit,
        }
    }

    /// Whether anything written now would be kept.
    #[inline]
    pub(super) fn is_listening(&self) -> bool {
        self.chapters[self.current].unsavable.is_none()
    }

    #[inline]
    pub(super) fn take_number(&mut self) -> Number {
        self.next += 1;
        self.next - 1
    }

    #[inline(always)]
    pub(super) fn write(&mut self, site: Site, op: Op) -> Number {
        let number = self.take_number();
        self.push(number, site, op);
        number
    }

    /// Adds an entry whose number may have been taken earlier.
    #[inline]
    pub(super) fn insert(&mut self, number: Number, site: Site, op: Op) {
        self.push(number, site, op);
        if number + 1 != self.next {
            let entries = &mut self.chapters[self.current].entries;
            let later = entries.iter().rev().take_while(|it| it.number >= number).count();
            let settled = entries.len() - later;
            entries[settled..].sort_by_key(|entry| entry.number);
        }
    }

    /// Inlined so that the entry is built where it will stay.
    #[inline(always)]
    fn push(&mut self, number: Number, site: Site, op: Op) {
        self.last_site = Some(site);
        let passes = self.passes();
        let chapter = &mut self.chapters[self.current];
        chapter.entries.push(Entry { number, site, op, passes });
        self.len += 1;
        if chapter.unsavable.is_some() || self.len > self.limit {
            self.refuse_latest();
        }
    }

    #[cold]
    fn refuse_latest(&mut self) {
        if !self.is_listening() {
            self.forget(self.current, 0);
        } else if self.replay.is_none() {
            self.give_up_longest_chapter();
        }
    }

    /// An entry of the current chapter.
    pub(super) fn find(&mut self, number: Number) -> Option<&mut Entry> {
        let entries = &mut self.chapters[self.current].entries;
        let index = entries.binary_search_by_key(&number, |entry| entry.number).ok()?;
        Some(&mut entries[index])
    }

    /// Forgets a chapter's entries from number `from` on.
    pub(super) fn forget(&mut self, chapter: usize, from: Number) {
        let entries = &mut self.chapters[chapter].entries;
        let mut kept = entries.len();
        for entry in entries.iter_mut().rev().take_while(|it| it.number >= from) {
            self.worlds.give_back(entry.op.world());
            self.events.give_back(entry.op.event());
            kept -= 1;
        }
        self.len -= entries.len() - kept;
        entries.truncate(kept);
    }

    /// Stops writing a chapter down until its round is over.
    pub(super) fn give_up(&mut self, chapter: usize, why: Unsavable) {
        self.forget(chapter, 0);
        self.chapters[chapter].unsavable.get_or_insert(why);
    }

    #[cold]
    fn give_up_longest_chapter(&mut self) {
        let chapters = self.chapters.iter().enumerate();
        let Some((index, longest)) = chapters.max_by_key(|(_, it)| it.entries.len()) else {
            return;
        };
        let mut counts = BTreeMap::<Site, usize>::new();
        longest.entries.iter().for_each(|entry| *counts.entry(entry.site).or_default() += 1);
        if let Some((site, _)) = counts.into_iter().max_by_key(|&(_, count)| count) {
            self.give_up(index, Unsavable::TooLong { site, limit: self.limit });
        }
    }

    pub(super) fn unsavable(&self) -> Option<&Unsavable> {
        self.chapters.iter().find_map(|chapter| chapter.unsavable.as_ref())
    }

    /// The live entries in the order of writing.
    pub(super) fn entries(&self) -> Vec<&Entry> {
        let mut entries = Vec::with_capacity(self.len);
        entries.extend(self.chapters.iter().flat_map(|chapter| &chapter.entries));
        entries.sort_by_key(|entry| entry.number);
        entries
    }
}
