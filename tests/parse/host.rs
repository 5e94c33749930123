//! Adaptors, threads, behaviors, and misuse.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use behaviors::parse::{BoxedParser, Cursor, Parsed, Parser, ReadError};
use behaviors::prelude::*;
use futures::channel::mpsc;
use futures::executor::block_on;
use futures::io::AllowStdIo;
use futures::{FutureExt, StreamExt, TryFutureExt, stream};
use serde_json::{Value, json};

use crate::json::grammar::document;

async fn digits(input: Cursor<str, u32>) -> Parsed<usize> {
    let digit =
        || async { input.expect("a digit", |c| c.to_digit(10)).await.map(|it| input.emit(it)) };
    Ok(input.many(digit).await?.len())
}

/// Answers each read with the next of its results, and then with the end.
struct Scripted<I>(I);

impl<I: Iterator<Item = Result<&'static str, ErrorKind>>> Read for Scripted<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.next().unwrap_or(Ok(""))?.as_bytes().read(buffer)
    }
}

/// What `read` gives, which must be what `read_async` gives.
fn read(results: &[Result<&'static str, ErrorKind>]) -> Vec<String> {
    let reader = || Scripted(results.iter().copied());
    let show =
        |item: Result<u32, ReadError>| item.map_or_else(|it| it.to_string(), |it| it.to_string());
    let blocking: Vec<_> = Parser::new(digits).read(reader()).map(show).collect();
    let streamed = Parser::new(digits).read_async(AllowStdIo::new(reader())).map(show);
    assert_eq!(block_on(streamed.collect::<Vec<_>>()), blocking);
    blocking
}

#[test]
fn a_reader_gives_its_items_and_then_its_error() {
    assert_eq!(read(&[Ok("12"), Err(ErrorKind::Interrupted), Ok("3")]), ["1", "2", "3"]);
    assert_eq!(
        read(&[Ok("1x"), Ok("2")]),
        ["1", "line 1, column 2 (offset 1): expected a digit or end of input, found `x`"]
    );
    assert_eq!(
        read(&[Ok("1"), Err(ErrorKind::BrokenPipe), Ok("2")]),
        ["1", "cannot read the input: broken pipe"]
    );
}

#[test]
fn a_time_out_loses_nothing() {
    let results = [Ok("1"), Err(ErrorKind::TimedOut), Err(ErrorKind::WouldBlock), Ok("2")];
    let mut reading = Parser::new(digits).read(Scripted(results.into_iter()));
    let seen = reading.by_ref().map(|item| item.map_err(|error| io::Error::from(error).kind()));
    assert!(seen.eq([Ok(1), Err(ErrorKind::TimedOut), Err(ErrorKind::WouldBlock), Ok(2)]));
    assert_eq!(reading.finish().unwrap(), 2);
}

#[test]
fn input_after_the_reader_s_end_is_refused_and_the_value_kept() {
    let mut reading = Parser::new(digits).read(&b"12"[..]);
    assert_eq!(reading.by_ref().count(), 2);
    let mut parser = reading.into_parser();
    assert_eq!(
        parser.push("3").unwrap_err().to_string(),
        "line 1, column 3 (offset 2): more input has come after its end"
    );
    assert_eq!(parser.finish(), Ok(2));
}

#[test]
fn input_that_has_broken_off_has_no_value() {
    let reader = || Scripted([Ok("1"), Err(ErrorKind::BrokenPipe)].into_iter());
    let mut reading = Parser::new(digits).read(reader());
    let mut streaming = Parser::new(digits).read_async(AllowStdIo::new(reader()));
    assert_eq!((reading.by_ref().count(), block_on(streaming.by_ref().count())), (2, 2));
    assert!(matches!(reading.finish(), Err(ReadError::Unfinished)));
    assert!(matches!(block_on(streaming.finish()), Err(ReadError::Unfinished)));
}

#[test]
fn a_reader_is_read_only_when_no_item_is_left() {
    let reads = Cell::new(0);
    let endless = std::iter::repeat(Ok("12")).inspect(|_| reads.set(reads.get() + 1));
    assert_eq!(Parser::new(digits).read(Scripted(endless)).take(4).count(), 4);
    assert_eq!(reads.get(), 2);
}

#[test]
fn the_value_follows_the_items() {
    let mut reading = Parser::new(digits).read(&b"123"[..]);
    assert_eq!(reading.by_ref().count(), 3);
    assert_eq!(reading.finish().unwrap(), 3);
}

#[test]
fn a_stream_gives_each_item_when_its_chunk_comes() {
    let (sender, chunks) = mpsc::unbounded::<Result<&str, ()>>();
    let mut items = Parser::new(digits).read_stream(chunks);
    assert_eq!(items.next().now_or_never(), None);
    sender.unbounded_send(Ok("7")).unwrap();
    assert_eq!(items.next().now_or_never(), Some(Some(Ok(7))));
    drop(sender);
    assert_eq!(block_on(items.finish()), Ok(1));
}

#[test]
fn a_stream_that_is_always_ready_lets_other_tasks_run() {
    let mut items = Parser::new(document).read_stream(stream::repeat(Ok::<_, ()>(" ")));
    assert_eq!(items.next().now_or_never(), None::<Option<Result<(), _>>>);
}

#[test]
fn a_parser_moves_between_threads_and_can_be_named() {
    let mut parser = Parser::new(document);
    parser.push("[[1,").unwrap();
    let parser: BoxedParser<str, (), Value> = parser.boxed();
    let rest = std::thread::spawn(move || parser.parse("2]]"));
    assert_eq!(rest.join().unwrap(), Ok(json!([[1, 2]])));
}

#[test]
fn everything_is_send_when_the_grammar_is() {
    fn assert_send_sync(_: impl Send + Sync) {}
    fn assert_send(_: impl Send) {}
    assert_send_sync(Parser::new(crate::script::cutscene::grammar::script));
    assert_send_sync(Parser::new(|input: Cursor| async move {
        let word = |text: &'static str| input.literal(text).map_ok(move |()| text);
        let words =
            input.many(|| input.choice((word("a"), input.spanned(word("b")).map_ok(|it| it.0))));
        let words = input.recover(words, async {}).await;
        Ok((words, input.longest(["c", "d"].map(word)).await?))
    }));
    assert_send_sync(Parser::new(digits).read(io::empty()));
    assert_send(Parser::new(digits).read_async(futures::io::empty()).finish());
}

#[test]
fn a_parser_lives_inside_a_behavior() {
    let mut summing = SendBehavior::new(|cx: Cx<str, u32>| async move {
        let mut parser = Parser::new(digits);
        while parser.push(cx.wait(|chunk| Some(chunk.to_owned())).await).is_ok() {
            cx.with(|sum| *sum += parser.items().flatten().sum::<u32>());
        }
    });
    let mut sum = 0;
    assert_eq!(summing.feed("12", &mut sum), Status::Running);
    assert_eq!(summing.feed("3", &mut sum), Status::Running);
    assert_eq!((summing.feed("x", &mut sum), sum), (Status::Done(()), 6));
}

#[test]
fn a_parser_runs_inside_another_s_grammar() {
    let outer =
        |input: Cursor| input.capture(input.take(3), |text| Ok(Parser::new(document).parse(text)));
    assert_eq!(Parser::new(outer).parse("[1]"), Ok(Ok(json!([1]))));
}

#[test]
fn an_error_stays() {
    let mut parser = Parser::new(digits);
    let error = parser.push("x").unwrap_err();
    assert_eq!((parser.push("1"), parser.finish()), (Err(error.clone()), Err(error)));
}

fn panic_message<T>(act: impl FnOnce() -> T) -> &'static str {
    *catch_unwind(AssertUnwindSafe(act)).err().expect("it should panic").downcast().unwrap()
}

