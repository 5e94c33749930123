//! Expressions, from a table of operators. It takes no stack, however long they are.

use std::fmt;
use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::error::Parsed;
use crate::parse::input::{Comparison, Source};
use crate::parse::primitives::Ending;

/// One row of the table that [`Cursor::operators`] reads. A higher `level` binds more tightly.
///
/// A symbol that ends in a letter, such as `and`, is read as a [`keyword`](Cursor::keyword).
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// const LOGIC: &[Operator<str, bool>] = &[
///     Operator::left("or", 1, |a, b| a || b),
///     Operator::left("and", 2, |a, b| a && b),
///     Operator::prefix("not", 3, |a| !a),
/// ];
/// ```
#[must_use]
pub struct Operator<I: ?Sized + 'static, T> {
    symbol: &'static I,
    level: u8,
    form: Form<T>,
}

enum Form<T> {
    Prefix(fn(T) -> T),
    Postfix(fn(T) -> T),
    Left(fn(T, T) -> T),
    Right(fn(T, T) -> T),
}

impl<I: ?Sized, T> Operator<I, T> {
    /// An infix operator that groups to the left: `a - b - c` is `(a - b) - c`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::Operator;
    /// let minus = Operator::left("-", 1, |a: f64, b| a - b);
    /// ```
    pub const fn left(symbol: &'static I, level: u8, apply: fn(T, T) -> T) -> Self {
        Self { symbol, level, form: Form::Left(apply) }
    }

    /// An infix operator that groups to the right: `a ^ b ^ c` is `a ^ (b ^ c)`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::Operator;
    /// let power = Operator::right("^", 4, f64::powf);
    /// ```
    pub const fn right(symbol: &'static I, level: u8, apply: fn(T, T) -> T) -> Self {
        Self { symbol, level, form: Form::Right(apply) }
    }

    /// An operator before its operand, which reaches over all operators of a higher level.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::Operator;
    /// let negation = Operator::prefix("-", 3, |a: f64| -a);
    /// ```
    pub const fn prefix(symbol: &'static I, level: u8, apply: fn(T) -> T) -> Self {
        Self { symbol, level, form: Form::Prefix(apply) }
    }

    /// An operator after its operand, which reaches back over all of its own level or higher.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::Operator;
    /// let percent = Operator::postfix("%", 5, |a: f64| a / 100.0);
    /// ```
    pub const fn postfix(symbol: &'static I, level: u8, apply: fn(T) -> T) -> Self {
        Self { symbol, level, form: Form::Postfix(apply) }
    }
}

impl<I: ?Sized + fmt::Debug, T> fmt::Debug for Operator<I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Operator");
        fields.field("symbol", &self.symbol).field("level", &self.level).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    BeforeOperand,
    AfterOperand,
}

/// An operator whose right operand is still being read, with its left one if it has any.
type Open<'a, I, T> = (&'a Operator<I, T>, Option<T>);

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
    pub async fn operators<T, F, U, G>(
        self,
        table: &[Operator<I, T>],
        mut operand: impl FnMut() -> F,
        mut gap: impl FnMut() -> G,
    ) -> Parsed<T>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<U>>,
    {
        let mut open = Vec::new();
        let mut value = self.term(table, &mut open, &mut operand, &mut gap).await?;
        loop {
            let mut prefixes = Vec::new();
            let round = async {
                let operator = self.symbol(table, Side::AfterOperand).await;
                let operator = operator.ok_or_else(|| self.expected("an operator"))?;
                gap().await?;
                if let Form::Postfix(_) = operator.form {
                    return Ok((operator, None));
                }
                Ok((operator, Some(self.term(table, &mut prefixes, &mut operand, &mut gap).await?)))
            };
            let Some((operator, right)) = self.optional(round).await? else {
                return Ok(close(&mut open, 0, value));
            };
            let lowest =
                u16::from(operator.level) + u16::from(matches!(operator.form, Form::Right(_)));
            let left = close(&mut open, lowest, value);
            value = match right {
                Some(right) => {
                    open.push((operator, Some(left)));
                    open.append(&mut prefixes);
                    right
                }
                None => apply((operator, None), left),
            };
        }
    }

    /// Reads an operand, and adds the prefix operators before it to `open`.
    async fn term<'a, T, F, U, G>(
        self,
        table: &'a [Operator<I, T>],
        open: &mut Vec<Open<'a, I, T>>,
        operand: &mut impl FnMut() -> F,
        gap: &mut impl FnMut() -> G,
    ) -> Parsed<T>
    where
        F: Future<Output = Parsed<T>>,
        G: Future<Output = Parsed<U>>,
    {
        while let Some(prefix) = self.symbol(table, Side::BeforeOperand).await {
            open.push((prefix, None));
            gap().await?;
        }
        let value = operand().await?;
        gap().await?;
        Ok(value)
    }

    /// Reads the longest symbol that is next and belongs on this `side`.
    fn symbol<T>(
        self,
        table: &[Operator<I, T>],
        side: Side,
    ) -> impl Future<Output = Option<&Operator<I, T>>> {
        let candidates = table.iter().filter(move |operator| {
            matches!(operator.form, Form::Prefix(_)) == (side == Side::BeforeOperand)
        });
        self.attempt(move |state, at| {
            let (mut longest, mut length) = (None, 0);
            for operator in candidates.clone() {
                let mut equal = 0;
                let ending = ending_of(operator.symbol);
                if let Comparison::Equal =
                    ready!(state.compare(operator.symbol.units(), ending, &mut equal))
                    && equal > length
                {
                    (longest, length) = (Some(operator), equal);
                }
            }
            if longest.is_none() && side == Side::BeforeOperand {
                let furthest = &mut state.branch.borrow_mut().furthest;
                for operator in candidates.clone() {
                    furthest.note_literal(*at, *at, operator.symbol.units());
                }
            }
            *at += length as u64;
            Poll::Ready(longest)
        })
    }
}

fn ending_of<I: Source + ?Sized>(symbol: &I) -> Ending {
    let (mut index, mut ends_in_word) = (0, false);
    while let Some((token, width)) = symbol.token_at(index) {
        (index, ends_in_word) = (index + width, I::is_word(&token));
    }
    if ends_in_word { Ending::WithTheWord } else { Ending::Anywhere }
}

/// Applies the open operators to `value`, innermost first, until one is below level `lowest`.
fn close<I: ?Sized, T>(open: &mut Vec<Open<'_, I, T>>, lowest: u16, mut value: T) -> T {
    while let Some(innermost) = open.pop_if(|(operator, _)| u16::from(operator.level) >= lowest) {
        value = apply(innermost, value);
    }
    value
}

fn apply<I: ?Sized, T>((operator, left): Open<'_, I, T>, value: T) -> T {
    match operator.form {
        Form::Prefix(apply) | Form::Postfix(apply) => apply(value),
        Form::Left(apply) | Form::Right(apply) => {
            apply(left.expect("an infix operator opens with its left operand"), value)
        }
    }
}
