//! The storage of a choice's futures, which it polls and drops by index.

use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::combinator::{Nil, Pair, Seal};
use crate::parse::error::Parsed;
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
    fn into_rules(self, _: Seal) -> Self::Rules;
}

/// Futures of which each is `None` once it has been dropped.
pub trait Rules<T> {
    fn count(&self) -> usize;

    fn poll_at(self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<Parsed<T>>;

    fn drop_at(self: Pin<&mut Self>, index: usize);
}

#[inline]
fn live<F>(rule: Pin<&mut Option<F>>) -> Pin<&mut F> {
    rule.as_pin_mut().expect("a choice polls only live rules")
}

impl<T> Rules<T> for Nil {
    #[inline]
    fn count(&self) -> usize {
        0
    }

    fn poll_at(self: Pin<&mut Self>, _: usize, _: &mut Context<'_>) -> Poll<Parsed<T>> {
        unreachable!("a choice polls only the rules that it has")
    }

    fn drop_at(self: Pin<&mut Self>, _: usize) {}
}

impl<T, F: Future<Output = Parsed<T>>, R: Rules<T>> Rules<T> for Pair<Option<F>, R> {
    #[inline]
    fn count(&self) -> usize {
        1 + self.tail.count()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll_at(self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<Parsed<T>> {
        let (head, tail) = self.split();
        if index == 0 { live(head).poll(context) } else { tail.poll_at(index - 1, context) }
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        let (mut head, tail) = self.split();
        if index == 0 { head.set(None) } else { tail.drop_at(index - 1) }
    }
}

impl<T, F: Future<Output = Parsed<T>>> Rules<T> for [Option<F>] {
    fn count(&self) -> usize {
        self.len()
    }

    fn poll_at(self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<Parsed<T>> {
        live(pinned_element(self, index)).poll(context)
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        pinned_element(self, index).set(None);
    }
}

/// A choice holds all its alternatives at once. Unboxed, the futures of a grammar grow to many
/// kilobytes, and a debug build has several copies of each on the stack at every level.
impl<T, R: Rules<T> + ?Sized> Rules<T> for Pin<Box<R>> {
    #[inline]
    fn count(&self) -> usize {
        R::count(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll_at(self: Pin<&mut Self>, index: usize, context: &mut Context<'_>) -> Poll<Parsed<T>> {
        R::poll_at(self.get_mut().as_mut(), index, context)
    }

    fn drop_at(self: Pin<&mut Self>, index: usize) {
        R::drop_at(self.get_mut().as_mut(), index);
    }
}

impl<T, F: Future<Output = Parsed<T>>> Alternatives<T> for Vec<F> {
    type Rules = Pin<Box<[Option<F>]>>;

    fn into_rules(self, _: Seal) -> Self::Rules {
        Box::into_pin(self.into_iter().map(Some).collect::<Box<[_]>>())
    }
}

impl<T, F: Future<Output = Parsed<T>>, const N: usize> Alternatives<T> for [F; N] {
    type Rules = Pin<Box<[Option<F>]>>;

    fn into_rules(self, _: Seal) -> Self::Rules {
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
            type Rules = Pin<Box<rules_type!($Head $($Tail)*)>>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_rules(self, _: Seal) -> Self::Rules {
                // With nothing to drop on a panic, the compiler builds the rules in their box.
                let (all, memory) = (ManuallyDrop::new(self), Box::new_uninit());
                let ($head, $($tail),*) = ManuallyDrop::into_inner(all);
                Box::into_pin(Box::write(memory, rules!($head $($tail)*)))
            }
        }

        tuples_up_to!($($Tail $tail)*);
    };
}

tuples_up_to!(A a B b C c D d E e F f G g H h I i J j K k L l);
