//! Where the tokens of a lexer stand in its source, and what errors call them.

use std::ops::Range;

use super::position::Position;

pub(crate) struct Places<Token> {
    /// Before each stored token and after the last: from one token's end to the next one's start.
    gaps: Vec<Range<Position>>,
    pub(super) name: fn(&Token) -> String,
}

impl<Token> Places<Token> {
    pub(crate) fn new(name: fn(&Token) -> String) -> Self {
        Self { gaps: vec![Position::START..Position::START], name }
    }

    /// Says where the next token stands.
    pub(crate) fn push(&mut self, span: Range<Position>) {
        self.end_gap_at(span.start);
        self.gaps.push(span.end..span.end);
    }

    /// Says where the first thing after the last token stands.
    pub(crate) fn end_gap_at(&mut self, position: Position) {
        self.gaps.last_mut().expect("a gap follows the last token").end = position;
    }

    pub(super) fn gap_before(&self, index: usize) -> &Range<Position> {
        &self.gaps[index]
    }

    pub(super) fn discard(&mut self, count: usize, capacity: usize) {
        self.gaps.drain(..count);
        self.gaps.shrink_to(capacity);
    }
}
