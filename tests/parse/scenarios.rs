//! The ways in which streaming parsers usually go wrong.

use std::cell::Cell;

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed, Parser};
use futures::TryFutureExt;
use serde_json::json;

use crate::json::grammar::{document, value};
use crate::{at_every_cut, at_sizes, outcome};

#[test]
fn an_item_fed_a_byte_at_a_time_is_looked_at_once() {
    let looks = |length: usize| {
        let looks = Cell::new(0);
        let parser = Parser::new(|input: Cursor| {
            let item = input.take_while(|_| looks.replace(looks.get() + 1) < usize::MAX);
            async { Ok(item.await.len()) }
        });
        assert_eq!(outcome(parser, vec![b'x'; length].chunks(1)).value, Ok(length));
        looks.get()
    };
    assert_eq!([looks(1_000_000), looks(2_000_000)], [1_000_000, 2_000_000]);
}

#[test]
fn the_end_of_the_input_ends_a_number_and_spoils_a_string() {
    assert_eq!(at_every_cut(document, "12").value, Ok(json!(12)));
    assert_eq!(
        at_every_cut(document, "\"foo").message(),
        "line 1, column 5 (offset 4): expected `\"` or `\\`, found end of input"
    );
}

#[test]
fn a_finished_item_waits_for_nothing_more() {
    for (text, expected) in [("{}", json!({})), ("\"a\"", json!("a")), ("true", json!(true))] {
        let delivered = Cell::new(None);
        let mut parser = Parser::new(|input| {
            let delivered = &delivered;
            async move {
                let mut slot = json!(null);
                value(input, &mut slot).await.map(|()| delivered.set(Some(slot)))
            }
        });
        parser.push(text).unwrap();
        assert_eq!(delivered.take(), Some(expected));
    }

    let mut parser = Parser::new(|input: Cursor<str, &str>| {
        let token = move |text| input.literal(text).map_ok(move |()| input.emit(text));
        input.many(move || input.longest(["{}", "{", "[]"].map(token)))
    });
    parser.push("{}").unwrap();
    assert_eq!(parser.items().collect::<Vec<_>>(), [Ok("{}")]);
}

async fn digits(input: Cursor) -> Parsed {
    input.expect("a digit", |c| c.to_digit(10)).await?;
    input.skip_while(|c| c.is_ascii_digit()).await;
    Ok(())
}

async fn lexer(input: Cursor) -> Parsed<Vec<String>> {
    let token = |kind, rule| input.capture(rule, move |text: &str| Ok(format!("{kind} {text}")));
    let fixed = move |text| input.literal(text).map_ok(move |()| format!("fixed {text}"));
    let float = || async {
        digits(input).await?;
        input.literal(".").await?;
        digits(input).await
    };
    let name = || async {
        input.expect("a letter", |c| c.is_alphabetic().then_some(c)).await?;
        Ok(input.take_while(char::is_alphabetic).await)
    };
    input
        .many(|| {
            input.longest((
                fixed("<"),
                fixed("<="),
                fixed(".."),
                fixed("if"),
                input.capture(name(), |text| Ok(format!("name {text}"))),
                token("integer", digits(input)),
                input.capture(float(), |text| Ok(format!("float {text}"))),
            ))
        })
        .await
}

#[test]
fn the_longest_match_wins_and_a_tie_goes_to_the_first() {
    let tokens = at_every_cut(lexer, "iffy<=if<").value.unwrap();
    assert_eq!(tokens, ["name iffy", "fixed <=", "fixed if", "fixed <"]);
}

#[test]
fn a_keyword_is_not_the_start_of_a_name() {
    let word = |input: Cursor| {
        let name = async move { Ok(input.take_while(|_| true).await) };
        input.choice((input.keyword("if").map_ok(|()| "keyword".to_owned()), name))
    };
    for (text, expected) in [("if", "keyword"), ("iffy", "iffy"), ("if_", "if_"), ("ifé", "ifé")]
    {
        assert_eq!(at_every_cut(word, text).value.unwrap(), expected);
    }
}

#[test]
fn a_range_is_told_from_a_float_without_lookahead() {
    assert_eq!(at_every_cut(lexer, "1..2").value.unwrap(), ["integer 1", "fixed ..", "integer 2"]);
    assert_eq!(
        at_every_cut(lexer, "1.5..2").value.unwrap(),
        ["float 1.5", "fixed ..", "integer 2"]
    );
}

#[test]
fn a_repetition_gives_back_a_shared_prefix() {
    let grammar = |input: Cursor| async move {
        let pair = || input.literal("a").and_then(|()| input.literal("b"));
        let pairs = input.many(pair).await?;
        input.literal("ac").await.map(|()| pairs.len())
    };
    assert_eq!(at_every_cut(grammar, "abac").value, Ok(1));
}

#[test]
fn deep_nesting_is_an_error_with_a_position() {
    let error = at_sizes(Limits::new(), document, "[".repeat(100_000), &[1, 7]).error();
    assert_eq!((error.position.offset, error.kind), (128, ErrorKind::DepthLimit(128)));

    let mut dropped_while_open = Parser::new(document);
    assert_eq!(dropped_while_open.push("[".repeat(128)), Ok(()));
}

async fn sum(input: Cursor) -> Parsed {
    let both = async {
        term(input).await?;
        input.literal("+").await?;
        term(input).await
    };
    input.choice((both, term(input))).await
}

async fn term(input: Cursor) -> Parsed {
    if input.eat("(").await {
        input.nested(sum(input)).await?;
        return input.literal(")").await;
    }
    input.literal("1").await
}

#[test]
fn alternatives_that_multiply_meet_the_work_limit() {
    let text = format!("{}1{}", "(".repeat(30), ")".repeat(30));
    let error = at_sizes(Limits::new(), sum, text, &[1, 7]).error();
    assert_eq!(error.kind, ErrorKind::WorkLimit(256));
    assert!(error.to_string().contains("work limit of 256"));
}

#[test]
fn alternatives_that_need_not_multiply_do_not() {
    let text = format!("{}1{}+1", "(".repeat(30), "+1)".repeat(30));
    assert_eq!(at_sizes(Limits::new(), sum, text, &[1, 7]).value, Ok(()));
}

#[test]
fn a_cut_may_split_a_line_break_or_a_character() {
    let all =
        |input: Cursor| async move { Ok((input.take_while(|_| true).await, input.position())) };
    for (text, line, column) in [("a\r\nb", 2, 2), ("é🙂", 1, 3)] {
        let (read, end) = at_every_cut(all, text).value.unwrap();
        assert_eq!(
            (&*read, end.offset, end.line, end.column),
            (text, text.len() as u64, line, column)
        );
    }
    for length in 3..6 {
        let error = at_every_cut(all, &"é🙂".as_bytes()[..length]).error();
        assert_eq!((error.position.offset, error.kind), (2, ErrorKind::InvalidUtf8));
    }
}
