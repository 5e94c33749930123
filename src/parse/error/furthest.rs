//! The furthest failure so far, and everything that was expected there.

use std::collections::HashSet;
use std::mem::replace;
use std::task::{Poll, ready};

use super::expected::{Expected, ShortBytes};
use super::message::ErrorKind;
use crate::parse::input::{Source, Window};

const END_OF_LINE: &str = "end of line";
const LINE_ENDS: [&str; 3] = [r"`\n`", r"`\r`", r"`\r\n`"];
/// A word or a literal can be as long as the input, and must not take time for all its length.
const MOST_UNITS_SHOWN: usize = 64;

pub(crate) struct Furthest<I: Source + ?Sized> {
    offset: u64,
    expected: Vec<Expected>,
    /// The longer literals, end to end, so that a failure allocates nothing.
    units: Vec<I::Unit>,
    /// How many of `expected` were there before the alternative being polled, if `offset` is its start.
    pub(crate) foreign: usize,
    /// While it is set aside, how many of the last of `expected` the rule has started with.
    lent: usize,
}

/// How much had been expected at some time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    expected: usize,
    units: usize,
}

impl<I: Source + ?Sized> Furthest<I> {
    pub(crate) fn new() -> Self {
        Self { offset: 0, expected: Vec::new(), units: Vec::new(), foreign: 0, lent: 0 }
    }

    #[inline]
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    #[inline]
    fn restart(&mut self, offset: u64) {
        self.offset = offset;
        self.expected.clear();
        self.units.clear();
    }

    #[inline]
    pub(crate) fn forget(&mut self) {
        self.restart(0);
        self.foreign = 0;
    }

    /// Notes that an alternative begins at `start`. Returns the `foreign` count of the one around it.
    #[inline]
    pub(crate) fn disown(&mut self, start: u64) -> usize {
        replace(&mut self.foreign, if self.offset == start { self.expected.len() } else { 0 })
    }

    /// Where in `expected` the part of the alternative that began at `start` begins.
    #[inline]
    fn first_own(&self, start: u64) -> usize {
        if self.offset == start { self.foreign } else { 0 }
    }

    /// Lists first what the same alternative, which began at `start`, has expected here before.
    pub(crate) fn prepend(&mut self, older: &Self, start: u64) {
        if older.offset == self.offset {
            let (others, own) = older.expected.split_at(older.first_own(start));
            self.expected.splice(..0, own.iter().copied());
            self.units.splice(..0, older.units[units_of(others)..].iter().cloned());
        }
    }

    /// Copies to `fresh` what the alternative that began at `start` has expected at the cursor `at`,
    /// so that a recovery at any depth of the rule there can report it.
    #[inline]
    pub(crate) fn lend(&mut self, fresh: &mut Self, start: u64, at: u64) {
        self.lent = if self.offset == at { self.expected.len() - self.first_own(start) } else { 0 };
        if self.lent > 0 {
            fresh.offset = at;
            fresh.prepend(self, start);
        }
    }

    /// Merges the failures of the rule that it has lent to. They begin with the loan, if that is left.
    #[inline]
    pub(crate) fn take_back(&mut self, newer: &mut Self) {
        if self.lent > 0 && newer.offset == self.offset && !newer.expected.is_empty() {
            self.expected.truncate(self.expected.len() - self.lent);
            self.units.truncate(units_of(&self.expected));
        }
        self.merge(newer);
    }

    /// Keeps out of later errors what the alternative that began at `start` has expected at `at`.
    pub(crate) fn spend(&mut self, start: u64, at: u64) {
        if self.offset == at {
            let first = self.first_own(start);
            for expected in &mut self.expected[first..] {
                *expected = Expected::Spent { units: expected.units() };
            }
        }
    }

    /// Moves up to a failure at `offset`. False if it is behind, and so of no interest.
    #[inline]
    pub(crate) fn move_up(&mut self, offset: u64, differs: u64) -> bool {
        if offset > self.offset {
            self.restart(offset);
        } else if offset < self.offset {
            return false;
        }
        if differs > offset {
            self.expected.push(Expected::ShowUpTo(differs));
        }
        true
    }

    #[inline]
    pub(crate) fn note_label(&mut self, offset: u64, label: &'static str) {
        if self.move_up(offset, offset) {
            self.expected.push(Expected::Label(label));
        }
    }

    /// Notes a literal whose first byte is not there. False if that would take an allocation.
    #[inline]
    pub(crate) fn try_note_short(&mut self, offset: u64, literal: ShortBytes) -> bool {
        if self.move_up(offset, offset) {
            if self.expected.len() == self.expected.capacity() {
                return false;
            }
            self.expected.push(Expected::Short(literal));
        }
        true
    }

    pub(crate) fn note_literal(&mut self, offset: u64, differs: u64, literal: &[I::Unit]) {
        if self.move_up(offset, differs) {
            match I::as_bytes(literal).and_then(ShortBytes::new) {
                Some(short) => self.expected.push(Expected::Short(short)),
                None => self.push_units(literal),
            }
        }
    }

