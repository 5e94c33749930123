//! The grammar's token, and what it can do without waiting.

pub(crate) mod moves;
pub(crate) mod pooled;
pub(crate) mod rare;

use std::panic::Location;

use crate::parse::error::{ErrorKind, Fail};
use crate::parse::input::{Position, Source};
use crate::parse::state::{Commitment, State};
use crate::raw::{self, Scope};
use crate::state::LazyExtras;

/// A grammar's place in its input `I`, and its way to hand `Item`s to the host.
///
/// It is `Copy`: pass it to every rule. Inside an alternative it stands for that alternative's own
/// place. All rules of a grammar take the same `Cursor` type, so give that an alias, or make a rule
/// that emits nothing generic: `async fn word<Item>(input: Cursor<str, Item>)`.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn setting(input: Cursor) -> Parsed<(String, String)> {
///     let key = input.take_while(char::is_alphabetic).await;
///     input.literal("=").await?;
///     Ok((key, input.take_while(|c| c != '\n').await))
/// }
/// assert_eq!(Parser::new(setting).parse("name=Mira"), Ok(("name".into(), "Mira".into())));
/// ```
///
/// # Panics
///
/// If it is used outside its own grammar.
pub struct Cursor<I: Source + ?Sized = str, Item = ()> {
    scope: Scope<(), State<I, Item>>,
}

impl<I: Source + ?Sized, Item> Clone for Cursor<I, Item> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: Source + ?Sized, Item> Copy for Cursor<I, Item> {}

