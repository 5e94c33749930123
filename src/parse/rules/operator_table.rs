//! The two kinds of row in a table of operators.

use std::fmt;

/// One row of the table that [`operators`](crate::parse::Cursor::operators) reads. A higher `level` binds more tightly.
///
/// A symbol that ends in a letter, such as `and`, is read as a [`keyword`](crate::parse::Cursor::keyword).
///
/// [`operators`](crate::parse::Cursor::operators) has an example.
#[must_use]
pub struct Operator<I: ?Sized + 'static, T> {
    symbol: &'static I,
    level: u8,
    fixity: Fixity<Unary<T>, Binary<T>>,
}

type Unary<T> = fn(T) -> T;
type Binary<T> = fn(T, T) -> T;

impl<I: ?Sized, T> Operator<I, T> {
    /// An infix operator that groups to the left: `a - b - c` is `(a - b) - c`.
    pub const fn left(symbol: &'static I, level: u8, apply: fn(T, T) -> T) -> Self {
        Self { symbol, level, fixity: Fixity::Left(apply) }
    }

    /// An infix operator that groups to the right: `a ^ b ^ c` is `a ^ (b ^ c)`.
    pub const fn right(symbol: &'static I, level: u8, apply: fn(T, T) -> T) -> Self {
        Self { symbol, level, fixity: Fixity::Right(apply) }
    }

    /// An operator before its operand, which reaches over all operators of a higher level.
    pub const fn prefix(symbol: &'static I, level: u8, apply: fn(T) -> T) -> Self {
        Self { symbol, level, fixity: Fixity::Prefix(apply) }
    }

    /// An operator after its operand, which reaches back over all of its own level or higher.
    pub const fn postfix(symbol: &'static I, level: u8, apply: fn(T) -> T) -> Self {
        Self { symbol, level, fixity: Fixity::Postfix(apply) }
    }
}

impl<I: ?Sized + fmt::Debug, T> fmt::Debug for Operator<I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Operator");
        fields.field("symbol", &self.symbol).field("level", &self.level).finish_non_exhaustive()
    }
}

/// Where an operator of [`operators_with`](crate::parse::Cursor::operators_with) stands and how it
/// groups, with your own name for it: a `U` if it is unary, and a `B` if it is binary.
///
/// All but the last are as the [`Operator`] of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fixity<U, B> {
    /// Before its operand.
    Prefix(U),
    /// After its operand.
    Postfix(U),
    /// Infix, and groups to the left.
    Left(B),
    /// Infix, and groups to the right.
    Right(B),
    /// Infix, and an error next to another infix operator of its level, as in `a < b < c`.
    NonAssociative(B),
}

/// An operator, by the name in its [`Fixity`], with its operands.
///
/// [`operators_with`](crate::parse::Cursor::operators_with) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation<U, B, T> {
    /// A prefix or postfix operator.
    Unary(U, T),
    /// An infix operator, with its left operand first.
    Binary(B, T, T),
}

pub(super) trait Row<I: ?Sized, U, B> {
    /// Whether anything can ask where the operator stands.
    const IS_PLACED: bool;

    fn symbol(&self) -> &I;

    fn level(&self) -> u8;

    fn fixity(&self) -> Fixity<U, B>;
}

impl<I: ?Sized, T> Row<I, Unary<T>, Binary<T>> for Operator<I, T> {
    const IS_PLACED: bool = false;

    fn symbol(&self) -> &I {
        self.symbol
    }

    fn level(&self) -> u8 {
        self.level
    }

    fn fixity(&self) -> Fixity<Unary<T>, Binary<T>> {
        self.fixity
    }
}

impl<I: ?Sized, U: Copy, B: Copy> Row<I, U, B> for (&I, u8, Fixity<U, B>) {
    const IS_PLACED: bool = true;

    fn symbol(&self) -> &I {
        self.0
    }

    fn level(&self) -> u8 {
        self.1
    }

    fn fixity(&self) -> Fixity<U, B> {
        self.2
    }
}
