//! The example's grammar, alone and beside httparse.

use behaviors::parse::{Error, ErrorKind, Limits, Parser};

use crate::grammar::{self, Event, LONGEST_CHUNK_LINE, LONGEST_HEAD};

const HEAD: &[u8] =
    b"POST /a%20b?c=d HTTP/1.1\r\nHost: x\r\nX-Y_1:\t a\xC3\xA9 \tb \r\nEmpty:\r\nZ:1\n\r\n";

type Parts = (Vec<u8>, Vec<u8>, u8, Vec<(Vec<u8>, Vec<u8>)>, usize);

fn ours<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Result<Parts, Error> {
    let (mut parser, mut length) = (Parser::new(grammar::head).with_rest(), 0);
    for chunk in chunks {
        length += chunk.len();
        parser.push(chunk)?;
    }
    let (head, rest) = parser.finish()?;
    let fields = head.fields().map(|(name, value)| (name.into(), value.into())).collect();
    Ok((
        head.method().into(),
        head.target().into(),
        head.minor_version,
        fields,
        length - rest.len(),
    ))
}

fn httparse(bytes: &[u8]) -> Option<Parts> {
    let mut fields = [httparse::EMPTY_HEADER; 16];
    let mut request = httparse::Request::new(&mut fields);
    let httparse::Status::Complete(length) = request.parse(bytes).ok()? else { return None };
    let fields = request.headers.iter().map(|it| (it.name.into(), it.value.into())).collect();
    Some((request.method?.into(), request.path?.into(), request.version?, fields, length))
}