#[test]
fn a_grammar_may_await_only_its_cursor() {
    let never = || std::future::pending::<Parsed>();
    let alone = Parser::new(|_: Cursor| never());
    let as_a_rival = Parser::new(|input: Cursor| input.choice((input.literal("ab"), never())));
    assert!(panic_message(|| alone.parse("a")).contains("something other than its cursor"));
    assert!(panic_message(|| as_a_rival.parse("a")).contains("something other than its cursor"));
}

#[test]
fn a_spent_parser_says_so() {
    let mut finished = Parser::new(digits);
    assert_eq!(finished.finish(), Ok(0));
    assert!(panic_message(|| finished.push("1")).contains("already returned its value"));

    let mut panicked = Parser::new(|input: Cursor| input.expect::<()>("", |_| panic!("mine")));
    assert_eq!(panic_message(|| panicked.push("1")), "mine");
    assert!(panic_message(|| panicked.finish()).contains("its grammar has panicked"));
}

#[test]
#[should_panic(expected = "outside its own")]
fn a_cursor_works_only_in_its_own_parser() {
    let stray = Parser::new(|input: Cursor| async move { Ok(input) }).parse("").unwrap();
    let _ = Parser::new(|_: Cursor| stray.next()).parse("a");
}

#[test]
#[should_panic(expected = "a `Cursor` was used outside its own grammar")]
fn nor_does_it_work_for_the_host() {
    Parser::new(|input: Cursor| async move { Ok(input) }).parse("").unwrap().commit();
}
