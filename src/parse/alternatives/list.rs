//! The storage of a choice's futures, which it polls and drops by index.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::combinator::{Nil, Pair, Seal};
use crate::parse::cursor::Cursor;
use crate::parse::cursor::pooled::Pooled;
use crate::parse::error::{Fail, Parsed};
use crate::parse::input::Source;
use crate::raw::pinned_element;

/// A tuple of up to twelve rules that give a `T`, or an array or a `Vec` of them. Sealed.
///
/// The `Rules` in the signature of [`choice`](crate::parse::Cursor::choice) are how it stores them, and no
/// concern of its callers.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn shouted<T>(input: Cursor, words: impl Alternatives<T>) -> Parsed<T> {
///     let word = input.choice(words).await?;
///     input.literal("!").await?;
///     Ok(word)
/// }
/// let parser = Parser::new(|input| shouted(input, ["go", "stop"].map(|it| input.keyword(it))));
/// assert_eq!(parser.parse("stop!"), Ok(()));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of alternatives that give a `{T}`",
    note = "pass one tuple, array or `Vec` of futures, all with the same `Parsed<T>` output: \
            `input.choice((a(input), b(input)))`",
    note = "wrap a rule that cannot fail, such as `take_while`, in `async {{ Ok(….await) }}`"
)]
pub trait Alternatives<T> {
    // Callers name this with a type parameter. As a projection in their future, it would keep the
    // compiler from proving `Send` wherever `T` has a lifetime.
    #[doc(hidden)]
    type Rules: Rules<T>;

    #[doc(hidden)]
    fn into_rules<In: Source + ?Sized, Item>(self, _: Seal, _: Cursor<In, Item>) -> Self::Rules
    where
        Self: Sized;
}

/// Futures of which each is `None` once it has been dropped.
pub trait Rules<T> {
    fn count(&self) -> usize;

    /// Polls the rule at `index`. After a mismatch it asks `goes_on`, with the number of rules after
    /// that one, whether to poll the next. Any other result is written to `polled`: returned, it
    /// would take stack once for each earlier rule in a debug build.
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        context: &mut Context<'_>,
        polled: &mut Poll<Parsed<T>>,
        goes_on: &mut impl FnMut(usize) -> bool,
    );

    fn drop_at(self: Pin<&mut Self>, index: usize);

    /// Once the choice has ended, leaves their memory to the next.
    #[inline]
    fn recycle<I: Source + ?Sized, Item>(self: Pin<&mut Self>, _: Cursor<I, Item>) {}
}

/// Polls `rule`, and writes any result but a mismatch to `polled`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn mismatches<T>(
    rule: Pin<&mut Option<impl Future<Output = Parsed<T>>>>,
    context: &mut Context<'_>,
    polled: &mut Poll<Parsed<T>>,
) -> bool {
    match rule.as_pin_mut().expect("a choice polls only live rules").poll(context) {
        Poll::Ready(Err(Fail(None))) => return true,
        other => *polled = other,
    }
    false
}

impl<T> Rules<T> for Nil {
    #[inline]
    fn count(&self) -> usize {
        0
    }

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        _: usize,
        _: &mut Context<'_>,
        _: &mut Poll<Parsed<T>>,
        _: &mut impl FnMut(usize) -> bool,
    ) {
    }

    fn drop_at(self: Pin<&mut Self>, _: usize) {}
}

impl<T, F: Future<Output = Parsed<T>>, R: Rules<T>> Rules<T> for Pair<Option<F>, R> {
    #[inline]
    fn count(&self) -> usize {
        1 + self.tail.count()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        context: &mut Context<'_>,
        polled: &mut Poll<Parsed<T>>,
        goes_on: &mut impl FnMut(usize) -> bool,
    ) {
        let (head, tail) = self.split();
        if index > 0 || mismatches(head, context, polled) && goes_on(tail.count()) {
            tail.poll_from(index.saturating_sub(1), context, polled, goes_on);
        }
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        let (mut head, tail) = self.split();
        if index == 0 { head.set(None) } else { tail.drop_at(index - 1) }
    }
}

impl<T, F: Future<Output = Parsed<T>>> Rules<T> for Pin<Box<[Option<F>]>> {
    fn count(&self) -> usize {
        self.len()
    }

    fn poll_from(
        mut self: Pin<&mut Self>,
        index: usize,
        context: &mut Context<'_>,
        polled: &mut Poll<Parsed<T>>,
        goes_on: &mut impl FnMut(usize) -> bool,
    ) {
        for index in index..self.len() {
            let rule = pinned_element((*self).as_mut(), index);
            if !(mismatches(rule, context, polled) && goes_on(self.len() - 1 - index)) {
                break;
            }
        }
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        pinned_element(self.get_mut().as_mut(), index).set(None);
    }
}

/// A choice holds all its alternatives at once. Unboxed, the futures of a grammar grow to many
/// kilobytes, and a debug build has several copies of each on the stack at every level.
impl<T, R: Rules<T>> Rules<T> for Pooled<R> {
    #[inline]
    fn count(&self) -> usize {
        self.get().count()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        context: &mut Context<'_>,
        polled: &mut Poll<Parsed<T>>,
        goes_on: &mut impl FnMut(usize) -> bool,
    ) {
        self.get_mut().pinned().poll_from(index, context, polled, goes_on);
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        self.get_mut().pinned().drop_at(index);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn recycle<I: Source + ?Sized, Item>(self: Pin<&mut Self>, cursor: Cursor<I, Item>) {
        self.get_mut().give_back(cursor);
    }
}

impl<T, F: Future<Output = Parsed<T>>> Alternatives<T> for Vec<F> {
    type Rules = Pin<Box<[Option<F>]>>;

    fn into_rules<In: Source + ?Sized, Item>(self, _: Seal, _: Cursor<In, Item>) -> Self::Rules {
        Box::into_pin(self.into_iter().map(Some).collect::<Box<[_]>>())
    }
}

impl<T, F: Future<Output = Parsed<T>>, const N: usize> Alternatives<T> for [F; N] {
    type Rules = Pin<Box<[Option<F>]>>;

    fn into_rules<In: Source + ?Sized, Item>(self, _: Seal, _: Cursor<In, Item>) -> Self::Rules {
        Box::into_pin(Box::<[_]>::from(self.map(Some)))
    }
}

macro_rules! rules_type {
    () => { Nil };
    ($Head:ident $($Tail:ident)*) => { Pair<Option<$Head>, rules_type!($($Tail)*)> };
}

macro_rules! rules {
    () => { Nil };
    ($head:ident $($tail:ident)*) => { Pair { head: Some($head), tail: rules!($($tail)*) } };
}

macro_rules! tuples_up_to {
    () => {};
    ($Head:ident $head:ident $($Tail:ident $tail:ident)*) => {
        impl<T, $Head, $($Tail),*> Alternatives<T> for ($Head, $($Tail),*)
        where
            $Head: Future<Output = Parsed<T>>,
            $($Tail: Future<Output = Parsed<T>>),*
        {
            type Rules = Pooled<rules_type!($Head $($Tail)*)>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_rules<In: Source + ?Sized, Item>(
                self,
                _: Seal,
                cursor: Cursor<In, Item>,
            ) -> Self::Rules {
                let ($head, $($tail),*) = self;
                Pooled::new(cursor, rules!($head $($tail)*))
            }
        }

        tuples_up_to!($($Tail $tail)*);
    };
}

tuples_up_to!(A a B b C c D d E e F f G g H h I i J j K k L l);
