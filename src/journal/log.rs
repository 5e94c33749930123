//! The live entries, kept by the round that wrote them so that a round can be forgotten at once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::copies::Indexes;
use super::entry::{Number, Op};
use super::passes::Passes;
use super::place::Place;
use crate::state::Site;

pub(super) struct Entry {
    pub(super) number: Number,
    pub(super) site: Site,
    pub(super) op: Op,
    pub(super) passes: Passes,
    pub(super) place: Place,
}

/// Why a round cannot be replayed. It holds until that round is forgotten.
#[derive(Clone, Debug)]
pub(crate) enum Unsavable {
    Foreign { after: Option<Site> },
    RandomOrder { site: Site },
    TooLong { site: Site, limit: usize },
    Unserializable { site: Site, reason: String },
    Unreplayable { site: Site, what: &'static str },
}

/// What is known of a `during`.
#[derive(Default)]
pub(super) struct StateNote {
    pub(super) serial: u64,
    /// `None` once it is over.
    pub(super) is_set: Option<bool>,
    /// The `Begin`s of what could freeze it.
    pub(super) pausables: SmallVec<[Number; 2]>,
}

/// The entries of the behavior's top level, or of the current round of one loop.
#[derive(Default)]
pub(super) struct Section {
    /// In the order of their numbers.
    pub(super) entries: Vec<Entry>,
    pub(super) states: Vec<StateNote>,
    pub(super) unsavable: Option<Unsavable>,
    /// The loop's `Begin`. The top level and unused sections have none.
    pub(super) owner: Option<(Number, Site)>,
    pub(super) has_round: bool,
    /// Whether the loop's latest poll is its first.
    pub(super) in_first_poll: bool,
    /// While it is the current section, the one that was before.
    pub(super) outer: usize,
}

#[derive(Default)]
pub(super) struct Log {
    /// Tells this log's loops from those of a behavior that is dropped during its step.
    pub(super) serial: u32,
    /// The addresses of the behavior's task.
    pub(super) home: Range<usize>,
    pub(super) sections: Vec<Section>,
    pub(super) unused_sections: Vec<usize>,
    pub(super) current: usize,
    pub(super) next: Number,
    pub(super) inner_passes: Vec<u64>,
    passes_begun: u64,
    /// Those around the part being polled.
    pub(super) pausables: Vec<Number>,
    pub(super) states_begun: u64,
    pub(super) worlds: Indexes,
    pub(super) latest_world: usize,
    pub(super) events: Indexes,
    /// What keeps the behavior from being saved for as long as it lasts, whatever the round.
    pub(super) obstacles: BTreeMap<u64, Unsavable>,
    pub(super) last_site: Option<Site>,
    /// A replay may: it writes no more than was saved.
    pub(super) may_outgrow_limit: bool,
    /// Whether that has happened in this step.
    pub(super) has_given_up: bool,
    len: usize,
    limit: usize,
}

impl Log {
    pub(super) fn new(limit: usize) -> Self {
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        Self { serial, sections: vec![Section::default()], limit, ..Self::default() }
    }

    #[inline]
    pub(super) fn passes(&self) -> Passes {
        Passes::now(&self.inner_passes)
    }

    pub(super) fn new_pass(&mut self) -> u64 {
        self.passes_begun += 1;
        self.passes_begun
    }

    /// `section`, and those that were around it when it was last polled.
    pub(super) fn around(&self, section: usize) -> impl Iterator<Item = usize> {
        let outer = |&inner: &usize| (inner != 0).then(|| self.sections[inner].outer);
        std::iter::successors(Some(section), outer).take(self.sections.len())
    }

    /// Whether anything written now would be kept.
    #[inline]
    pub(super) fn is_listening(&self) -> bool {
        self.sections[self.current].unsavable.is_none()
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
            let entries = &mut self.sections[self.current].entries;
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
        let section = &mut self.sections[self.current];
        section.entries.push(Entry { number, site, op, passes, place: Place::default() });
        self.len += 1;
        if section.unsavable.is_some() || self.len > self.limit {
            self.refuse_latest();
        }
    }

    #[cold]
    fn refuse_latest(&mut self) {
        if !self.is_listening() {
            self.forget(self.current, 0);
        } else if !self.may_outgrow_limit {
            self.give_up_longest_section();
        }
    }

    /// An entry of the current section.
    pub(super) fn find(&mut self, number: Number) -> Option<&mut Entry> {
        let entries = &mut self.sections[self.current].entries;
        let index = entries.binary_search_by_key(&number, |entry| entry.number).ok()?;
        Some(&mut entries[index])
    }

    /// Takes one entry out, and leaves what it refers to in use.
    pub(super) fn remove(&mut self, section: usize, number: Number) -> Option<Op> {
        let entries = &mut self.sections.get_mut(section)?.entries;
        let index = entries.binary_search_by_key(&number, |entry| entry.number).ok()?;
        self.len -= 1;
        Some(entries.remove(index).op)
    }

    /// Forgets a section's entries from number `from` on.
    pub(super) fn forget(&mut self, section: usize, from: Number) {
        let entries = &mut self.sections[section].entries;
        let mut kept = entries.len();
        for entry in entries.iter_mut().rev().take_while(|it| it.number >= from) {
            self.worlds.give_back(entry.op.world());
            self.events.give_back(entry.op.event());
            kept -= 1;
        }
        self.len -= entries.len() - kept;
        entries.truncate(kept);
    }

    /// Stops writing a section down until its round is over.
    pub(super) fn give_up(&mut self, section: usize, why: Unsavable) {
        self.forget(section, 0);
        let section = &mut self.sections[section];
        if section.unsavable.is_none() {
            (section.unsavable, self.has_given_up) = (Some(why), true);
            (section.entries, section.states) = (Vec::new(), Vec::new());
        }
    }

    #[cold]
    fn give_up_longest_section(&mut self) {
        let sections = self.sections.iter().enumerate();
        let Some((index, longest)) = sections.max_by_key(|(_, it)| it.entries.len()) else {
            return;
        };
        let mut counts = BTreeMap::<Site, usize>::new();
        longest.entries.iter().for_each(|entry| *counts.entry(entry.site).or_default() += 1);
        let kept = longest.entries.iter().rfind(|entry| matches!(entry.op, Op::NextRound { .. }));
        if let Some(&Entry { site, .. }) = kept {
            let reason = "serde would lose a part of it, such as a `skip` field, so its loop has kept \
                          all its rounds, and those have outgrown the journal";
            self.give_up(index, Unsavable::Unserializable { site, reason: reason.into() });
        } else if let Some((site, _)) = counts.into_iter().max_by_key(|&(_, count)| count) {
            self.give_up(index, Unsavable::TooLong { site, limit: self.limit });
        }
    }

    pub(super) fn unsavable(&self) -> Option<Unsavable> {
        let of_rounds = self.sections.iter().filter_map(|section| section.unsavable.as_ref());
        of_rounds.chain(self.obstacles.values()).next().cloned()
    }

    /// The live entries in the order of writing.
    pub(super) fn entries(&self) -> Vec<&Entry> {
        let mut entries = Vec::with_capacity(self.len);
        entries.extend(self.sections.iter().flat_map(|section| &section.entries));
        entries.sort_by_key(|entry| entry.number);
        entries
    }
}
