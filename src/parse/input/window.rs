//! The stretch of the input that is in memory. Offsets count from the start of the whole input.

use std::borrow::Borrow;
use std::cell::Cell;
use std::mem::replace;
use std::ops::Range;
use std::task::{Poll, ready};

use super::delimiter::{Search, search, search_near};
use super::places::Places;
use super::position::Position;
use super::run::end_of_run;
use super::source::{NotUtf8, Source};

/// Used-up input is freed in pieces of at least this many units.
const LEAST_DISCARD: usize = 4096;
/// Capacity that is kept however little is in use.
const SPARE_CAPACITY: usize = 256 << 10;

pub(crate) struct Window<I: Source + ?Sized> {
    store: I::Owned,
    /// How many of the stored units the rule being polled may look at: all, but for `within`.
    visible: usize,
    /// What has arrived after the last whole token.
    partial: Vec<I::Unit>,
    /// Where `store` starts.
    origin: Position,
    /// The last place located. The next is usually near it.
    located: Cell<Position>,
    is_closed: bool,
    /// Whether a position is best shown as a line and a column.
    pub(crate) has_lines: bool,
    /// For tokens that come from a lexer.
    pub(crate) places: Option<Box<Places<I::Unit>>>,
}

/// How many units were visible before some were hidden.
#[must_use]
pub(crate) struct Hidden(usize);

/// How the input at some offset compares with a literal.
pub(crate) enum Comparison {
    Equal,
    /// It differs at this offset.
    Differs(u64),
}

impl<I: Source + ?Sized> Window<I> {
    pub(crate) fn new() -> Self {
        let (origin, located) = (Position::START, Cell::new(Position::START));
        Self {
            store: I::Owned::default(),
            visible: 0,
            partial: Vec::new(),
            origin,
            located,
            is_closed: false,
            has_lines: I::IS_TEXT,
            places: None,
        }
    }

    #[inline(always)]
    fn stored(&self) -> &I {
        self.store.borrow()
    }

    #[inline(always)]
    fn visible(&self) -> &[I::Unit] {
        &self.stored().units()[..self.visible]
    }

    /// What can be seen from `offset` on.
    #[inline(always)]
    pub(crate) fn units_from(&self, offset: u64) -> &[I::Unit] {
        &self.visible()[self.index(offset)..]
    }

    #[inline(always)]
    fn index(&self, offset: u64) -> usize {
        (offset - self.origin.offset) as usize
    }

    /// The offset after the last whole token.
    #[inline(always)]
    pub(crate) fn end(&self) -> u64 {
        self.origin.offset + self.stored().units().len() as u64
    }

    #[inline]
    pub(crate) fn received(&self) -> u64 {
        self.end() + self.partial.len() as u64
    }

    #[inline]
    pub(crate) fn append(&mut self, chunk: &[I::Unit]) -> Result<(), NotUtf8> {
        let appended = I::append(&mut self.store, &mut self.partial, chunk);
        self.visible = self.stored().units().len();
        appended
    }

    fn discard(&mut self, count: usize, capacity: usize) {
        I::discard(&mut self.store, count, capacity);
        self.visible -= count;
        if let Some(places) = &mut self.places {
            places.discard(count, capacity);
        }
    }

    /// All that has arrived from `offset` on, whole tokens or not.
    pub(crate) fn rest(&self, offset: u64) -> Vec<I::Unit> {
        [self.units_from(offset), &self.partial].concat()
    }

    /// Hides the tokens that end after `offset`, as if they had not arrived. `None` if there are none.
    #[inline]
    pub(crate) fn hide_after(&mut self, offset: u64) -> Option<Hidden> {
        let (units, mut end) = (self.visible(), usize::try_from(offset - self.origin.offset).ok()?);
        while !I::starts_token(units.get(end)?) {
            end -= 1;
        }
        Some(Hidden(replace(&mut self.visible, end)))
    }

    #[inline]
    pub(crate) fn reveal(&mut self, hidden: Hidden) {
        self.visible = hidden.0;
    }

    pub(crate) fn close(&mut self) -> Result<(), NotUtf8> {
        self.is_closed = self.partial.is_empty();
        if self.is_closed { Ok(()) } else { Err(NotUtf8) }
    }

    /// Drops a byte order mark once the first token is there. Returns where the input starts.
    pub(crate) fn skip_bom(&mut self) -> Poll<u64> {
        if I::BOM.is_empty() {
            return Poll::Ready(0);
        }
        self.token_at(0).map(|_| {
            if I::as_bytes(self.visible()).is_some_and(|bytes| bytes.starts_with(I::BOM)) {
                self.discard(I::BOM.len(), usize::MAX);
                self.origin.offset = I::BOM.len() as u64;
                self.located.set(self.origin);
            }
            self.origin.offset
        })
    }

    /// `value` if the input has ended, and otherwise a wait for more.
    #[inline(always)]
    fn at_end<T>(&self, value: T) -> Poll<T> {
        std::hint::cold_path();
        let is_all_seen = self.is_closed && self.visible == self.stored().units().len();
        if is_all_seen { Poll::Ready(value) } else { Poll::Pending }
    }

    /// The token at `offset` with the offset after it, or `None` at the end of the input.
    #[inline(always)]
    pub(crate) fn token_at(&self, offset: u64) -> Poll<Option<(I::Token, u64)>> {
        let index = self.index(offset);
        match self.stored().token_at(index).filter(|_| index < self.visible) {
            Some((token, width)) => Poll::Ready(Some((token, offset + width as u64))),
            None => self.at_end(None),
        }
    }

    #[inline(always)]
    pub(crate) fn unit_at(&self, offset: u64) -> Option<&I::Unit> {
        let index = self.index(offset);
        self.stored().units().get(index).filter(|_| index < self.visible)
    }

