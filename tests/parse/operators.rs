//! Operator precedence.

use behaviors::parse::{Cursor, Limits, Operator, Parsed};

use crate::{at_every_cut, at_sizes};

const TABLE: &[Operator<str, String>] = &[
    Operator::left("or", 0, |a, b| format!("({a} or {b})")),
    Operator::prefix("not", 1, |a| format!("(not {a})")),
    Operator::left("<", 2, |a, b| format!("({a}<{b})")),
    Operator::left("<=", 2, |a, b| format!("({a}<={b})")),
    Operator::left("!=", 2, |a, b| format!("({a}!={b})")),
    Operator::left("-", 3, |a, b| format!("({a}-{b})")),
    Operator::prefix("-", 4, |a| format!("(-{a})")),
    Operator::right("^", 254, |a, b| format!("({a}^{b})")),
    Operator::postfix("!", 255, |a| format!("({a}!)")),
];

async fn expression(input: Cursor) -> Parsed<String> {
    let name = || async {
        let first = input.expect("a name", |c| c.is_alphabetic().then_some(c)).await?;
        Ok(format!("{first}{}", input.take_while(char::is_alphabetic).await))
    };
    let gap = || async {
        input.skip_while(|c| c == ' ').await;
        if input.eat("/*").await {
            input.repeat_until(|| input.next(), || input.literal("*/")).await?;
        }
        Ok(())
    };
    let grouped = input.operators(TABLE, name, gap).await?;
    Ok(if input.eat("->").await { grouped + " then" } else { grouped })
}

#[test]
fn operators_group_by_level_and_side() {
    for (text, grouped) in [
        ("a - b - c", "((a-b)-c)"),
        ("a ^ b ^ c", "(a^(b^c))"),
        ("-a ^ b - c", "((-(a^b))-c)"),
        ("a ^ -b ^ c", "(a^(-(b^c)))"),
        ("not a < b or c", "((not (a<b)) or c)"),
        ("a ^ b!! - -c", "((a^((b!)!))-(-c))"),
        ("a<=b!=c! <d", "(((a<=b)!=(c!))<d)"),
        ("notable or not oracle", "(notable or (not oracle))"),
        ("a - b ->", "(a-b) then"),
    ] {
        assert_eq!(at_every_cut(expression, text).value.unwrap(), grouped);
    }
}

#[test]
fn errors_say_which_side_is_missing() {
    let message = |text| at_every_cut(expression, text).error().kind.to_string();
    assert_eq!(message("a < "), "expected `/*`, `not`, `-` or a name, found end of input");
    assert_eq!(message("a ?"), "expected `/*`, an operator, `->` or end of input, found `?`");
}

#[test]
fn a_long_chain_takes_no_stack() {
    const COUNTING: &[Operator<str, u32>] =
        &[Operator::right("^", 1, |a, b| a + b), Operator::prefix("-", 2, |a| a + 1)];
    let grammar = |input: Cursor| {
        input.operators(COUNTING, move || input.expect("1", |c| c.to_digit(2)), || async { Ok(()) })
    };
    let text = "1^".repeat(50_000) + &"-".repeat(50_000) + "1";
    assert_eq!(at_sizes(Limits::new(), grammar, text, &[7]).value, Ok(100_001));
}

#[test]
fn a_gap_that_fails_is_an_error() {
    assert_eq!(at_every_cut(expression, "a/* 1 */-/**/b").value.unwrap(), "(a-b)");
    for text in ["a /* oops -b", "a- /* oops b", "a-b /* oops -c", "- /* oops a"] {
        let message = at_every_cut(expression, text).message();
        assert!(message.ends_with("expected `*/` or more input, found end of input"), "{message}");
    }
}