    fn push_units(&mut self, literal: &[I::Unit]) {
        let shown = (MOST_UNITS_SHOWN..literal.len()).find(|&at| I::starts_token(&literal[at]));
        let length = shown.unwrap_or(literal.len());
        self.expected.push(Expected::Literal { length, is_shortened: shown.is_some() });
        self.units.extend_from_slice(&literal[..length]);
    }

    /// Says that the literal just noted at `offset` was a keyword.
    #[inline]
    pub(crate) fn note_keyword(&mut self, offset: u64) {
        if offset == self.offset {
            self.expected.push(Expected::ShowWord);
        }
    }

    #[inline]
    pub(crate) fn merge(&mut self, other: &mut Self) {
        if self.move_up(other.offset, other.offset) {
            self.expected.append(&mut other.expected);
            self.units.append(&mut other.units);
        }
    }

    /// How much has been expected at `offset`.
    #[inline]
    pub(crate) fn tally(&self, offset: u64) -> Tally {
        let all = Tally { expected: self.expected.len(), units: self.units.len() };
        if self.offset == offset { all } else { Tally::default() }
    }

    /// Puts `label` for all that has been expected at `offset` since `older`.
    #[inline]
    pub(crate) fn relabel(&mut self, offset: u64, older: Tally, label: &'static str) {
        if self.tally(offset).expected > older.expected {
            self.replace_names(older, label);
        }
    }

    fn replace_names(&mut self, older: Tally, label: &'static str) {
        let newer = &self.expected[older.expected..];
        if newer.iter().any(Expected::is_named) {
            let (differs, wants_word) = self.to_show(newer);
            self.expected.truncate(older.expected);
            self.units.truncate(older.units);
            self.expected.push(Expected::Label(label));
            self.move_up(self.offset, differs);
            if wants_word {
                self.expected.push(Expected::ShowWord);
            }
        }
    }

    /// Where the literal that matched longest stopped matching, and whether a keyword has failed.
    #[inline]
    fn to_show(&self, expected: &[Expected]) -> (u64, bool) {
        expected.iter().fold((self.offset, false), |(differs, wants_word), it| match *it {
            Expected::ShowUpTo(offset) => (differs.max(offset), wants_word),
            Expected::ShowWord => (differs, true),
            _ => (differs, wants_word),
        })
    }

    /// Waits until what was found has arrived, so that the error does not depend on the cut.
    pub(crate) fn describe(&self, window: &Window<I>) -> Poll<ErrorKind> {
        let mut found = ready!(self.found(window));
        let mut units = self.units.as_slice();
        let describe = |expected: &Expected| {
            let shown = units.split_off(..expected.units()).expect("each literal has its units");
            Some(match *expected {
                Expected::Literal { is_shortened, .. } => {
                    window.describe(shown) + if is_shortened { "…" } else { "" }
                }
                Expected::Short(short) => {
                    window.describe(I::of_bytes(&short.to_vec()).expect("they were units"))
                }
                Expected::Label(label) => label.to_owned(),
                Expected::ShowUpTo(_) | Expected::ShowWord | Expected::Spent { .. } => return None,
            })
        };
        let mut expected: Vec<_> = self.expected.iter().filter_map(describe).collect();
        if I::IS_TEXT {
            name_line_ends(&mut expected, &mut found);
        }
        let mut seen = HashSet::new();
        expected.retain(|text| seen.insert(text.clone()));
        Poll::Ready(ErrorKind::Unexpected { expected, found })
    }

    /// What matched of a literal with the token that spoiled it, or for a keyword the whole word.
    fn found(&self, window: &Window<I>) -> Poll<Option<String>> {
        let Some((mut last, mut end)) = ready!(window.token_at(self.offset)) else {
            return Poll::Ready(None);
        };
        let (differs, wants_word) = self.to_show(&self.expected);
        let mut ellipsis = "";
        while end <= differs || wants_word && I::is_word(&last) {
            let Some((token, after)) = ready!(window.token_at(end)) else { break };
            let spoils = end == differs && !I::IS_TEXT && !wants_word;
            if !(after <= differs || I::is_word(&token) || spoils) {
                break;
            }
            if end - self.offset >= MOST_UNITS_SHOWN as u64 {
                ellipsis = "…";
                break;
            }
            (last, end) = (token, after);
        }
        Poll::Ready(Some(window.describe(window.slice(self.offset..end).units()) + ellipsis))
    }
}

fn units_of(expected: &[Expected]) -> usize {
    expected.iter().map(Expected::units).sum()
}

fn name_line_ends(expected: &mut [String], found: &mut Option<String>) {
    // Where one kind of line end was wanted and another was found, each must be spelt out.
    let ends_line = |text: &String| LINE_ENDS.contains(&text.as_str());
    if !(found.iter().any(ends_line) && expected.iter().any(ends_line)) {
        for text in expected.iter_mut().chain(found).filter(|text| ends_line(text)) {
            *text = END_OF_LINE.to_owned();
        }
    }
}
