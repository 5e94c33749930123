//! Expressions, from a table of operators. It takes no stack, however long they are.

use std::task::{Poll, ready};

use super::operator_table::{Fixity, Operation, Operator, Row};
use crate::parse::cursor::Cursor;
use crate::parse::error::{Fail, Parsed};
use crate::parse::input::{Comparison, Position, Source};
use crate::parse::primitives::Ending;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    BeforeOperand,
    AfterOperand,
}

/// An operator whose right operand is still being read, with its left one if it has any.
struct Open<'a, R, T> {
    row: &'a R,
    position: Position,
    left: Option<T>,
}

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Reads `operand`s joined by the operators of `table`, and applies those by precedence.
    ///
    /// The longest symbol that matches is taken; on a tie, the one written first. `gap` runs after
    /// each operand and operator, to skip spaces or comments.
    ///
    /// Each infix operator with the operand after it is an alternative. So one that no operand
    /// follows stays unread, and a [`commit`](Self::commit) in that operand settles only that.
    ///
    /// A chain of operators is not nesting, and has no limit. If you build a tree of boxes, it can
    /// be as deep as the chain is long: prefer a flat form, as the `script` example does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// const ARITHMETIC: &[Operator<str, f64>] = &[
    ///     Operator::left("-", 1, |a, b| a - b),
    ///     Operator::left("*", 2, |a, b| a * b),
    ///     Operator::prefix("-", 3, |a| -a),
    ///     Operator::right("**", 4, f64::powf),
    /// ];
    ///
    /// async fn formula(input: Cursor) -> Parsed<f64> {
    ///     let digit = || input.expect("a digit", |c| c.to_digit(10).map(f64::from));
    ///     let spaces = || async { Ok(input.skip_while(|c| c == ' ').await) };
    ///     input.operators(ARITHMETIC, digit, spaces).await
    /// }
    /// assert_eq!(Parser::new(formula).parse("9 - 1 - 2 * -3 ** 2"), Ok(26.0));
    /// ```
    #[doc(alias("pratt", "precedence", "expression"))]
    pub fn operators<T, F, U, G>(
        self,
        table: &[Operator<I, T>],
        operand: impl FnMut() -> F,
        gap: impl FnMut() -> G,
    ) -> impl Future<Output = Parsed<T>>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<U>>,
    {
        self.expression(table, operand, gap, call)
    }

    /// Like [`operators`](Self::operators), with one closure that makes the value of each operation.
    /// It is told where the operator stands, may capture an arena, and may fail.
    ///
    /// A row of `table` is a symbol, a level and a [`Fixity`]. Among tokens, a symbol is a slice:
    /// `(&[Token::Plus][..], 1, Left('+'))`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::{*, Fixity::*};
    /// async fn formula(input: Cursor) -> Parsed<i32> {
    ///     let table = [("=", 1, NonAssociative('=')), ("/", 2, Left('/')), ("~", 3, Prefix(()))];
    ///     let apply = |position, operation: Operation<(), char, i32>| match operation {
    ///         Operation::Unary((), a) => Ok(!a),
    ///         Operation::Binary('=', a, b) => Ok((a == b).into()),
    ///         Operation::Binary(_, a, b) => a.checked_div(b).ok_or_else(|| input.reject(position, "no quotient")),
    ///     };
    ///     input.operators_with(&table, || input.decimal(), || async { Ok(()) }, apply).await
    /// }
    /// assert_eq!(Parser::new(formula).parse("8/4=2"), Ok(1));
    /// assert_eq!(Parser::new(formula).parse("8/4/0").unwrap_err().position.column, 4);
    /// assert!(Parser::new(formula).parse("1=1=1").is_err());
    /// ```
    pub fn operators_with<U: Copy, B: Copy, T, F, V, G>(
        self,
        table: &[(&I, u8, Fixity<U, B>)],
        operand: impl FnMut() -> F,
        gap: impl FnMut() -> G,
        apply: impl FnMut(Position, Operation<U, B, T>) -> Parsed<T>,
    ) -> impl Future<Output = Parsed<T>>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<V>>,
    {
        self.expression(table, operand, gap, apply)
    }

    async fn expression<R: Row<I, U, B>, U, B, T, F, V, G>(
        self,
        table: &[R],
        mut operand: impl FnMut() -> F,
        mut gap: impl FnMut() -> G,
        mut apply: impl FnMut(Position, Operation<U, B, T>) -> Parsed<T>,
    ) -> Parsed<T>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<V>>,
    {
        let mut open = Vec::new();
        let mut value = self.term(table, &mut open, &mut operand, &mut gap).await?;
        loop {
            let mut prefixes = Vec::new();
            let round = async {
                let next = self.symbol(table, Side::AfterOperand).await;
                let (row, position) = next.ok_or_else(|| self.expected("an operator"))?;
                gap().await?;
                if !is_infix(row) {
                    return Ok((row, position, None));
                }
                let right = self.term(table, &mut prefixes, &mut operand, &mut gap).await?;
                Ok((row, position, Some(right)))
            };
            let Some((row, position, right)) = self.optional(round).await? else {
                return close(&mut open, 0, value, &mut apply);
            };
            value = self.join(&mut open, value, (row, position), right, &mut apply)?;
            open.append(&mut prefixes);
        }
    }

    /// Takes in an operator after `value`, and gives the value that the next one would follow.
    fn join<'a, R: Row<I, U, B>, U, B, T>(
        self,
        open: &mut Vec<Open<'a, R, T>>,
        value: T,
        (row, position): (&'a R, Position),
        right: Option<T>,
        apply: &mut impl FnMut(Position, Operation<U, B, T>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.check_neighbours(open, row, position)?;
        let lowest = u16::from(row.level()) + u16::from(matches!(row.fixity(), Fixity::Right(_)));
        let left = close(open, lowest, value, apply)?;
        let Some(right) = right else {
            return Open { row, position, left: None }.close(left, apply);
        };
        open.push(Open { row, position, left: Some(left) });
        Ok(right)
    }

    /// Refuses an infix operator after another of its level, if either is non-associative.
    fn check_neighbours<R: Row<I, U, B>, U, B, T>(
        self,
        open: &[Open<'_, R, T>],
        row: &R,
        position: Position,
    ) -> Result<(), Fail> {
        let is_alone = |row: &R| matches!(row.fixity(), Fixity::NonAssociative(_));
        let mut earlier =
            open.iter().rev().map(|it| it.row).take_while(|it| it.level() >= row.level());
        match earlier.find(|it| it.level() == row.level() && is_infix(*it)) {
            Some(first) if is_infix(row) && (is_alone(first) || is_alone(row)) => {
                let name = |row: &R| self.look(|state| state.window.describe(row.symbol().units()));
                let message =
                    format!("{} cannot follow {} without brackets", name(row), name(first));
                Err(self.reject(position, message))
            }
            _ => Ok(()),
        }
    }

    /// Reads an operand, and adds the prefix operators before it to `open`.
    async fn term<'a, R: Row<I, U, B>, U, B, T, F, V, G>(
        self,
        table: &'a [R],
        open: &mut Vec<Open<'a, R, T>>,
        operand: &mut impl FnMut() -> F,
        gap: &mut impl FnMut() -> G,
    ) -> Parsed<T>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<V>>,
    {
        while let Some((row, position)) = self.symbol(table, Side::BeforeOperand).await {
            open.push(Open { row, position, left: None });
            gap().await?;
        }
        let value = operand().await?;
        gap().await?;
        Ok(value)
    }

    /// Reads the longest symbol that is next and belongs on this `side`.
    fn symbol<R: Row<I, U, B>, U, B>(
        self,
        table: &[R],
        side: Side,
    ) -> impl Future<Output = Option<(&R, Position)>> {
        self.attempt(move |state, at| {
            let candidates = table.iter().filter(|row| {
                matches!(row.fixity(), Fixity::Prefix(_)) == (side == Side::BeforeOperand)
            });
            let (mut longest, mut length) = (None, 0);
            for row in candidates.clone() {
                let mut equal = 0;
                let ending = ending_of(row.symbol());
                if let Comparison::Equal =
                    ready!(state.compare(row.symbol().units(), ending, &mut equal))
                    && equal > length
                {
                    (longest, length) = (Some(row), equal);
                }
            }
            if longest.is_none() && side == Side::BeforeOperand {
                let furthest = &mut state.branch.borrow_mut().furthest;
                for row in candidates {
                    furthest.note_literal(*at, *at, row.symbol().units());
                }
            }
            let position = || if R::IS_PLACED { state.window.locate(*at) } else { Position::START };
            let found = longest.map(|row| (row, position()));
            *at += length as u64;
            Poll::Ready(found)
        })
    }
}

