//! Ordered choice and longest match.

use super::course::{Kind, poll_choice};
use super::list::{Alternatives, Rules};
use crate::combinator::Seal;
use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::cursor::rare::Rare;
use crate::parse::error::Parsed;
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Gives the value of the first alternative, in written order, that matches.
    ///
    /// The alternatives run side by side, each with its own cursor, and one that fails drops out.
    /// Whether one written after the winner runs at all depends on how the input is cut, so an
    /// alternative should have no effects but its value and what it [`emit`](Self::emit)s.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn sign(input: Cursor, text: &'static str) -> Parsed<&'static str> {
    ///     input.literal(text).await.map(|()| text)
    /// }
    /// let mut parser = Parser::new(|input| input.choice((sign(input, "<="), sign(input, "<"))));
    /// parser.push("<")?;
    /// parser.push("=")?;
    /// assert_eq!(parser.finish(), Ok("<="));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Cancellation
    ///
    /// A loser is dropped, with its items, no later than the choice is.
    #[doc(alias("alt", "or"))]
    #[inline]
    pub fn choice<T>(
        self,
        alternatives: impl Alternatives<T, Rules = impl Rules<T>>,
    ) -> impl Future<Output = Parsed<T>> {
        self.choose(|| Kind::First, alternatives.into_rules(Seal, self))
    }

    /// Gives the value of the alternative that reads the most; on a tie, the one written first.
    ///
    /// The first alternative to [`commit`](Self::commit), in written order, wins whatever its
    /// length. In all else this is like [`choice`](Self::choice).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let word = |input: Cursor| {
    ///     input.longest((
    ///         async move { input.literal("if").await.map(|()| None) },
    ///         async move { Ok(Some(input.take_while(char::is_alphabetic).await)) },
    ///     ))
    /// };
    /// assert_eq!(Parser::new(word).parse("if"), Ok(None));
    /// assert_eq!(Parser::new(word).parse("iffy"), Ok(Some("iffy".to_owned())));
    /// ```
    #[doc(alias = "maximal_munch")]
    #[inline]
    pub fn longest<T>(
        self,
        alternatives: impl Alternatives<T, Rules = impl Rules<T>>,
    ) -> impl Future<Output = Parsed<T>> {
        self.choose(|| Kind::Longest, alternatives.into_rules(Seal, self))
    }

    /// As a closure, `kind` takes no room and is a constant in each poll.
    #[inline]
    pub(super) fn choose<T>(
        self,
        kind: impl Fn() -> Kind,
        rules: impl Rules<T>,
    ) -> impl Future<Output = Parsed<T>> {
        let mut race = Rare::new(None);
        around(
            rules,
            #[inline(always)]
            move |rules, context| poll_choice(self, kind(), &mut race, rules, context),
        )
    }
}