    /// The token at `offset`, if it has arrived and is one unit wide.
    #[inline(always)]
    pub(crate) fn narrow_at(&self, offset: u64) -> Option<I::Token> {
        I::narrow(self.unit_at(offset)?)
    }

    /// Where the narrow tokens from `offset` that `accepts` end, and the narrow one that it refuses.
    #[inline(always)]
    pub(crate) fn end_of_run(
        &self,
        offset: u64,
        accepts: &mut impl FnMut(I::Token) -> bool,
    ) -> (u64, Option<I::Token>) {
        let units = self.visible();
        let end = end_of_run::<I>(units, self.index(offset), accepts);
        (self.origin.offset + end as u64, units.get(end).and_then(I::narrow))
    }

    /// Moves `offset` over the tokens that `accepts`, and gives the one that it refuses.
    #[inline(always)]
    pub(crate) fn scan(
        &self,
        offset: &mut u64,
        accepts: &mut impl FnMut(I::Token) -> bool,
    ) -> Poll<Option<I::Token>> {
        loop {
            let refused;
            (*offset, refused) = self.end_of_run(*offset, accepts);
            if refused.is_some() {
                return Poll::Ready(refused);
            }
            match ready!(self.token_at(*offset)) {
                Some((wide, after)) if accepts(wide.clone()) => *offset = after,
                other => return Poll::Ready(other.map(|(wide, _)| wide)),
            }
        }
    }

    /// Moves `offset` over `count` tokens, and counts them off. False if the input ends first.
    #[inline]
    pub(crate) fn count_off(&self, offset: &mut u64, count: &mut u64) -> Poll<bool> {
        if I::IS_TEXT {
            while *count > 0 {
                let Some((_, after)) = ready!(self.token_at(*offset)) else { break };
                (*offset, *count) = (after, *count - 1);
            }
        } else {
            let passed = (*count).min(self.units_from(*offset).len() as u64);
            (*offset, *count) = (*offset + passed, *count - passed);
        }
        if *count == 0 { Poll::Ready(true) } else { self.at_end(false) }
    }

    /// The tokens from `offset` up to `delimiter`, if that is quick to find.
    #[inline(always)]
    pub(crate) fn find_near(&self, offset: u64, delimiter: &[I::Unit]) -> Option<&I> {
        let unread = self.stored().slice(self.index(offset)..self.visible);
        Some(unread.slice(0..search_near::<I>(unread.units(), delimiter)?))
    }

    /// Moves `offset` to where `delimiter` starts, or may yet start. False if the input ends first.
    #[inline(always)]
    pub(crate) fn find(&self, offset: &mut u64, delimiter: &[I::Unit]) -> Poll<bool> {
        match search::<I>(self.units_from(*offset), delimiter) {
            Search::Found(index) => {
                *offset += index as u64;
                Poll::Ready(true)
            }
            Search::NotBefore(index) => {
                *offset += index as u64;
                ready!(self.at_end(()));
                *offset = self.end();
                Poll::Ready(false)
            }
        }
    }

    /// Compares the input at `offset` with `literal`, of which `equal` units are known to match.
    #[inline(always)]
    pub(crate) fn compare(
        &self,
        offset: u64,
        literal: &[I::Unit],
        equal: &mut usize,
    ) -> Poll<Comparison> {
        let (input, start) = (self.visible(), self.index(offset));
        while let Some(wanted) = literal.get(*equal) {
            let differs = Comparison::Differs(offset + *equal as u64);
            match input.get(start + *equal) {
                Some(unit) if unit == wanted => *equal += 1,
                Some(_) => return Poll::Ready(differs),
                None => return self.at_end(differs),
            }
        }
        Poll::Ready(Comparison::Equal)
    }

    #[inline(always)]
    pub(crate) fn slice(&self, range: Range<u64>) -> &I {
        self.stored().slice(self.index(range.start)..self.index(range.end))
    }

    /// These tokens as an error shows them.
    pub(crate) fn describe(&self, units: &[I::Unit]) -> String {
        match &self.places {
            Some(places) => units.iter().map(places.name).collect::<Vec<_>>().join(" "),
            None => I::describe(units),
        }
    }

    /// Where the token at `offset` starts.
    pub(crate) fn locate(&self, offset: u64) -> Position {
        match &self.places {
            Some(places) => places.gap_before(self.index(offset)).end,
            None => self.count_up_to(offset),
        }
    }

    /// Where the token before `offset` ends.
    pub(crate) fn locate_end(&self, offset: u64) -> Position {
        match &self.places {
            Some(places) => places.gap_before(self.index(offset)).start,
            None => self.count_up_to(offset),
        }
    }

    fn count_up_to(&self, offset: u64) -> Position {
        let Some(bytes) = I::as_bytes(self.stored().units()) else {
            return Position { offset, line: 1, column: offset + 1 };
        };
        let last = self.located.get();
        let (known, wanted) = (self.index(last.offset), self.index(offset));
        self.located.set(if known <= wanted {
            last.after(&bytes[known..wanted])
        } else {
            last.before(&bytes[wanted..known], self.origin, &bytes[..wanted])
        });
        self.located.get()
    }

    /// Lets go of the input before `offset`, once that is more than what must be moved for it.
    #[inline]
    pub(crate) fn release(&mut self, offset: u64) {
        let (used_up, kept) = (self.index(offset), (self.end() - offset) as usize);
        if used_up >= LEAST_DISCARD.max(kept) {
            self.origin = self.count_up_to(offset);
            self.discard(used_up, SPARE_CAPACITY + 4 * kept);
        }
    }
}