/// Applies an [`Operator`], whose name is its function.
#[expect(clippy::type_complexity, reason = "it is written once")]
fn call<T>(_: Position, operation: Operation<fn(T) -> T, fn(T, T) -> T, T>) -> Parsed<T> {
    Ok(match operation {
        Operation::Unary(apply, operand) => apply(operand),
        Operation::Binary(apply, left, right) => apply(left, right),
    })
}

fn is_infix<I: ?Sized, U, B>(row: &impl Row<I, U, B>) -> bool {
    !matches!(row.fixity(), Fixity::Prefix(_) | Fixity::Postfix(_))
}

fn ending_of<I: Source + ?Sized>(symbol: &I) -> Ending {
    let (mut index, mut ends_in_word) = (0, false);
    while let Some((token, width)) = symbol.token_at(index) {
        (index, ends_in_word) = (index + width, I::is_word(&token));
    }
    if ends_in_word { Ending::WithTheWord } else { Ending::Anywhere }
}

/// Applies the open operators to `value`, innermost first, until one is below level `lowest`.
fn close<I: ?Sized, R: Row<I, U, B>, U, B, T>(
    open: &mut Vec<Open<'_, R, T>>,
    lowest: u16,
    mut value: T,
    apply: &mut impl FnMut(Position, Operation<U, B, T>) -> Parsed<T>,
) -> Parsed<T> {
    while let Some(innermost) = open.pop_if(|it| u16::from(it.row.level()) >= lowest) {
        value = innermost.close(value, apply)?;
    }
    Ok(value)
}

impl<R, T> Open<'_, R, T> {
    fn close<I: ?Sized, U, B>(
        self,
        value: T,
        apply: &mut impl FnMut(Position, Operation<U, B, T>) -> Parsed<T>,
    ) -> Parsed<T>
    where
        R: Row<I, U, B>,
    {
        let operation = match self.row.fixity() {
            Fixity::Prefix(name) | Fixity::Postfix(name) => Operation::Unary(name, value),
            Fixity::Left(name) | Fixity::Right(name) | Fixity::NonAssociative(name) => {
                let left = self.left.expect("an infix operator opens with its left operand");
                Operation::Binary(name, left, value)
            }
        };
        apply(self.position, operation)
    }
}
