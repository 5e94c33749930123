//! Reading fixed runs of tokens. One that does not match leaves the cursor where it was.

use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::{Counted, around};
use crate::parse::error::{Fail, Parsed, ShortBytes};
use crate::parse::input::{Comparison, Literal, Source, lend_units};
use crate::parse::state::State;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Anywhere,
    /// No letter, digit or `_` may follow.
    WithTheWord,
}

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Reads exactly these tokens, or fails and reads nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let magic = |input: Cursor<[u8]>| input.literal(b"GIF89a");
    /// assert_eq!(Parser::new(magic).parse("GIF89a"), Ok(()));
    /// let error = Parser::new(magic).parse("GIF87a").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected `GIF89a`, found `GIF87`");
    /// ```
    #[doc(alias("tag", "just"))]
    #[inline]
    pub fn literal(self, tokens: impl Literal<I>) -> impl Future<Output = Parsed> {
        self.read_literal::<_, _, false>(tokens, parsed)
    }

    /// Reads these tokens if they are next, and says whether they were. If not, an error at this
    /// position lists them among what was expected.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let sign = |input: Cursor| async move { Ok(if input.eat("-").await { -1 } else { 1 }) };
    /// assert_eq!(Parser::new(sign).parse("-"), Ok(-1));
    /// let error = Parser::new(sign).parse("+").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected `-` or end of input, found `+`");
    /// ```
    #[inline]
    pub fn eat(self, tokens: impl Literal<I>) -> impl Future<Output = bool> {
        self.read_literal::<_, _, false>(tokens, |was_there| was_there)
    }

    /// Reads `word` unless a letter, a digit or `_` follows it. Otherwise fails and reads nothing.
    ///
    /// Among bytes, all that are not ASCII count as letters. Other token types have no letters.
    /// An error here shows the whole word that was found, and so waits for its end.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let error = Parser::new(|input: Cursor| input.keyword("if")).parse("iffy").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected `if`, found `iffy`");
    /// ```
    #[inline]
    pub fn keyword(self, word: impl Literal<I>) -> impl Future<Output = Parsed> {
        self.read_literal::<_, _, true>(word, parsed)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_literal<L: Literal<I>, T, const IS_KEYWORD: bool>(
        self,
        tokens: L,
        answer: impl Fn(bool) -> T + Copy,
    ) -> impl Future<Output = T> {
        // Here the compiler sees that a string is constant, which in a poll it does not.
        let short = if L::IS_ONE_TOKEN { None } else { lend_units(&tokens, short_bytes::<I>) };
        // How much is known to match.
        let mut known = 0;
        around(
            (),
            #[inline(always)]
            move |_, _| {
                // It calls none of the grammar's closures, and is quicker with the state to itself.
                let was_there = self.with(
                    #[inline(always)]
                    |state| match short {
                        Some(short) if !L::IS_ONE_TOKEN => state.decide_bytes::<IS_KEYWORD>(short),
                        _ => lend_units(
                            &tokens,
                            #[inline(always)]
                            |units| state.decide_unit::<IS_KEYWORD>(units),
                        ),
                    },
                );
                let slowly = || self.poll_literal::<IS_KEYWORD>(&tokens, &mut known);
                was_there.map_or_else(slowly, Poll::Ready).map(answer)
            },
        )
    }

    #[inline(never)]
    fn poll_literal<const IS_KEYWORD: bool>(
        self,
        tokens: &impl Literal<I>,
        known: &mut u32,
    ) -> Poll<bool> {
        let ending = if IS_KEYWORD { Ending::WithTheWord } else { Ending::Anywhere };
        lend_units(tokens, |units| {
            self.poll_move(Counted::IfItStays, |state, at| {
                let mut equal = *known as usize;
                let comparison = state.compare(units, ending, &mut equal);
                *known = equal.try_into().unwrap_or(u32::MAX);
                let Comparison::Differs(differs) = ready!(comparison) else {
                    *at += units.len() as u64;
                    return Poll::Ready(true);
                };
                let mut branch = state.branch.borrow_mut();
                branch.furthest.note_literal(*at, differs, units);
                if IS_KEYWORD {
                    branch.furthest.note_keyword(*at);
                }
                drop(branch);
                state.charge_for_unread(differs).map(|()| false)
            })
        })
    }
}

#[inline(always)]
fn short_bytes<I: Source + ?Sized>(units: &[I::Unit]) -> Option<ShortBytes> {
    I::as_bytes(units).and_then(ShortBytes::new)
}

#[inline(always)]
fn parsed(was_there: bool) -> Parsed {
    if was_there { Ok(()) } else { Err(Fail::MISMATCH) }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// Reads `literal` or notes that it is not next, if it is one unit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decide_unit<const IS_KEYWORD: bool>(&mut self, literal: &[I::Unit]) -> Option<bool> {
        let [only] = literal else { return None };
        if self.window.unit_at(self.at.get())? != only {
            return self.miss::<IS_KEYWORD>(short_bytes::<I>(literal)?);
        }
        (!IS_KEYWORD).then(|| self.hit(1))
    }

    /// Reads `literal` or notes that it is not next, if one comparison is enough to tell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decide_bytes<const IS_KEYWORD: bool>(&mut self, literal: ShortBytes) -> Option<bool> {
        let at = self.at.get();
        let next = I::as_bytes(std::slice::from_ref(self.window.unit_at(at)?))?[0];
        if next != literal.first() {
            return self.miss::<IS_KEYWORD>(literal);
        }
        let is_next = !IS_KEYWORD
            && (literal.length() == 1
                || literal.surely_starts(I::as_bytes(self.window.units_from(at))?));
        is_next.then(|| self.hit(literal.length()))
    }

    #[inline(always)]
    fn hit(&mut self, length: u64) -> bool {
        *self.at.get_mut() += length;
        true
    }

    /// Where this declines, the slow way may note the literal again. An error lists it once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn miss<const IS_KEYWORD: bool>(&mut self, literal: ShortBytes) -> Option<bool> {
        let (at, furthest) = (self.at.get(), &mut self.branch.get_mut().furthest);
        if !furthest.try_note_short(at, literal) {
            return None;
        }
        if IS_KEYWORD {
            furthest.note_keyword(at);
        }
        self.count_quickly().then_some(false)
    }

    /// Compares the input at the cursor with `literal`, of which `equal` units are known to match.
    #[inline(always)]
    pub(crate) fn compare(
        &self,
        literal: &[I::Unit],
        ending: Ending,
        equal: &mut usize,
    ) -> Poll<Comparison> {
        let comparison = ready!(self.window.compare(self.at.get(), literal, equal));
        let end = self.at.get() + *equal as u64;
        if matches!(comparison, Comparison::Equal)
            && ending == Ending::WithTheWord
            && ready!(self.window.token_at(end)).is_some_and(|(token, _)| I::is_word(&token))
        {
            return Poll::Ready(Comparison::Differs(end));
        }
        Poll::Ready(comparison)
    }
}
