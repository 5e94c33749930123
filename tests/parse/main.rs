//! `behaviors::parse` and its two examples.

mod backtracking;
mod choice;
mod errors;
mod host;
mod json;
mod limits;
mod operators;
mod properties;
mod random;
mod scenarios;
mod script;

use std::fmt::Debug;

use behaviors::parse::{Cursor, Error, Limits, Parsed, Parser, Source};

/// All that a host gets to see.
#[derive(Debug, PartialEq)]
struct Outcome<Item, T> {
    items: Vec<Result<Item, Error>>,
    value: Result<T, Error>,
}

fn outcome<'a, I, Item, T, G>(
    mut parser: Parser<I, Item, G>,
    chunks: impl IntoIterator<Item = &'a [I::Unit]>,
) -> Outcome<Item, T>
where
    I: Source + ?Sized,
    G: Future<Output = Parsed<T>>,
{
    let pushed = chunks.into_iter().try_for_each(|chunk| parser.push(chunk));
    let value = pushed.and_then(|()| parser.finish());
    Outcome { items: parser.items().collect(), value }
}

/// Parses `input` whole, a unit at a time, and cut once at each place. All must agree.
#[track_caller]
fn at_every_cut<I, Item, T, G>(
    grammar: impl Fn(Cursor<I, Item>) -> G,
    input: impl AsRef<[I::Unit]>,
) -> Outcome<Item, T>
where
    I: Source + ?Sized,
    Item: Debug + PartialEq,
    T: Debug + PartialEq,
    G: Future<Output = Parsed<T>>,
{
    let input = input.as_ref();
    let whole = at_sizes(Limits::default(), &grammar, input, &[1]);
    for cut in 0..=input.len() {
        let halves = <[_; 2]>::from(input.split_at(cut));
        assert_eq!(outcome(Parser::new(&grammar), halves), whole, "cut at {cut}");
    }
    whole
}

/// Parses `input` whole and in chunks of each of `sizes`. All must agree.
#[track_caller]
fn at_sizes<I, Item, T, G>(
    limits: Limits,
    grammar: impl Fn(Cursor<I, Item>) -> G,
    input: impl AsRef<[I::Unit]>,
    sizes: &[usize],
) -> Outcome<Item, T>
where
    I: Source + ?Sized,
    Item: Debug + PartialEq,
    T: Debug + PartialEq,
    G: Future<Output = Parsed<T>>,
{
    let input = input.as_ref();
    let whole = outcome(Parser::with_limits(limits, &grammar), [input]);
    for &size in sizes {
        let chunked = outcome(Parser::with_limits(limits, &grammar), input.chunks(size));
        assert_eq!(chunked, whole, "in chunks of {size}");
    }
    whole
}

impl<Item, T: Debug> Outcome<Item, T> {
    #[track_caller]
    fn error(self) -> Error {
        self.value.unwrap_err()
    }

    #[track_caller]
    fn message(self) -> String {
        self.error().to_string()
    }
}

fn limits(adjust: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    adjust(&mut limits);
    limits
}
