//! Turns tuples into nested pairs and back. Nothing else is written once for each arity.

use std::pin::Pin;
use std::task::Context;

use pin_project_lite::pin_project;

use super::Seal;
use super::all::{AllBranches, Join};
use super::first::{Branch, Branches, Typed};
use super::pair::{Nil, Pair};
use crate::node::{Fork, MaybeDone};
use crate::opaque::opaque_debug;

/// A nested `(a, (b, ()))` that stands for the tuple `(a, b)`.
pub trait Nested {
    type Flat;

    fn flatten(self) -> Self::Flat;
}

pin_project! {
    /// A join of nested pairs whose values come out as a tuple.
    pub struct Flattened<J> {
        #[pin]
        pairs: J,
    }
}

opaque_debug!(Flattened<J>);

impl<J: Join<Values: Nested>> Join for Flattened<J> {
    type Values = <J::Values as Nested>::Flat;

    #[inline]
    fn poll_from(
        self: Pin<&mut Self>,
        index: usize,
        fork: Fork,
        context: &mut Context<'_>,
    ) -> bool {
        self.project().pairs.poll_from(index, fork, context)
    }

    #[inline]
    fn take_values(self: Pin<&mut Self>) -> Self::Values {
        self.project().pairs.take_values().flatten()
    }
}

macro_rules! pairs_type {
    () => { Nil };
    ($head:ty, $($tail:ty,)*) => { Pair<$head, pairs_type!($($tail,)*)> };
}

macro_rules! pairs {
    () => { Nil };
    ($head:expr, $($tail:expr,)*) => { Pair { head: $head, tail: pairs!($($tail,)*) } };
}

macro_rules! nested {
    () => { () };
    ($head:ident $($tail:ident)*) => { ($head, nested!($($tail)*)) };
}

macro_rules! tuple {
    ($($Member:ident $member:ident)*) => {
        impl<T, $($Member: Branch<T>),*> Branches<T> for ($($Member,)*) {
            type Race = Typed<pairs_type!($($Member::Future,)*), T>;

            #[inline]
            fn into_race(self, _: Seal) -> Self::Race {
                let ($($member,)*) = self;
                Typed::new(pairs!($($member.into_branch(Seal),)*))
            }
        }

        impl<$($Member: IntoFuture),*> AllBranches for ($($Member,)*) {
            type Output = ($($Member::Output,)*);
            type Join = Flattened<pairs_type!($(MaybeDone<$Member::IntoFuture, $Member::Output>,)*)>;

            #[inline]
            fn into_join(self, _: Seal) -> Self::Join {
                let ($($member,)*) = self;
                Flattened { pairs: pairs!($(MaybeDone::new($member),)*) }
            }
        }

        impl<$($Member),*> Nested for nested!($($Member)*) {
            type Flat = ($($Member,)*);

            #[inline]
            #[allow(clippy::unused_unit)]
            fn flatten(self) -> Self::Flat {
                let nested!($($member)*) = self;
                ($($member,)*)
            }
        }
    };
}

macro_rules! tuples_up_to {
    () => { tuple!(); };
    ($Head:ident $head:ident $($tail:ident)*) => {
        tuple!($Head $head $($tail)*);
        tuples_up_to!($($tail)*);
    };
}

tuples_up_to!(A a B b C c D d E e F f G g H h I i J j K k L l);
