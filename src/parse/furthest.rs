//! The furthest failure so far, and everything that was expected there.

use std::borrow::Cow;
use std::collections::HashSet;
use std::task::Poll;

use super::window::Window;
use super::{ErrorKind, Source};

pub(super) enum Expected<I: Source + ?Sized> {
    Literal(Cow<'static, I>),
    Label(&'static str),
}

pub(super) struct Furthest<I: Source + ?Sized> {
    offset: u64,
    /// Where the literal that matched longest from `offset` stopped matching.
    differs: u64,
    expected: Vec<Expected<I>>,
}

impl<I: Source + ?Sized> Furthest<I> {
    pub(super) fn new() -> Self {
        Self { offset: 0, differs: 0, expected: Vec::new() }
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
    pub(super) fn note(&mut self, offset: u64, differs: u64, expected: Expected<I>) {
        if self.reach(offset, differs) {
            self.expected.push(expected);
        }
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &mut Self) {
        if !other.expected.is_empty() && self.reach(other.offset, other.differs) {
            self.expected.append(&mut other.expected);
        }
    }

    /// How many things have been expected at `offset`.
    #[inline]
    pub(super) fn count_at(&self, offset: u64) -> usize {
        if self.offset == offset { self.expected.len() } else { 0 }
    }

    /// Puts `label` for all that was expected at `offset` after the first `older` things.
    #[inline]
    pub(super) fn relabel(&mut self, offset: u64, older: usize, label: &'static str) {
        if self.count_at(offset) > older {
            self.expected.truncate(older);
            self.expected.push(Expected::Label(label));
        }
    }

    /// Waits until what was found has arrived, so that the error does not depend on the cut.
    pub(super) fn describe(&self, window: &Window<I>) -> Poll<ErrorKind> {
        window.token_at(self.offset).map(|first| {
            let found = first.map(|(_, mut end)| {
                // What matched of a literal is shown too, and the letter that spoiled it.
                while end <= self.differs
                    && let Poll::Ready(Some((token, next))) = window.token_at(end)
                    && (next <= self.differs || I::is_word(&token))
                {
                    end = next;
                }
                window.slice(self.offset..end).describe()
            });
            let described = self.expected.iter().map(|expected| match expected {
                Expected::Literal(literal) => literal.describe(),
                Expected::Label(label) => (*label).to_owned(),
            });
            let mut seen = HashSet::new();
            let expected = described.filter(|text| seen.insert(text.clone())).collect();
            ErrorKind::Unexpected { expected, found }
        })
    }
}
