//! Rules that may be absent, or come many times.

use std::task::Poll;

use super::course::Kind;
use crate::combinator::{Nil, Pair};
use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::around;
use crate::parse::error::{ErrorKind, Parsed};
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Tries `rule`. If it fails before a commit point, gives `None` and reads nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     let title = input.optional(input.literal("Mrs ")).await?;
    ///     Ok((title.is_some(), input.take_while(|_| true).await))
    /// });
    /// assert_eq!(parser.parse("Mira"), Ok((false, "Mira".to_owned())));
    /// ```
    #[doc(alias("opt", "or_not"))]
    #[inline]
    pub fn optional<T>(
        self,
        rule: impl Future<Output = Parsed<T>>,
    ) -> impl Future<Output = Parsed<Option<T>>> {
        let rule = around(rule, |rule, context| rule.poll(context).map_ok(Some));
        let nothing = around((), |_, _| Poll::Ready(Ok(None)));
        let otherwise = Pair { head: Some(nothing), tail: Nil };
        self.choose(|| Kind::Optional, Pair { head: Some(rule), tail: otherwise })
    }

    /// Reads `item` as often as it matches, perhaps never. The round that fails reads nothing.
    ///
    /// A round that matches without reading anything ends the parse with
    /// [`NoProgress`](ErrorKind::NoProgress). A `Vec<()>` takes no memory, so rounds that
    /// [`emit`](Self::emit) their values may go on for ever.
    ///
    /// A round cannot borrow a variable mutably. To carry state from one to the next, write
    /// `while let Some(value) = input.optional(round).await? { … }`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     let pairs = input.many(|| input.literal("ab")).await?;
    ///     input.literal("ac").await?;
    ///     Ok(pairs.len())
    /// });
    /// assert_eq!(parser.parse("ababac"), Ok(2));
    /// ```
    #[doc(alias("repeat", "many0"))]
    pub async fn many<T, F>(self, mut item: impl FnMut() -> F) -> Parsed<Vec<T>>
    where
        F: Future<Output = Parsed<T>>,
    {
        let mut items = Vec::new();
        loop {
            let start = self.offset();
            let Some(value) = self.optional(item()).await? else { return Ok(items) };
            items.push(value);
            self.require_progress(start).await;
        }
    }

    /// Reads any number of `item`s with a `separator` between each two. A separator that no item
    /// follows stays unread.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let parser = Parser::new(|input: Cursor| async move {
    ///     let digit = || input.expect("a digit", |c| c.to_digit(10));
    ///     input.separated(digit, || input.literal(",")).await
    /// });
    /// assert_eq!(parser.parse("1,2,3"), Ok(vec![1, 2, 3]));
    /// ```
    #[doc(alias = "sep_by")]
    pub async fn separated<T, F, U, S>(
        self,
        mut item: impl FnMut() -> F,
        mut separator: impl FnMut() -> S,
    ) -> Parsed<Vec<T>>
    where
        F: Future<Output = Parsed<T>>,
        S: Future<Output = Parsed<U>>,
    {
        let mut items = Vec::new();
        loop {
            let (start, is_first) = (self.offset(), items.is_empty());
            let round = async {
                if !is_first {
                    separator().await?;
                }
                // A round that gets here has won, and a large value is slow to hand up.
                item().await.map(|value| items.push(value))
            };
            if self.optional(round).await?.is_none() {
                return Ok(items);
            }
            if !is_first {
                self.require_progress(start).await;
            }
        }
    }

    /// Reads `item`s until `end` matches, which is tried first in each round and is read too.
    ///
    /// An item is no alternative here: if it fails this fails, and no input is kept for it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let comment = Parser::new(|input: Cursor| async move {
    ///     input.literal("/*").await?;
    ///     input.repeat_until(|| input.next(), || input.literal("*/")).await
    /// });
    /// assert_eq!(comment.parse("/*a*b*/"), Ok(vec!['a', '*', 'b']));
    /// ```
    #[doc(alias("repeat_till", "many_till"))]
    pub async fn repeat_until<T, F, U, E>(
        self,
        mut item: impl FnMut() -> F,
        mut end: impl FnMut() -> E,
    ) -> Parsed<Vec<T>>
    where
        F: Future<Output = Parsed<T>>,
        E: Future<Output = Parsed<U>>,
    {
        let mut items = Vec::new();
        while self.optional(end()).await?.is_none() {
            let start = self.offset();
            items.push(item().await?);
            self.require_progress(start).await;
        }
        Ok(items)
    }

    #[inline]
    fn offset(self) -> u64 {
        self.look(|state| state.at.get())
    }

    #[inline]
    fn require_progress(self, start: u64) -> impl Future<Output = ()> {
        around((), move |_, _| {
            if self.offset() != start {
                return Poll::Ready(());
            }
            self.look(|state| state.abort(start, ErrorKind::NoProgress));
            Poll::Pending
        })
    }
}
