//! What errors say, and where.

use behaviors::parse::{Cursor, Limits, Parsed};

use crate::json::grammar::document;
use crate::{at_every_cut, at_sizes};

#[test]
fn expectations_merge_at_the_furthest_failure() {
    async fn pair(input: Cursor, first: &'static str, second: &'static str) -> Parsed {
        input.literal(first).await?;
        input.literal(second).await
    }
    let pairs = [("x", "y"), ("a", "b"), ("a", "c"), ("a", "b"), ("a", "\n")];
    let grammar = |input: Cursor| input.choice(pairs.map(|(a, b)| pair(input, a, b)));
    assert_eq!(
        at_every_cut(grammar, "a🙂").message(),
        "line 1, column 2 (offset 1): expected `b`, `c` or end of line, found `🙂`"
    );
}

#[test]
fn what_was_found_is_readable() {
    let found = |text: &[u8]| at_every_cut(document, text).error().kind.to_string();
    assert_eq!(found(b"[tru]"), "expected `true`, found `tru`");
    assert_eq!(found(b"[1 2]"), "expected `,` or `]`, found `2`");
    assert_eq!(found(b"[trye]"), "expected `true`, found `try`");
    assert_eq!(found(b"[\x1b]"), "expected a value, found `\\u{1b}`");
    assert_eq!(found(b"\"a\r\n"), "expected `\"` or `\\`, found end of line");
}

#[test]
fn an_error_waits_for_what_it_has_found() {
    let grammar = |input: Cursor| async move {
        input.next().await?;
        Parsed::<()>::Err(input.expected("nothing"))
    };
    assert!(at_every_cut(grammar, "ab").message().ends_with("found `b`"));
}

#[test]
fn a_byte_order_mark_counts_in_offsets_alone() {
    assert_eq!(
        at_every_cut(document, "\u{feff}[?").message(),
        "line 1, column 2 (offset 4): expected a value, found `?`"
    );
}

#[test]
fn a_syntax_error_comes_before_later_bad_utf8() {
    assert!(at_every_cut(document, b"[?\xFF").message().contains("found `?`"));
    assert_eq!(
        at_every_cut(document, b"[\n\"\xC3(").message(),
        "line 2, column 2 (offset 3): invalid or incomplete UTF-8"
    );
}

#[test]
fn lines_and_columns_survive_the_freeing_of_input() {
    let text = format!("[{}{}?", "\"é\",\r\n".repeat(9000), "\"é\",".repeat(9000));
    let position = at_sizes(Limits::new(), document, &text, &[1, 1460]).error().position;
    assert_eq!(position.offset, text.len() as u64 - 1);
    assert_eq!((position.line, position.column), (9001, 36_001));
}

#[test]
fn only_text_is_placed_by_line_and_column() {
    let bytes = |input: Cursor<[u8]>| input.literal(b"a\n");
    let error = at_every_cut(bytes, b"a\n\xFF").error();
    assert_eq!(error.to_string(), "offset 2: expected end of input, found 0xff");
    assert_eq!(error.position.to_string(), "line 2, column 1");

    #[derive(Clone, Debug, PartialEq)]
    enum Token {
        Let,
        Name(String),
        Equals,
    }
    let binding = |input: Cursor<[Token]>| async move {
        input.literal(&[Token::Let]).await?;
        let name = |token| if let Token::Name(name) = token { Some(name) } else { None };
        let name = input.expect("a name", name).await?;
        input.literal(&[Token::Equals]).await.map(|()| name)
    };
    let x = || Token::Name("x".into());
    assert_eq!(at_every_cut(binding, [Token::Let, x(), Token::Equals]).value.unwrap(), "x");
    assert_eq!(
        at_every_cut(binding, [Token::Let, x(), x()]).message(),
        "offset 2: expected `Equals`, found `Name(\"x\")`"
    );
}

#[test]
fn recovered_errors_stand_in_order_among_the_items() {
    let grammar = |input: Cursor<str, u32>| async move {
        let line = || async {
            let digit = input.expect("a digit", |c| c.to_digit(10)).await?;
            input.literal(";").await.map(|()| input.emit(digit))
        };
        let skip = || async {
            input.skip_while(|c| c != ';').await;
            input.next_if(|_| true).await;
        };
        input
            .repeat_until(|| async { Ok(input.recover(line(), skip()).await) }, || input.end())
            .await
    };
    let items = at_every_cut(grammar, "1;x;23;4;5").offsets();
    assert_eq!(items, [Ok(1), Err(2), Err(5), Ok(4), Err(10)]);
}

