//! `behaviors::parse` and its two examples.

mod api;
mod backtracking;
mod binary;
mod bodies;
mod choice;
mod errors;
mod host;
mod json;
mod limits;
mod lookahead;
mod operators;
mod pipe;
mod properties;
mod random;
mod recovery;
mod rest;
mod runs;
mod scenarios;
mod script;
#[path = "../support/mod.rs"]
mod support;
mod within;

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

/// A rule that can be started again and again.
trait Grammar<I: Source + ?Sized, Item, T>: Fn(Cursor<I, Item>) -> Self::Rule {
    type Rule: Future<Output = Parsed<T>>;
}

impl<I, Item, T, G, F> Grammar<I, Item, T> for F
where
    I: Source + ?Sized,
    F: Fn(Cursor<I, Item>) -> G,
    G: Future<Output = Parsed<T>>,
{
    type Rule = G;
}

/// Parses `input` whole, a unit at a time, and cut once at each place. All must agree.
#[track_caller]
fn at_every_cut<I: Source + ?Sized, Item: Debug + PartialEq, T: Debug + PartialEq>(
    grammar: impl Grammar<I, Item, T>,
    input: impl AsRef<[I::Unit]>,
) -> Outcome<Item, T> {
    let input = input.as_ref();
    let halves = (0..=input.len()).map(|cut| <[_; 2]>::from(input.split_at(cut)).to_vec());
    in_agreement(Limits::new(), grammar, input, halves.chain([input.chunks(1).collect()]))
}

/// Parses `input` whole and in chunks of each of `sizes`. All must agree.
#[track_caller]
fn at_sizes<I: Source + ?Sized, Item: Debug + PartialEq, T: Debug + PartialEq>(
    limits: Limits,
    grammar: impl Grammar<I, Item, T>,
    input: impl AsRef<[I::Unit]>,
    sizes: &[usize],
) -> Outcome<Item, T> {
    let input = input.as_ref();
    in_agreement(limits, grammar, input, sizes.iter().map(|&size| input.chunks(size).collect()))
}

#[track_caller]
fn in_agreement<'a, I: Source + ?Sized, Item: Debug + PartialEq, T: Debug + PartialEq>(
    limits: Limits,
    grammar: impl Grammar<I, Item, T>,
    input: &'a [I::Unit],
    cuttings: impl Iterator<Item = Vec<&'a [I::Unit]>>,
) -> Outcome<Item, T> {
    let whole = outcome(Parser::with_limits(limits, &grammar), [input]);
    for chunks in cuttings {
        let (count, first) = (chunks.len(), chunks.first().map_or(0, |chunk| chunk.len()));
        let cut = outcome(Parser::with_limits(limits, &grammar), chunks);
        assert_eq!(cut, whole, "in {count} chunks, the first of {first}");
    }
    whole
}

impl<Item, T: Debug> Outcome<Item, T> {
    /// The items, with the offset of each error in its place.
    fn offsets(self) -> Vec<Result<Item, u64>> {
        self.items.into_iter().map(|item| item.map_err(|error| error.position.offset)).collect()
    }

    #[track_caller]
    fn error(self) -> Error {
        self.value.unwrap_err()
    }

    #[track_caller]
    fn message(self) -> String {
        self.error().to_string()
    }
}
