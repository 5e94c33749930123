//! The furthest failure so far, and everything that was expected there.

use std::collections::HashSet;
use std::task::Poll;

use super::window::Window;
use super::{ErrorKind, Source};

const END_OF_LINE: &str = "end of line";
const LINE_ENDS: [&str; 3] = [r"`\n`", r"`\r`", r"`\r\n`"];
/// A literal can come from the input, so noting one must not take time for all its length.
const MOST_UNITS_SHOWN: usize = 64;

#[derive(Clone, Copy)]
enum Expected {
    /// The next so many of the units that are kept beside the list.
    Literal {
        length: usize,
        is_cut: bool,
    },
    Label(&'static str),
}

pub(super) struct Furthest<I: Source + ?Sized> {
    offset: u64,
    /// Where the literal that matched longest from `offset` stopped matching.
    differs: u64,
    expected: Vec<Expected>,
    /// The literals, end to end, so that a failure allocates nothing.
    units: Vec<I::Unit>,
    /// How many errors have been made of it.
    reports: u64,
}

/// How much had been expected at some time.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    expected: usize,
    units: usize,
    reports: u64,
}

impl<I: Source + ?Sized> Furthest<I> {
    pub(super) fn new() -> Self {
        Self { offset: 0, differs: 0, expected: Vec::new(), units: Vec::new(), reports: 0 }
    }

    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.offset
    }

    /// Forgets everything, and ignores failures before `offset` from now on.
    #[inline]
    pub(super) fn restart(&mut self, offset: u64) {
        (self.offset, self.differs) = (offset, offset);
        self.expected.clear();
        self.units.clear();
    }

    pub(super) fn forget_reported(&mut self) {
        self.restart(self.offset);
        self.reports += 1;
    }

    /// Moves up to a failure at `offset`. False if it is behind, and so of no interest.
    #[inline]
    pub(super) fn reach(&mut self, offset: u64, differs: u64) -> bool {
        if offset > self.offset {
            self.restart(offset);
        }
        let is_furthest = offset == self.offset;
        if is_furthest {
            self.differs = self.differs.max(differs);
        }
        is_furthest
    }

    #[inline]
    pub(super) fn note_label(&mut self, offset: u64, label: &'static str) {
        if self.reach(offset, offset) {
            self.expected.push(Expected::Label(label));
        }
    }

    #[inline]
    pub(super) fn note_literal(&mut self, offset: u64, differs: u64, literal: &[I::Unit]) {
        if self.reach(offset, differs) {
            let cut = (MOST_UNITS_SHOWN..literal.len()).find(|&at| I::starts_token(&literal[at]));
            let length = cut.unwrap_or(literal.len());
            self.expected.push(Expected::Literal { length, is_cut: cut.is_some() });
            self.units.extend_from_slice(&literal[..length]);
        }
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &mut Self) {
        if !other.expected.is_empty() && self.reach(other.offset, other.differs) {
            self.expected.append(&mut other.expected);
            self.units.append(&mut other.units);
        }
    }

    /// How much has been expected at `offset`.
    #[inline]
    pub(super) fn mark(&self, offset: u64) -> Mark {
        let all =
            Mark { expected: self.expected.len(), units: self.units.len(), reports: self.reports };
        if self.offset == offset { all } else { Mark::default() }
    }

    /// Puts `label` for all that has been expected at `offset` since `older`.
    #[inline]
    pub(super) fn relabel(&mut self, offset: u64, older: Mark, label: &'static str) {
        let older = if older.reports == self.reports { older } else { Mark::default() };
        if self.mark(offset).expected > older.expected {
            self.expected.truncate(older.expected);
            self.units.truncate(older.units);
            self.expected.push(Expected::Label(label));
        }
    }

    /// Waits until what was found has arrived, so that the error does not depend on the cut.
    pub(super) fn describe(&self, window: &Window<I>) -> Poll<ErrorKind> {
        window.token_at(self.offset).map(|first| {
            let found = first.map(|(_, end)| self.found(window, end));
            let mut units = self.units.as_slice();
            let expected = self.expected.iter().map(|&expected| match expected {
                Expected::Literal { length, is_cut } => {
                    let shown = units.split_off(..length).expect("each literal has its units");
                    I::describe(shown) + if is_cut { "…" } else { "" }
                }
                Expected::Label(label) => label.to_owned(),
            });
            unexpected(expected.collect(), found)
        })
    }

    /// The token that ends at `end`, with what matched of a literal and the letter that spoiled it.
    fn found(&self, window: &Window<I>, mut end: u64) -> String {
        while end <= self.differs
            && let Poll::Ready(Some((token, next))) = window.token_at(end)
            && (next <= self.differs || I::is_word(&token))
        {
            end = next;
        }
        I::describe(window.slice(self.offset..end).units())
    }
}

fn unexpected(mut expected: Vec<String>, mut found: Option<String>) -> ErrorKind {
    // Where one kind of line end was wanted and another was found, each must be spelt out.
    let ends_line = |text: &String| LINE_ENDS.contains(&text.as_str());
    if !(found.iter().any(ends_line) && expected.iter().any(ends_line)) {
        for text in expected.iter_mut().chain(&mut found).filter(|text| ends_line(text)) {
            *text = END_OF_LINE.to_owned();
        }
    }
    let mut seen = HashSet::new();
    expected.retain(|text| seen.insert(text.clone()));
    ErrorKind::Unexpected { expected, found }
}