#[test]
fn a_head_and_each_damaged_copy_read_as_in_httparse_under_every_cut() {
    let mut counts = [0; 2];
    let others = ["", " ", "\t", "\r", "\n", "\r\n", ":", "0", "a", "(", "\0", "\x7f", "é"];
    for index in 0..HEAD.len() {
        for other in others {
            let damaged = [&HEAD[..index], other.as_bytes(), &HEAD[index + 1..], b"next"].concat();
            // Empty lines before a head are for `requests` to skip.
            let bytes = damaged.strip_prefix(b"\r\n").or(damaged.strip_prefix(b"\n"));
            let bytes = bytes.unwrap_or(&damaged);
            let whole = ours([bytes]);
            assert_eq!(whole.clone().ok(), httparse(bytes), "{}", bytes.escape_ascii());
            assert_eq!(ours(bytes.chunks(1)), whole);
            for cut in 0..bytes.len() {
                assert_eq!(ours(<[_; 2]>::from(bytes.split_at(cut))), whole);
            }
            counts[usize::from(whole.is_ok())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn each_byte_is_allowed_where_httparse_allows_it() {
    for template in ["G@T / HTTP/1.1\n\n", "GET / HTTP/1.1\na@:b\n\n", "GET / HTTP/1.1\na:b@c\n\n"]
    {
        for byte in 0..=255 {
            let bytes: Vec<_> =
                template.bytes().map(|it| if it == b'@' { byte } else { it }).collect();
            assert_eq!(ours([&*bytes]).ok(), httparse(&bytes), "{}", bytes.escape_ascii());
        }
    }
}

/// Each request as its target and its body, and then the rest or the error.
fn transcript(text: &str, size: usize) -> String {
    let (mut parser, mut seen) = (Parser::new(grammar::requests).with_rest(), Vec::new());
    let pushed = text.as_bytes().chunks(size).try_for_each(|chunk| parser.push(chunk));
    let value = pushed.and_then(|()| parser.finish());
    for event in parser.items() {
        match event.unwrap() {
            Event::Head(head) => seen.extend([head.target(), b"("].concat()),
            Event::Data(piece) => seen.extend(piece),
            Event::End => seen.push(b')'),
        }
    }
    seen.extend(value.map_or_else(|error| error.kind.to_string().into(), |((), rest)| rest));
    String::from_utf8(seen).unwrap()
}

fn read(text: &str) -> String {
    let whole = transcript(text, usize::MAX);
    (1..text.len().min(200))
        .step_by(1 + text.len() / 1000)
        .for_each(|size| assert_eq!(transcript(text, size), whole, "{size}"));
    whole
}

fn post(fields: &str, body: &str) -> String {
    format!("POST /p HTTP/1.1\r\nHost: x\r\n{fields}\r\n\r\n{body}")
}

const CHUNKED: &str = "Transfer-Encoding: Chunked";

#[test]
fn pipelined_requests_have_their_bodies_and_an_upgrade_its_rest() {
    let requests = [
        "\r\nGET /a HTTP/1.1\r\nhost: x\r\n\r\n",
        &post("Content-Length: 5, 5", "hello\r\n"),
        &post(CHUNKED, "2\r\nab\r\n00A ;x=\"y\"\r\n0\r\n\r\n56789\r\n0\r\nSum: 1\r\n\r\n"),
        &post("Connection: keep-alive, Upgrade\r\nUpgrade: echo\r\nContent-Length: 1", "!"),
        "GET /b HTTP/1.1\r\n",
    ];
    assert_eq!(
        read(&requests.concat()),
        "/a()/p(hello)/p(ab0\r\n\r\n56789)/p(!)GET /b HTTP/1.1\r\n"
    );
}

#[test]
fn unclear_framing_is_refused_by_name() {
    for (request, reason) in [
        ("GET / HTTP/1.1\r\n\r\n".to_owned(), "exactly one `Host`"),
        (post("Host: y", ""), "exactly one `Host`"),
        (post("Content-Length: 1\r\nContent-Length: 2", "ab"), "differ"),
        (post("Content-Length: +1", "a"), "not a 64-bit number"),
        (post("Content-Length: 18446744073709551616", ""), "not a 64-bit number"),
        (post("Content-Length: 3", "ab"), "expected more input"),
        (post("Content-Length : 1", "a"), "expected 0x3a (`:`)"),
        (post("Transfer-Encoding: chunked\r\nContent-Length: 1", ""), "exclude each other"),
        (post("Transfer-Encoding: chunked, gzip", ""), "the only `Transfer-Encoding`"),
        (post(CHUNKED, "").replace("1.1", "1.0"), "HTTP/1.0 has no"),
        (post(CHUNKED, "10000000000000000\r\n"), "out of the range of `u64`"),
        (post(CHUNKED, "-1\r\n"), "expected a hexadecimal number"),
        (post(CHUNKED, "1\na\r\n"), r"expected `\r\n`"),
        (post(CHUNKED, "0\n\r\n"), r"expected `\r\n`"),
        (post(CHUNKED, "1\r\nab\r\n"), r"expected `\r\n`"),
        (post(CHUNKED, &"0".repeat(LONGEST_CHUNK_LINE + 1)), "length limit of 4096"),
    ] {
        let seen = read(&request);
        assert!(seen.contains(reason), "{request:?}: {seen}");
    }
}

#[test]
fn a_head_may_be_exactly_as_long_as_its_limit() {
    let head = |length| post(&format!("A:{}", "a".repeat(length - post("A:", "").len())), "");
    assert_eq!(read(&head(LONGEST_HEAD)), "/p()");
    assert_eq!(read(&head(LONGEST_HEAD + 1)), ErrorKind::TooLong(LONGEST_HEAD).to_string());
}

#[test]
fn bodies_and_pipelines_take_flat_memory() {
    let body = "x".repeat(200_000);
    let sized = post("Content-Length: 200000", &body);
    let chunked =
        post(CHUNKED, &format!("30d40\r\n{body}\r\n{}0\r\n\r\n", "1\r\nx\r\n".repeat(5000)));
    let text = sized + &chunked + &post("A: b", "").repeat(2000);
    let mut parser = Parser::with_limits(Limits::new().retained(100), grammar::requests);
    let (mut length, mut ends) = (0, 0);
    for chunk in text.as_bytes().chunks(1460) {
        for event in parser.feed(chunk) {
            match event.unwrap() {
                Event::Data(piece) => length += piece.len(),
                event => ends += usize::from(event == Event::End),
            }
        }
    }
    assert_eq!((length, ends, parser.finish()), (405_000, 2002, Ok(())));
}