impl<I: Source + ?Sized, Item> std::fmt::Debug for Cursor<I, Item> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cursor").finish_non_exhaustive()
    }
}

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Hands `item` to the host, which can take it as soon as the current `push` returns.
    ///
    /// Inside an alternative, the item is held until that alternative has won or
    /// [committed](Self::commit), and is dropped if it loses. A round of [`many`](Self::many) or
    /// [`separated`](Self::separated) is an alternative too. A rule that looks at what follows waits
    /// for that, so emit first if the item should not.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut lines = Parser::new(|input: Cursor<str, String>| {
    ///     input.many(move || async move {
    ///         input.emit(input.take_while(|c| c != '\n').await);
    ///         input.literal("\n").await
    ///     })
    /// });
    /// lines.push("one\ntw")?;
    /// assert!(lines.items().eq([Ok("one".to_owned())]));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "yield")]
    #[track_caller]
    pub fn emit(self, item: Item) {
        self.read(|state| state.emit(Ok(item)));
    }

    /// Makes the innermost alternative around this point the winner of its choice.
    ///
    /// The input kept for the others is freed, and held items move on. If the alternative fails
    /// after this, no other is tried, in this choice or in one around it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn sign(input: Cursor) -> Parsed {
    ///     input.literal("<").await?;
    ///     input.commit();
    ///     input.literal("=").await
    /// }
    /// let parser = Parser::new(|input: Cursor| input.choice((sign(input), input.literal("<>"))));
    /// assert_eq!(parser.parse("<>").unwrap_err().kind.to_string(), "expected `=`, found `>`");
    /// ```
    #[doc(alias = "cut")]
    #[inline]
    #[track_caller]
    pub fn commit(self) {
        self.read(|state| {
            let commitment = &mut state.branch.borrow_mut().commitment;
            *commitment = Commitment::Innermost.max(*commitment);
        });
    }

    /// Like [`commit`](Self::commit), for every alternative around this point, up to any
    /// [`lookahead`](Self::lookahead). Each wins once those written before it have failed.
    ///
    /// After an opening bracket, this lets a nested document stream out in flat memory.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn list(input: Cursor<str, u32>) -> Parsed {
    ///     input.literal('[').await?;
    ///     input.commit_all();
    ///     let number = || async { input.decimal().await.map(|it| input.emit(it)) };
    ///     input.separated(|| input.choice((number(), input.nested(list(input)))), || input.literal(',')).await?;
    ///     input.literal(']').await
    /// }
    /// let mut parser = Parser::new(list);
    /// parser.push("[[1,2,")?;
    /// assert!(parser.items().eq([Ok(1), Ok(2)]));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn commit_all(self) {
        self.read(|state| state.branch.borrow_mut().commitment = Commitment::All);
    }

    /// Where the cursor is.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let lines = Parser::new(|input: Cursor| async move {
    ///     input.skip_while(|_| true).await;
    ///     Ok(input.position().line)
    /// });
    /// assert_eq!(lines.parse("a\nb\nc"), Ok(3));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn position(self) -> Position {
        self.read(|state| state.window.locate(state.at.get()))
    }

    /// A failure that says what should have been at the cursor. Other alternatives may be tried.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn bit(input: Cursor) -> Parsed<char> {
    ///     match input.peek().await {
    ///         Some('0' | '1') => input.next().await,
    ///         _ => Err(input.expected("a bit")),
    ///     }
    /// }
    /// let error = Parser::new(bit).parse("2").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected a bit, found `2`");
    /// ```
    #[inline]
    #[track_caller]
    pub fn expected(self, what: &'static str) -> Fail {
        self.read(|state| state.expected(state.at.get(), what))
    }

    /// A failure in the grammar's own words, for input that has the right form and is wrong all
    /// the same. No other alternative is tried.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn port(input: Cursor) -> Parsed<u16> {
    ///     let start = input.position();
    ///     let digits = input.take_while(|c| c.is_ascii_digit()).await;
    ///     digits.parse().map_err(|_| input.reject(start, "not a port"))
    /// }
    /// let error = Parser::new(port).parse("70000").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1 (offset 0): not a port");
    /// ```
    #[cold]
    #[track_caller]
    pub fn reject(self, position: Position, message: impl Into<String>) -> Fail {
        let kind = ErrorKind::Rejected(message.into());
        Fail::rejected(self.read(|state| state.error(position, kind)))
    }

    /// Puts an error among the items, and goes on from where the cursor is. Like an item, it is
    /// dropped with an alternative that loses.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor| async move {
    ///     let number = input.decimal::<u8>().await?;
    ///     if !input.eat(';').await {
    ///         input.report(input.position(), "a `;` is missing");
    ///     }
    ///     Ok(number)
    /// });
    /// parser.push("7")?;
    /// assert_eq!(parser.finish(), Ok(7));
    /// assert_eq!(parser.items().next().unwrap().unwrap_err().position.column, 2);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("validate", "warn"))]
    #[cold]
    #[track_caller]
    pub fn report(self, position: Position, message: impl Into<String>) {
        let kind = ErrorKind::Rejected(message.into());
        self.read(|state| state.emit(Err(state.error(position, kind))));
    }

    pub(crate) fn fresh() -> Self {
        Self { scope: Scope::fresh() }
    }

    /// Lets this cursor reach `state` while `step` runs.
    #[inline]
    pub(crate) fn lend<R>(self, state: &mut State<I, Item>, step: impl FnOnce() -> R) -> R {
        let enter = || {
            raw::pass(|pass| pass.number.set(0));
            raw::enter(self.scope, &LazyExtras::new(), None, state, step)
        };
        if raw::is_busy() { raw::set_aside(enter) } else { enter() }
    }

    /// Reaches the state from the grammar's own code, which may be a closure that is shown the input.
    #[inline]
    #[track_caller]
    fn read<R>(self, access: impl FnOnce(&State<I, Item>) -> R) -> R {
        self.check();
        self.scope.read(Location::caller(), access)
    }

    /// Reaches the state from a future's `poll`.
    // Not inlined in a debug build, where that would only enlarge the frames of recursive rules.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn look<R>(self, access: impl FnOnce(&State<I, Item>) -> R) -> R {
        // The scope checks this too, in words meant for a behavior.
        if cfg!(debug_assertions) {
            self.check();
        }
        self.scope.look(const { &Location::caller() }, access)
    }

    /// Like `look`, to change the state. None of the grammar's closures may run inside.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn with<R>(self, access: impl FnOnce(&mut State<I, Item>) -> R) -> R {
        // This has no way back from a failed check, which lets the compiler drop the next check.
        self.look(|_| ());
        self.scope.write_unnoted(Location::caller(), access)
    }

    #[inline]
    #[track_caller]
    fn check(self) {
        assert!(
            raw::current_id() == Some(self.scope.id()),
            "a `Cursor` was used outside its own grammar. It works only while its parser is \
             reading: give each parser its own, and pass values out with `emit` or by returning them"
        );
    }
}
