//! Input of a known length, and input up to a delimiter.

use behaviors::parse::{Cursor, Limits, Parsed, Parser};
use fastrand::Rng;

use crate::support::seeds;
use crate::{at_every_cut, at_sizes};

#[test]
fn a_body_streams_out_as_it_arrives_and_ends_with_its_last_byte() {
    let mut parser = Parser::new(|input: Cursor<[u8], usize>| async move {
        input.stream(100_000, |piece| input.emit(piece.len())).await?;
        input.skip(3).await.map(|()| input.emit(0))
    });
    for _ in 0..100 {
        parser.push([7; 1000]).unwrap();
        assert_eq!((parser.items().flatten().sum::<usize>(), parser.retained()), (1000, 0));
    }
    parser.push("abc").unwrap();
    assert!(parser.items().eq([Ok(0)]));
}

#[test]
fn text_streams_in_whole_characters() {
    async fn three(input: Cursor) -> Parsed<String> {
        let mut text = String::new();
        let receive = |piece: &str| {
            assert!(!piece.is_empty());
            text += piece;
        };
        input.stream(3, receive).await.map(|()| text)
    }
    assert_eq!(at_every_cut(three, "é🙂a").value.unwrap(), "é🙂a");
    assert!(at_every_cut(three, "é🙂").message().ends_with("more input, found end of input"));
}

/// What is taken up to a delimiter, and what is streamed up to a second, which may not come.
async fn two_parts<T>(input: Cursor<[T]>, delimiter: &[T]) -> Parsed<(Vec<T>, Vec<T>, bool)>
where
    T: Clone + PartialEq + std::fmt::Debug + 'static,
{
    let (taken, mut streamed) = (input.take_until(delimiter).await?, Vec::new());
    let ended = input.stream_until(delimiter, |piece| streamed.extend_from_slice(piece)).await;
    input.skip_while(|_| true).await;
    Ok((taken, streamed, ended.is_ok()))
}

#[test]
fn a_delimiter_is_found_where_the_standard_library_finds_it() {
    for seed in seeds(400) {
        let mut random = Rng::with_seed(seed);
        let mut letters = |most| -> String {
            (0..random.usize(..most)).map(|_| if random.u8(..4) == 0 { 'b' } else { 'a' }).collect()
        };
        let (delimiter, text) = (letters(9), letters(80));
        // It moves the search over the borders between its methods.
        let text = "-".repeat(seed as usize % 150) + &text + &"-".repeat(seed as usize % 2 * 130);
        let expected = text.split_once(&delimiter).map(|(taken, rest)| {
            let streamed = rest.split_once(&delimiter).map(|it| it.0);
            (taken.into(), streamed.unwrap_or(rest).into(), streamed.is_some())
        });
        let bytes = |input| two_parts(input, delimiter.as_bytes());
        assert_eq!(at_sizes(Limits::new(), bytes, &text, &[1, 7]).value.ok(), expected, "{seed}");

        let chars = |text: &[u8]| text.iter().map(|&it| char::from(it)).collect::<Vec<_>>();
        let (delimiter, text) = (chars(delimiter.as_bytes()), chars(text.as_bytes()));
        let tokens = at_sizes(Limits::new(), |input| two_parts(input, &delimiter), text, &[1, 7]);
        assert_eq!(tokens.value.ok(), expected.map(|it| (chars(&it.0), chars(&it.1), it.2)));
    }
}

#[test]
fn lines_of_each_length_stream_in_pieces_that_are_never_empty() {
    async fn lines(input: Cursor<str, String>, delimiter: &str) -> Parsed {
        while input.peek().await.is_some() {
            let mut line = String::new();
            let receive = |piece: &str| {
                assert!(!piece.is_empty());
                line += piece;
            };
            input.stream_until(delimiter, receive).await?;
            input.emit(line);
        }
        Ok(())
    }
    // `ê` starts as `é` does, and `…` has the first and the last byte of `₦`.
    for (delimiter, decoy) in [("\n", "\r"), ("\r\n", "\r-"), ("é", "ê"), ("₦", "…")] {
        let line = |length: usize| "-".repeat(length / 2) + ["", decoy][length % 2];
        let expected: Vec<_> = (0..300).map(line).collect();
        let text = expected.join(delimiter) + delimiter;
        let outcome = at_sizes(Limits::new(), |input| lines(input, delimiter), text, &[1, 200]);
        assert_eq!(outcome.offsets(), expected.into_iter().map(Ok).collect::<Vec<_>>());
    }
}

#[test]
fn only_the_start_of_a_delimiter_is_kept() {
    let mut parser = Parser::new(|input: Cursor| input.skip_until("\r\n--edge"));
    for (chunk, retained) in [("abc", 0), ("\r\n--ed", 6), ("it\r", 1), ("\n--edge", 0)] {
        parser.push(chunk).unwrap();
        assert_eq!(parser.retained(), retained, "after {chunk:?}");
    }
    assert_eq!(parser.finish(), Ok(()));
}

#[test]
fn a_delimiter_that_is_missing_or_too_long_is_named() {
    assert_eq!(
        at_every_cut(|input: Cursor| input.take_until("*/"), "a\n*").message(),
        "line 2, column 2 (offset 3): expected `*/`, found end of input"
    );
    let skip = |length| {
        let text = "=".repeat(length);
        at_sizes(Limits::new(), |input: Cursor| input.skip_until(&text), &text, &[1])
    };
    assert_eq!(skip(256).value, Ok(()));
    assert!(skip(257).message().ends_with("passes the limit of 256"));
}
