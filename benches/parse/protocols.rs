//! Delimiters, binary numbers and HTTP heads. Every contender gets the same chunks.

#[expect(dead_code, reason = "only heads are timed")]
#[path = "../../examples/http/grammar.rs"]
mod grammar;
#[expect(dead_code, reason = "only heads are timed")]
#[path = "../../examples/http/head.rs"]
mod head;

use std::hint::black_box;

use behaviors::parse::{Cursor, Parsed, Parser};
use winnow::binary::be_u32;
use winnow::combinator::terminated;
use winnow::error::{EmptyError, ErrMode};
use winnow::stream::Partial;
use winnow::token::take_until;

use super::support::{self, Contender, timed};

const SEGMENT: usize = 1460;

pub fn compare_all() {
    delimited("lines", "\r\n", 20..120);
    delimited("parts", "\r\n--boundary-7MA4YWxk", 20_000..100_000);
    numbers();
    heads(SEGMENT);
    heads(16);
}

/// Pieces of text with lengths in this range. Those that may have line ends do.
fn delimited(name: &str, delimiter: &'static str, lengths: std::ops::Range<usize>) {
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), Vec::new());
    while text.len() < 1 << 20 {
        for index in 1..random.usize(lengths.clone()) {
            text.extend(if index % 128 == 0 { &b"\r\n"[..] } else { &[] });
            text.push(random.alphanumeric() as u8);
        }
        text.extend(delimiter.as_bytes());
    }
    let taking = |input: Cursor<[u8]>| async move {
        let mut sum = 0;
        while let Ok(piece) = input.take_until(delimiter).await {
            sum += black_box(piece).len() as u64;
        }
        Ok(sum)
    };
    let streaming = |input: Cursor<[u8]>| async move {
        let mut sum = 0;
        let mut receive = |piece: &[u8]| sum += black_box(piece).len() as u64;
        while input.stream_until(delimiter, &mut receive).await.is_ok() {}
        Ok(sum)
    };
    let winnow = |measure: fn(&[u8]) -> usize| {
        with_winnow(&text, |input| {
            let mut piece = terminated(take_until(0.., delimiter), delimiter);
            winnow::Parser::parse_next(&mut piece, input).map(|it| measure(it) as u64)
        })
    };
    compare(
        &format!("{name}/{SEGMENT}/delimiter/owned"),
        (text.len(), "byte"),
        &[
            ("behaviors", &|| timed(|| with_behaviors(&text, SEGMENT, taking))),
            ("winnow", &|| timed(|| winnow(|piece| black_box(piece.to_vec()).len()))),
        ],
    );
    compare(
        &format!("{name}/{SEGMENT}/delimiter/lent"),
        (text.len(), "byte"),
        &[
            ("behaviors", &|| timed(|| with_behaviors(&text, SEGMENT, streaming))),
            ("winnow", &|| timed(|| winnow(|piece| black_box(piece).len()))),
        ],
    );
}

fn numbers() {
    let mut bytes = vec![0; 1 << 20];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    let count = bytes.len() / 4;
    let grammar = |input: Cursor<[u8]>| async move {
        let mut sum = 0;
        while let Ok(four) = input.array().await {
            sum += u64::from(black_box(u32::from_be_bytes(four)));
        }
        Ok(sum)
    };
    let number = |input: &mut Partial<&[u8]>| be_u32(input).map(|it| black_box(it).into());
    compare(
        &format!("u32/{SEGMENT}/binary"),
        (count, "number"),
        &[
            ("behaviors", &|| timed(|| with_behaviors(&bytes, SEGMENT, grammar))),
            ("winnow", &|| timed(|| with_winnow(&bytes, number))),
        ],
    );
}

const HEAD: &str = "GET /wiki/Finite-state_machine?action=view&lang=en HTTP/1.1\r
Host: www.example.org\r
User-Agent: Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\r
Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8\r
Accept-Language: en-GB,en;q=0.5\r
Accept-Encoding: gzip, deflate, br, zstd\r
Referer: https://www.example.org/wiki/Coroutine\r
Connection: keep-alive\r
Cookie: session=8f14e45fceea167a5a36dedd4bea2543; theme=dark; region=eu-west\r
Sec-Fetch-Dest: document\r
Sec-Fetch-Mode: navigate\r
\r
";

/// The `http` example's head is owned. httparse's borrows from the buffer.
fn heads(size: usize) {
    const COUNT: usize = 1000;
    let text = HEAD.repeat(COUNT).into_bytes();
    let grammar = |input: grammar::Input| async move {
        let mut sum = 0;
        while input.peek().await.is_some() {
            let head = grammar::head(input).await?;
            sum += digest(head.target(), head.fields());
        }
        Ok(sum)
    };
    let httparse = |unread: &mut &[u8]| {
        let mut fields = [const { std::mem::MaybeUninit::uninit() }; 100];
        let mut request = httparse::Request::new(&mut []);
        let status = request.parse_with_uninit_headers(unread, &mut fields).expect("it is HTTP");
        let httparse::Status::Complete(length) = status else { return None };
        let fields = request.headers.iter().map(|it| (it.name.as_bytes(), it.value));
        let sum = digest(request.path?.as_bytes(), fields);
        *unread = &unread[length..];
        Some(sum)
    };
    compare(
        &format!("heads/{size}/http"),
        (COUNT, "head"),
        &[
            ("behaviors", &|| timed(|| with_behaviors(&text, size, grammar))),
            ("httparse", &|| timed(|| buffered(&text, size, httparse))),
        ],
    );
}

fn compare(title: &str, units: (usize, &str), contenders: &[Contender<'_>]) {
    if support::is_selected(title) {
        support::compare(title, units, contenders);
    }
}

fn digest<'a>(target: &[u8], fields: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> u64 {
    (target.len() + fields.map(|(name, value)| name.len() * value.len()).sum::<usize>()) as u64
}

fn with_behaviors<Item, G: Future<Output = Parsed<u64>>>(
    bytes: &[u8],
    size: usize,
    grammar: impl FnOnce(Cursor<[u8], Item>) -> G,
) -> u64 {
    let mut parser = Parser::new(grammar);
    bytes.chunks(size).try_for_each(|chunk| parser.push(chunk)).expect("the input is right");
    parser.finish().expect("the input is whole")
}

fn with_winnow(
    bytes: &[u8],
    mut item: impl FnMut(&mut Partial<&[u8]>) -> Result<u64, ErrMode<EmptyError>>,
) -> u64 {
    buffered(bytes, SEGMENT, |unread| {
        let mut input = Partial::new(*unread);
        let value = item(&mut input).inspect_err(|error| assert!(error.is_incomplete())).ok()?;
        *unread = input.into_inner();
        Some(value)
    })
}

/// Sums the items. `item` reads one from the start of the buffer, if that is all there.
fn buffered(bytes: &[u8], size: usize, mut item: impl FnMut(&mut &[u8]) -> Option<u64>) -> u64 {
    let (mut buffer, mut sum) = (Vec::new(), 0);
    for chunk in bytes.chunks(size) {
        buffer.extend_from_slice(chunk);
        let mut unread = buffer.as_slice();
        while let Some(value) = item(&mut unread) {
            sum += value;
        }
        buffer.drain(..buffer.len() - unread.len());
    }
    sum
}
