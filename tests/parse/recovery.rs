//! Going on after an error.

use behaviors::parse::{Cursor, Limits, Parsed};
use fastrand::Rng;

use crate::support::seeds;
use crate::{Grammar, at_every_cut, at_sizes};

type Input = Cursor<str, char>;

fn letter(input: Input) -> impl Future<Output = Parsed<char>> {
    input.expect("a letter", |c| c.is_alphabetic().then_some(c))
}

/// A letter. After a `:`, it must have indented children.
async fn entry(input: Input) -> Parsed {
    let start = input.position();
    let name = letter(input).await?;
    let child = || async {
        input.literal('\n').await?;
        input.literal(' ').await?;
        letter(input).await
    };
    if input.eat(':').await && input.many(child).await?.is_empty() {
        return Err(input.reject(start, "this has no children"));
    }
    input.emit(name);
    Ok(())
}

async fn entries(input: Input) -> Parsed {
    while input.peek().await.is_some() {
        input.recover(entry(input), input.skip_while(|c| c != '\n')).await;
        input.eat('\n').await;
    }
    Ok(())
}

#[test]
fn a_rejection_skips_from_the_cursor() {
    assert_eq!(at_every_cut(entries, "a:\nb\nc\n").offsets(), [Err(0), Ok('b'), Ok('c')]);
}

/// Tries for a `!` after so many characters.
async fn fail_ahead(input: Input, distance: usize) -> Parsed {
    let far = async {
        input.take(distance).await?;
        input.literal('!').await
    };
    input.optional(far).await.map(drop)
}

#[test]
fn an_earlier_failure_far_ahead_does_not_steer_recovery() {
    let grammar = |input: Input| async move {
        fail_ahead(input, 8).await?;
        while input.peek().await.is_some() {
            let field = async {
                let name = letter(input).await?;
                input.expect("2 or 3", |c| "23".find(c)).await.map(|_| input.emit(name))
            };
            input.recover(field, input.skip_while(|c| c != ';')).await;
            input.eat(';').await;
        }
        Ok(())
    };
    assert_eq!(at_every_cut(grammar, "a1;b2;c3").offsets(), [Err(1), Ok('b'), Ok('c')]);
}

#[test]
fn a_rule_that_needs_no_recovery_leaves_that_failure_standing() {
    let grammar = |input: Input| async move {
        fail_ahead(input, 3).await?;
        Ok(input.recover(letter(input), async {}).await)
    };
    assert_eq!(at_every_cut(grammar, "abcd").error().position.offset, 3);
}

#[test]
fn recovery_loses_only_the_lines_that_it_reports() {
    for seed in seeds(500) {
        let mut random = Rng::with_seed(seed);
        let (mut text, mut expected) = (String::new(), Vec::new());
        for name in 'a'..'k' {
            let start = text.len() as u64;
            let (line, item) = match random.u8(..4) {
                0 => (format!("{name}\n"), Ok(name)),
                1 => (format!("{name}:\n x\n y\n"), Ok(name)),
                2 => (format!("{name}:\n"), Err(start)),
                _ => (format!("?{name}\n"), Err(start)),
            };
            text += &line;
            expected.push(item);
        }
        let grammar = |input: Input| async move {
            let mut random = Rng::with_seed(!seed);
            while input.peek().await.is_some() {
                fail_ahead(input, random.usize(..20)).await?;
                input.recover(entry(input), input.skip_while(|c| c != '\n')).await;
                input.eat('\n').await;
            }
            Ok(())
        };
        let outcome = at_sizes(Limits::new(), grammar, &text, &[1, 3]);
        assert_eq!(outcome.offsets(), expected, "seed {seed}: {text:?}");
    }
}

#[test]
fn a_report_stands_among_the_items_and_moves_nothing() {
    let grammar = |input: Input| {
        input.many(move || async move {
            input.emit(letter(input).await?);
            if !input.eat(';').await {
                input.report(input.position(), "a `;` is missing");
            }
            Ok(())
        })
    };
    assert_eq!(at_every_cut(grammar, "a;bc;").offsets(), [Ok('a'), Ok('b'), Err(3), Ok('c')]);
}

#[test]
fn its_error_lists_what_its_own_alternative_has_expected_there_and_no_other() {
    let grammar = |input: Input| async move {
        input.eat('+').await;
        let second = async {
            input.eat("a long literal").await;
            input.recover(input.literal(';'), input.next()).await;
            Ok(())
        };
        input.choice((input.literal("xylophones"), second)).await
    };
    let error = at_every_cut(grammar, "x").items.remove(0).unwrap_err();
    assert_eq!(error.kind.to_string(), "expected `a long literal` or `;`, found `x`");
}

/// What each recovered error says, and then the last.
fn messages(grammar: impl Grammar<str, char, ()>, text: &str) -> Vec<String> {
    let outcome = at_every_cut(grammar, text);
    let recovered = outcome.items.into_iter().filter_map(Result::err);
    recovered.chain(outcome.value.err()).map(|error| error.kind.to_string()).collect()
}

#[test]
fn an_earlier_attempt_that_failed_in_the_same_place_is_reported_once() {
    let pair = |input: Input, second| async move {
        input.literal('a').await?;
        input.literal(second).await
    };
    let grammar = |input: Input| async move {
        input.optional(pair(input, "a long literal")).await?;
        input.recover(pair(input, "c"), async {}).await;
        input.literal("another long one").await
    };
    assert_eq!(
        messages(grammar, "a?"),
        ["expected `a long literal` or `c`, found `?`", "expected `another long one`, found `?`"]
    );
}

#[test]
fn what_an_earlier_literal_has_matched_is_shown_once() {
    let grammar = |input: Input| async move {
        input.eat("abc").await;
        input.recover(input.literal(';'), async {}).await;
        input.literal('!').await
    };
    assert_eq!(
        messages(grammar, "abx"),
        ["expected `abc` or `;`, found `abx`", "expected `!`, found `a`"]
    );
}

#[test]
fn a_recovery_inside_another_or_a_bound_reports_what_came_before_both() {
    let inner = |input: Input| async move { Ok(input.recover(input.literal('x'), async {}).await) };
    for is_bounded in [false, true] {
        let grammar = |input: Input| async move {
            input.eat('-').await;
            if is_bounded {
                input.within(8, inner(input)).await?;
            } else {
                input.recover(inner(input), async {}).await;
            }
            input.literal('y').await
        };
        assert_eq!(
            messages(grammar, ";"),
            ["expected `-` or `x`, found `;`", "expected `y`, found `;`"]
        );
    }
}
