//! Runs of tokens, which are scanned in several ways.

use behaviors::parse::{Cursor, Parsed, Parser};

use crate::at_every_cut;

/// Checks a predicate that captures nothing: each byte, at each place of a long run of `filler`.
fn assert_exact(filler: u8, accepts: impl Fn(u8) -> bool + Copy) {
    for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..19).map(move |place| (byte, place))) {
        let mut bytes = [filler; 30];
        bytes[place] = byte;
        let length = if accepts(byte) { bytes.len() } else { place };
        let taking = Parser::new(|input: Cursor<[u8]>| async move {
            let taken = input.capture_while(accepts, |run| Ok(run.len())).await?;
            input.skip_while(|_| true).await;
            Ok(taken)
        });
        assert_eq!(taking.parse(bytes), Ok(length), "{byte} at {place}");
    }
}

#[test]
fn a_run_ends_at_exactly_the_first_byte_refused() {
    assert_exact(b' ', |byte| byte == b' ');
    assert_exact(b' ', |byte| byte.is_ascii_whitespace());
    assert_exact(b'9', |byte| byte.is_ascii_digit());
    assert_exact(b'0', |byte| byte.is_ascii_hexdigit() || byte > 0xF0);
    assert_exact(b'7', |byte| (b'0'..=b'7').contains(&byte));
    assert_exact(b't', |byte| byte != b'\n');
}

#[test]
fn wide_characters_may_stand_within_a_run_or_end_it() {
    let grammar = |input: Cursor| async move {
        let after = input.skip_while(char::is_whitespace).await;
        Ok((after, input.take_while(char::is_numeric).await, input.take_while(|_| true).await))
    };
    let text = "          \u{a0}\n          ٣0123456789٣0123456789é          ";
    let (after, number, _) = at_every_cut(grammar, text).value.unwrap();
    assert_eq!((after, &*number), (Some('٣'), "٣0123456789٣0123456789"));
}

#[test]
fn a_predicate_with_state_is_shown_each_token_once() {
    let grammar = |input: Cursor| async move {
        let mut shown = String::new();
        let mut show = |c| {
            shown.push(c);
            c != '.'
        };
        input.skip_while(&mut show).await;
        input.next().await?;
        input.take_while(&mut show).await;
        input.next().await.map(|_| shown)
    };
    let text = "            é 1.0123456789é0123456789.";
    assert_eq!(at_every_cut(grammar, text).value.unwrap(), text);
}

#[test]
fn a_closure_that_is_shown_the_input_may_use_the_cursor() {
    let grammar = |input: Cursor<str, (String, u64)>| async move {
        let emit = |text: &str| {
            input.emit((text.to_owned(), input.position().column));
            Ok(())
        };
        input.capture_while(char::is_alphabetic, emit).await?;
        input.capture(input.literal("=="), emit).await?;
        let refuse = |_: &str| Err::<(), _>(input.reject(input.position(), "no"));
        input.capture_while(|_| input.position().line == 1, refuse).await
    };
    let outcome = at_every_cut(grammar, "né==12");
    assert_eq!(outcome.items, [Ok(("né".to_owned(), 1)), Ok(("==".to_owned(), 3))]);
    assert_eq!(outcome.message(), "line 1, column 5 (offset 5): no");
}

#[test]
fn such_a_closure_may_build_the_next_rule() {
    async fn twice(input: Cursor) -> Parsed {
        let again = |word: &str| {
            Ok(input.choice((input.nested(input.literal(word.to_owned())), input.literal('"'))))
        };
        let again = input.capture_while(char::is_alphabetic, again).await?;
        input.literal(' ').await?;
        again.await
    }
    assert_eq!(at_every_cut(twice, "bye bye").value, Ok(()));
    assert!(at_every_cut(twice, "zig ?").message().ends_with("expected `zig` or `\"`, found `?`"));
}

#[test]
fn a_text_ends_at_exactly_the_first_byte_refused() {
    async fn line(input: Cursor) -> Parsed<usize> {
        let line = input.take_while(|c| c >= ' ').await;
        input.skip_while(|_| true).await;
        Ok(line.len())
    }
    for length in 0..50 {
        for start in ["", "é"] {
            let text = format!("{start}{}\n\n{}", "-".repeat(length), "x".repeat(20));
            assert_eq!(at_every_cut(line, text).value, Ok(start.len() + length));
        }
    }
}

#[test]
fn a_literal_of_any_length_is_compared_and_shown_whole() {
    const TEXT: &str = "abcdefghijklmnop";
    for length in 1..12 {
        let grammar = |input: Cursor| async move {
            input.literal(&TEXT[..length]).await?;
            Ok(input.take_while(|_| true).await.len())
        };
        for wrong in 0..TEXT.len() {
            let outcome = at_every_cut(grammar, TEXT.replace(&TEXT[wrong..=wrong], "?"));
            if wrong < length {
                assert!(outcome.message().contains(&format!("expected `{}`,", &TEXT[..length])));
            } else {
                assert_eq!(outcome.value, Ok(TEXT.len() - length));
            }
        }
    }
}