#[test]
fn line_ends_are_spelt_out_where_their_kind_is_the_mistake() {
    let found = |text| at_every_cut(|input: Cursor| input.literal("\r\n"), text).error().kind;
    assert_eq!(found("\n").to_string(), r"expected `\r\n`, found `\n`");
    assert_eq!(found("x").to_string(), "expected end of line, found `x`");
}

#[test]
fn a_label_may_have_a_recovery_inside() {
    let grammar = |input: Cursor| async move {
        input.eat('-').await;
        let value = async {
            input.recover(input.literal("x"), input.skip_while(|c| c != ';')).await;
            input.choice((input.literal("ab"), input.literal("cd"))).await
        };
        input.label("a value", value).await
    };
    let outcome = at_every_cut(grammar, ";");
    let recovered = outcome.items[0].as_ref().unwrap_err();
    assert_eq!(recovered.kind.to_string(), "expected `-` or `x`, found `;`");
    assert_eq!(outcome.error().kind.to_string(), "expected a value, found `;`");
}

#[test]
fn a_rejection_keeps_its_message_whatever_fails_later() {
    let grammar = |input: Cursor| async move {
        let held = input.reject(input.position(), "the real one");
        input.next_if(|c| c == 'k').await.ok_or(input.reject(input.position(), "unused"))?;
        input.recover(input.literal(';'), input.next()).await;
        Parsed::<()>::Err(held)
    };
    assert_eq!(at_every_cut(grammar, "kx").message(), "line 1, column 1 (offset 0): the real one");
}

#[test]
fn a_run_that_is_not_what_was_expected_stays_unread() {
    let name = |input: Cursor| {
        input.capture_while(char::is_alphabetic, move |word| match word {
            "" | "if" => Err(input.expected("a name")),
            _ => Ok(()),
        })
    };
    let grammar = |input: Cursor| input.choice((name(input), input.literal('(')));
    assert_eq!(
        at_every_cut(grammar, "if x").message(),
        "line 1, column 1 (offset 0): expected a name or `(`, found `if`"
    );
    let or_keyword = |input: Cursor| async move {
        assert!(name(input).await.is_err());
        input.keyword("if").await
    };
    assert_eq!(at_every_cut(or_keyword, "if").value, Ok(()));
}

#[test]
fn a_long_literal_is_shown_up_to_a_whole_character() {
    let long = format!("a{}", "é".repeat(1000));
    assert_eq!(
        at_every_cut(|input: Cursor| input.literal(&long), "b").error().kind.to_string(),
        format!("expected `a{}`…, found `b`", "é".repeat(32))
    );
}

#[test]
fn where_a_keyword_fails_the_whole_word_is_shown() {
    let grammar = |input: Cursor| input.label("a verb", input.choice((input.keyword("wait"),)));
    let long = "é".repeat(100);
    for (text, found) in [
        ("wobble on", "`wobble`"),
        ("waiting", "`waiting`"),
        ("zoë_2;", "`zoë_2`"),
        ("wa it", "`wa`"),
        ("+wait", "`+`"),
        (&long, &format!("`{}`…", &long[..64])),
    ] {
        let kind = at_every_cut(grammar, text).error().kind;
        assert_eq!(kind.to_string(), format!("expected a verb, found {found}"));
    }
    let bytes = at_every_cut(|input: Cursor<[u8]>| input.keyword("wait"), "wobble on");
    assert_eq!(bytes.message(), "offset 0: expected `wait`, found `wobble`");
}

#[test]
fn a_word_is_kept_while_its_error_waits() {
    let grammar = |input: Cursor| async move {
        input.skip_while(|c| c == ' ').await;
        input.keyword("wait").await
    };
    let text = " ".repeat(4094) + "wobble";
    assert!(at_sizes(Limits::new(), grammar, text, &[1]).message().ends_with("`wobble`"));
}

#[test]
fn binary_errors_have_offsets_and_hex() {
    let message = |literal: &'static [u8], found: &[u8]| {
        let grammar = |input: Cursor<[u8]>| async move {
            input.take(2).await?;
            input.literal(literal).await
        };
        at_every_cut(grammar, [b"\n\n", found].concat()).message()
    };
    assert_eq!(message(&[10], &[7]), "offset 2: expected 0x0a, found 0x07");
    assert_eq!(message(b"A", b"\r"), "offset 2: expected 0x41 (`A`), found 0x0d");
    assert_eq!(message(&[0xca, 0xfe], &[0xca, 0]), "offset 2: expected 0xca 0xfe, found 0xca 0x00");
    assert_eq!(message(b"OK\r\n", b"OK\n"), r"offset 2: expected `OK\r\n`, found `OK\n`");
}
