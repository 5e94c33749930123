//! Handing back the input after a grammar's end, and the calls that cannot lose an item.

use std::io::{self, Read};

use behaviors::parse::{Cursor, ErrorKind, Limits, Parsed, Parser};
use futures::executor::block_on;
use futures::{AsyncReadExt, FutureExt, StreamExt, stream};

use crate::outcome;

const HEAD: &str = "HTTP/1.1 101 Zoë\r\n\r\n";

async fn response(input: Cursor<str, u16>) -> Parsed<String> {
    input.literal("HTTP/1.1 ").await?;
    input.emit(input.decimal().await?);
    input.take_until("\r\n\r\n").await
}

#[test]
fn the_rest_is_the_same_under_every_cut_and_need_not_be_text() {
    for rest in [&b""[..], b"\x81\x05hello", b"a\xE2\x82", b"\xE2\x82a\xFF\xF0\x9F\x99\x82"] {
        let all = [HEAD.as_bytes(), rest].concat();
        let halves = (0..=all.len()).map(|cut| <[_; 2]>::from(all.split_at(cut)).to_vec());
        for chunks in halves.chain([all.chunks(1).collect()]) {
            let outcome = outcome(Parser::new(response).with_rest().boxed(), chunks);
            assert_eq!(outcome.value, Ok((" Zoë".to_owned(), rest.to_vec())));
            assert_eq!(outcome.items, [Ok(101)]);
        }
    }
}

#[test]
fn it_is_done_with_the_grammar_s_last_byte() {
    let mut parser = Parser::new(response).with_rest();
    for byte in HEAD.bytes() {
        assert!(!parser.is_done());
        parser.push([byte]).unwrap();
    }
    assert!(parser.is_done());
}

#[test]
fn the_rest_may_be_asked_for_after_the_grammar_has_returned() {
    let mut parser = Parser::new(response);
    parser.push(HEAD).unwrap();
    assert!(!parser.is_done());
    let parser = parser.with_rest();
    assert!(parser.is_done());
    assert_eq!(outcome(parser, [&b"!"[..]]).value.unwrap().1, b"!");
}

#[test]
fn a_failure_before_the_end_is_still_an_error() {
    let parse = |bytes: &[u8]| outcome(Parser::new(response).with_rest(), [bytes]).error().kind;
    assert_eq!(parse(b"HTTP/1.1 101 \xFF\r\n\r\n"), ErrorKind::InvalidUtf8);
    assert!(matches!(parse(b"HTTP/1.1 101"), ErrorKind::Unexpected { .. }));
}

#[test]
fn a_large_chunk_is_handed_back_whole_but_the_rest_does_not_grow_for_ever() {
    let mut parser = Parser::with_limits(Limits::new().retained(64), response).with_rest();
    parser.push(HEAD.to_owned() + &"x".repeat(100_000)).unwrap();
    let error = parser.push("x").unwrap_err();
    assert_eq!((error.kind, error.position.line), (ErrorKind::RetainedLimit(64), 3));
    assert_eq!(parser.finish().unwrap().1.len(), 100_000);
}

#[test]
fn no_host_reads_on_after_the_grammar_s_end() {
    let first = HEAD.to_owned() + "one";
    let parser = || Parser::new(response).with_rest();

    let mut socket = Read::chain(first.as_bytes(), &b"two"[..]);
    let mut reading = parser().read(&mut socket);
    assert_eq!(reading.by_ref().flatten().collect::<Vec<_>>(), [101]);
    assert_eq!(reading.finish().unwrap().1, b"one");
    assert_eq!(io::read_to_string(socket).unwrap(), "two");

    let mut socket = AsyncReadExt::chain(first.as_bytes(), &b"two"[..]);
    assert_eq!(block_on(parser().read_async(&mut socket).finish()).unwrap().1, b"one");
    assert_eq!(block_on(socket.read(&mut [0; 9])).unwrap(), 3);

    let silent = stream::iter([Ok::<_, ()>(&first)]).chain(stream::pending());
    let finished = parser().read_stream(silent).finish().now_or_never();
    assert_eq!(finished.unwrap().unwrap().1, b"one");
}

async fn numbers(input: Cursor<str, u8>) -> Parsed<&'static str> {
    loop {
        let number = async { input.decimal().await.map(|number| input.emit(number)) };
        input.recover(number, async {}).await;
        if !input.eat(',').await {
            return Ok("all");
        }
    }
}

#[test]
fn feeding_gives_every_item_and_then_the_error_once() {
    for size in 1..9 {
        let (mut parser, mut seen) = (Parser::new(numbers), Vec::new());
        for chunk in b"1,,2;3,4".chunks(size) {
            // Like a decoder, it takes one thing at a time.
            seen.extend(parser.feed(chunk).next());
        }
        seen.extend(std::iter::from_fn(|| parser.feed_end().next()));
        let seen = seen.into_iter().map(|item| item.map_err(|error| error.position.offset));
        assert_eq!(seen.collect::<Vec<_>>(), [Ok(1), Err(2), Ok(2), Err(4)]);
        assert_eq!(parser.finish().unwrap_err().position.offset, 4);
    }
}

#[test]
fn the_input_may_be_ended_again_and_again() {
    let mut parser = Parser::new(numbers);
    assert!(parser.feed("1,2").eq([Ok(1)]));
    assert!(parser.feed_end().eq([Ok(2)]));
    assert_eq!(parser.feed_end().count(), 0);
    assert_eq!(parser.finish(), Ok("all"));
    assert_eq!(parser.finish().unwrap_err().kind, ErrorKind::Finished);
    assert_eq!(parser.feed_end().count() + parser.feed("").count(), 0);
    assert_eq!(parser.feed("3").next().unwrap().unwrap_err().kind, ErrorKind::AfterEnd);
}
