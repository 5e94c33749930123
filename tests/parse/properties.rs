//! The promise, on random grammars.

use std::collections::HashMap;

use behaviors::parse::{Error, ErrorKind, Limits, Parser};
use fastrand::Rng;

use crate::backtracking::{self, Problem, Report};
use crate::support::seeds;
use crate::{outcome, random};

const DEPTH: usize = 4;
const GRAMMARS: u64 = 3000;

/// Whole, byte by byte, and at random, with empty chunks too.
fn cuttings<'a>(random: &mut Rng, bytes: &'a [u8]) -> [Vec<&'a [u8]>; 3] {
    let (mut uneven, mut rest) = (Vec::new(), bytes);
    while !rest.is_empty() {
        uneven.push(rest.split_off(..random.usize(..=rest.len().min(5))).unwrap());
    }
    [vec![bytes], bytes.chunks(1).collect(), uneven]
}

fn report(Error { position, kind, .. }: Error) -> Report {
    let problem = match kind {
        ErrorKind::Unexpected { expected, found, .. } => {
            // The backtracker does not spell out a line end where another kind is found.
            let expected = expected.iter().map(|it| it.replace(r"`\n`", "end of line")).collect();
            Problem::Unexpected { expected, at_end: found.is_none() }
        }
        ErrorKind::Rejected(_) => Problem::Rejected,
        ErrorKind::DepthLimit(_) => Problem::TooDeep,
        ErrorKind::NoProgress => Problem::NoProgress,
        other => panic!("the backtracker has no such error as {other:?}"),
    };
    ((position.offset, position.line, position.column), problem)
}

/// Counts the kinds of outcome, so that a generator that misses one is noticed.
#[derive(Default)]
struct Census(HashMap<String, usize>);

impl Census {
    fn count<T>(&mut self, value: &Result<T, Error>) {
        let kind = value.as_ref().map_or_else(|error| format!("{:?}", error.kind), |_| "Ok".into());
        *self
            .0
            .entry(kind.chars().take_while(char::is_ascii_alphanumeric).collect())
            .or_default() += 1;
    }

    fn assert_has(&self, kinds: &[&str]) {
        let least = self.0.values().sum::<usize>() / 200;
        for &kind in kinds {
            assert!(self.0.get(kind) >= Some(&least), "too few of {kind}: {:?}", self.0);
        }
    }
}

#[test]
fn every_cutting_gives_what_a_backtracking_parser_gives() {
    let limits = Limits::new().depth(DEPTH).work(usize::MAX);
    let mut census = Census::default();
    for seed in seeds(GRAMMARS) {
        let mut random = Rng::with_seed(seed);
        let grammar = random::grammar(&mut random);
        // The backtracker has no `within`, so for those only the cuttings are compared.
        let is_bounded = format!("{grammar:?}").contains("Within");
        for _ in 0..4 {
            let text = random::text(&mut random);
            let [whole, others @ ..] = cuttings(&mut random, text.as_bytes()).map(|chunks| {
                outcome(
                    Parser::with_limits(limits, |it| random::run(it, &grammar, &grammar[0])),
                    chunks,
                )
            });
            let case = || format!("seed {seed}: {text:?} with {grammar:?}");
            others.iter().for_each(|other| assert_eq!(*other, whole, "{}", case()));
            census.count(&whole.value);
            if is_bounded {
                continue;
            }
            let items = whole.items.into_iter().map(|item| item.map_err(report)).collect();
            let expected = backtracking::parse(&grammar, &text, DEPTH);
            assert_eq!((items, whole.value.map_err(report)), expected, "{}", case());
        }
    }
    census.assert_has(&["Ok", "Unexpected", "Rejected", "DepthLimit", "NoProgress", "TooLong"]);
}

#[test]
fn limits_and_bad_utf8_strike_at_the_same_place_in_every_cutting() {
    let mut census = Census::default();
    for seed in seeds(GRAMMARS) {
        let mut random = Rng::with_seed(!seed);
        let grammar = random::grammar(&mut random);
        for _ in 0..4 {
            let (retained, work) = (random.usize(..12), random.usize(..8).min(1));
            let limits = Limits::new().depth(8).retained(retained).work(work);
            let mut bytes = random::text(&mut random).into_bytes();
            if random.u8(..8) == 0 {
                bytes.insert(random.usize(..=bytes.len()), random.u8(0x80..));
            }
            let [whole, others @ ..] = cuttings(&mut random, &bytes).map(|chunks| {
                let mut parser =
                    Parser::with_limits(limits, |it| random::run(it, &grammar, &grammar[0]));
                let pushed = chunks.iter().try_for_each(|chunk| parser.push(chunk));
                let so_far =
                    (parser.items().collect::<Vec<_>>(), pushed.map(|()| parser.retained()));
                (so_far, outcome(parser, []))
            });
            for other in others {
                assert_eq!(
                    other, whole,
                    "seed {seed}: {bytes:?} under {limits:?} with {grammar:?}"
                );
            }
            census.count(&whole.1.value);
        }
    }
    census.assert_has(&["Ok", "RetainedLimit", "WorkLimit", "InvalidUtf8"]);
}

/// Input is freed in pieces of some thousands of bytes, so each case starts just short of one.
#[test]
fn nothing_goes_back_to_input_that_has_been_freed() {
    let limits = Limits::new().depth(DEPTH);
    for seed in seeds(GRAMMARS) {
        let mut random = Rng::with_seed(seed + (1 << 40));
        let (grammar, text) = (&random::grammar(&mut random), random::text(&mut random));
        let padding = "-\n-".repeat(1400)[..4096 - random.usize(..=text.len())].to_owned() + "|";
        let parser = || {
            Parser::with_limits(limits, |input: behaviors::parse::Cursor<str, u8>| async move {
                input.skip_while(|c| c != '|').await;
                input.next().await?;
                random::run(input, grammar, &grammar[0]).await
            })
        };
        let whole = outcome(parser(), [(padding.clone() + &text).as_bytes()]);
        let chunks = [padding.as_bytes()].into_iter().chain(text.as_bytes().chunks(1));
        assert_eq!(outcome(parser(), chunks), whole, "seed {seed}: {text:?} with {grammar:?}");
    }
}
